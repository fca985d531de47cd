#!/bin/sh
exec python3 -I -S -B /tests/score.py
