"""Mazes and solutions as plain data, placed on their page. It knows no drawing, play, report or file."""
