"""Adapters for other libraries. Import `openspiel`, `pettingzoo` or `gymnasium` from here."""

__all__: list[str] = []
