"""Reading .xlsx, .ods and .gnumeric workbooks."""
