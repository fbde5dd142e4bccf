"""Counting, searching and batches."""
