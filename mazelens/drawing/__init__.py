"""Overlays and clean drawings: lists of plain shapes, rendered to pixels or to SVG."""
