"""Bots that are other programs. docs/topics/engines.md has the protocol."""
