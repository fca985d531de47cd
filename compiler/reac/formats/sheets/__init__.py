"""Workbooks: .xlsx, .ods and .gnumeric."""

from reac.formats.signature import Signature

SIGNATURE = Signature(since=1, names=("*.xlsx", "*.xlsm", "*.xltx", "*.ods", "*.ots", "*.gnumeric"))
