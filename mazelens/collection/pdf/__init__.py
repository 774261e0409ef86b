"""Writing a PDF a page at a time. The libraries hold a whole document in memory, and a book of scans is large."""
