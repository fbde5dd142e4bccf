"""Builds wheels for many platforms on one Debian machine and runs them. See docs/platforms.md."""
