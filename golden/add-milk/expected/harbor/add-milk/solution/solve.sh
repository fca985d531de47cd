#!/bin/sh
exec python3 -I -S -B /solution/solve.py
