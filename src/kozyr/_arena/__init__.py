"""Comparing bots."""
