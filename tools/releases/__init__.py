"""Compares the working tree with kozyr's releases. See docs/robustness.md."""
