"""Dost Kazığı."""
