"""Pişti."""
