"""Mazes and answers in words and in JSON, as the commands print them, and an author's report."""
