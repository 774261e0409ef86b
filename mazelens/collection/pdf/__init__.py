"""Writing a PDF a page at a time: a book of scans is too large to hold whole, as PDFium and pypdf would."""
