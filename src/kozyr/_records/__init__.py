"""Records of games and matches. docs/reference/notation.md describes the format."""

from kozyr._records.reading import iter_records, loads
from kozyr._records.writing import dumps, game_record

__all__ = ["dumps", "game_record", "iter_records", "loads"]
