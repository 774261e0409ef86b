"""A shelf of books as one folder: its mazes, a catalog, an answer book and a gallery."""
