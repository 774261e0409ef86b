"""Print on a page: finding it, reading it, and what it says about a maze."""
