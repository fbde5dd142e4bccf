"""Writes the files that follow from the games' declarations: `python -m tools.generate`."""
