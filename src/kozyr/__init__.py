"""Fast, exact rules for Pişti, Durak and Dost Kazığı."""

from kozyr._build import build_info
from kozyr._cards import Card, Rank, Suit, parse_cards
from kozyr._counting import PerftBreakdown, PlayoutResult, perft, perft_breakdown, playouts
from kozyr._dost_kazigi import DostKazigi, DostKazigiView
from kozyr._durak import Durak, DurakView
from kozyr._errors import (
    IllegalMoveError,
    ImpossibleMoveError,
    KozyrError,
    NotationError,
    NothingToUndoError,
    PositionError,
    RulesError,
)
from kozyr._game import Game
from kozyr._match import Match, ScoreLine
from kozyr._moves import DostKazigiMove, DurakMove, Move, PistiMove
from kozyr._native import CardSet
from kozyr._pisti import Pisti, PistiScore, PistiView
from kozyr._position_text import from_text
from kozyr._rules import DostKazigiRules, DurakRules, PistiRules, Rules, parse_rules
from kozyr._version import __version__ as __version__
from kozyr._view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr import bots as bots
    from kozyr._arena import arena
    from kozyr._arena_results import ArenaError, ArenaFailure, ArenaResult, BotScore
    from kozyr._batch import Batch
    from kozyr._embedding import C_API, c_position, get_include
    from kozyr._features import FeatureLayout, feature_layout
    from kozyr._records import dumps, iter_records, loads
    from kozyr._sampling import MoveStats, SearchResult, ismcts, pimc
    from kozyr._solver import Solution, Solver, solve

__all__ = [
    "C_API",
    "ArenaError",
    "ArenaFailure",
    "ArenaResult",
    "Batch",
    "BotScore",
    "Card",
    "CardSet",
    "DostKazigi",
    "DostKazigiMove",
    "DostKazigiRules",
    "DostKazigiView",
    "Durak",
    "DurakMove",
    "DurakRules",
    "DurakView",
    "FeatureLayout",
    "Game",
    "IllegalMoveError",
    "ImpossibleMoveError",
    "KozyrError",
    "Match",
    "Move",
    "MoveStats",
    "NotationError",
    "NothingToUndoError",
    "PerftBreakdown",
    "Pisti",
    "PistiMove",
    "PistiRules",
    "PistiScore",
    "PistiView",
    "PlayoutResult",
    "PositionError",
    "Rank",
    "Rules",
    "RulesError",
    "ScoreLine",
    "SearchResult",
    "Solution",
    "Solver",
    "Suit",
    "View",
    "arena",
    "build_info",
    "c_position",
    "dumps",
    "feature_layout",
    "from_text",
    "get_include",
    "ismcts",
    "iter_records",
    "loads",
    "parse_cards",
    "parse_rules",
    "perft",
    "perft_breakdown",
    "pimc",
    "playouts",
    "solve",
]

# Loaded on first use, to keep `import kozyr` quick.
_LAZY = {
    name: module
    for module, names in {
        "kozyr._arena": ("arena",),
        "kozyr._arena_results": ("ArenaError", "ArenaFailure", "ArenaResult", "BotScore"),
        "kozyr._batch": ("Batch",),
        "kozyr._embedding": ("C_API", "c_position", "get_include"),
        "kozyr._features": ("FeatureLayout", "feature_layout"),
        "kozyr._records": ("dumps", "iter_records", "loads"),
        "kozyr._sampling": ("MoveStats", "SearchResult", "ismcts", "pimc"),
        "kozyr._solver": ("Solution", "Solver", "solve"),
    }.items()
    for name in names
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "bots":
            return import_module("kozyr.bots")
        if name not in _LAZY:
            raise AttributeError(f"module 'kozyr' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_LAZY[name]), name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted([*__all__, "__version__", "bots"])


del TYPE_CHECKING
