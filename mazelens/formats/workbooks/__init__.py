"""Reading and writing .xlsx workbooks."""
