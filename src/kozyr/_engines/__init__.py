"""Bots that are other programs. docs/engines.md has the protocol."""
