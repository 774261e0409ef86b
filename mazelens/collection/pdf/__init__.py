"""Writing the answer book, with pikepdf and img2pdf."""
