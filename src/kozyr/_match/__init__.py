"""Matches, their standings and their cursors."""
