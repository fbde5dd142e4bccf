"""Fast, exact rules for Pişti, Durak and Dost Kazığı."""

from kozyr._base.cards import Card, Rank, Suit, parse_cards
from kozyr._base.errors import (
    KozyrError,
    NotationError,
    NothingToUndoError,
    PositionError,
    RulesError,
)
from kozyr._base.illegal_moves import IllegalMoveError, ImpossibleMoveError
from kozyr._games.dost_kazigi.game import DostKazigi, DostKazigiView
from kozyr._games.dost_kazigi.moves import DostKazigiMove
from kozyr._games.dost_kazigi.rules import DostKazigiRules
from kozyr._games.durak.game import Durak, DurakView
from kozyr._games.durak.moves import DurakMove
from kozyr._games.durak.rules import DurakRules
from kozyr._games.pisti.game import Pisti, PistiScore, PistiView
from kozyr._games.pisti.moves import PistiMove
from kozyr._games.pisti.rules import PistiRules
from kozyr._model.cpu import build_info
from kozyr._model.game import Game
from kozyr._model.moves import Move
from kozyr._model.rules import Rules
from kozyr._model.rules_text import parse_rules
from kozyr._model.view import View
from kozyr._native import CardSet
from kozyr._version import __version__ as __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr import bots as bots
    from kozyr._arena.arena import arena
    from kozyr._arena.results import (
        ArenaError,
        ArenaFailure,
        ArenaResult,
        BotScore,
        SprtResult,
        TournamentResult,
    )
    from kozyr._arena.tournament import tournament
    from kozyr._match.match import Match
    from kozyr._match.standing import ScoreLine
    from kozyr._model.callback import Callback
    from kozyr._model.embedding import C_API, c_position, get_include
    from kozyr._model.features import FeatureLayout, feature_layout
    from kozyr._notation.added_languages import add_language
    from kozyr._notation.position_text import from_text, view_from_dict, view_from_text
    from kozyr._records import dumps, iter_records, loads
    from kozyr._render.narration import describe
    from kozyr._search.batch import Batch
    from kozyr._search.coach import Decision, Estimate, analyse, review
    from kozyr._search.counting import (
        PerftBreakdown,
        PlayoutResult,
        perft,
        perft_breakdown,
        playouts,
    )
    from kozyr._search.sampler import Sampler
    from kozyr._search.sampling import MoveStats, SearchResult, ismcts, pimc
    from kozyr._search.solver import Solution, Solver, solve
    from kozyr._search.tree_search import TreeSearch
    from kozyr._tracking.tracker import Tracker

__all__ = [
    "C_API",
    "ArenaError",
    "ArenaFailure",
    "ArenaResult",
    "Batch",
    "BotScore",
    "Callback",
    "Card",
    "CardSet",
    "Decision",
    "DostKazigi",
    "DostKazigiMove",
    "DostKazigiRules",
    "DostKazigiView",
    "Durak",
    "DurakMove",
    "DurakRules",
    "DurakView",
    "Estimate",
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
    "Sampler",
    "ScoreLine",
    "SearchResult",
    "Solution",
    "Solver",
    "SprtResult",
    "Suit",
    "TournamentResult",
    "Tracker",
    "TreeSearch",
    "View",
    "add_language",
    "analyse",
    "arena",
    "build_info",
    "c_position",
    "describe",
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
    "review",
    "solve",
    "tournament",
    "view_from_dict",
    "view_from_text",
]

# Loaded on first use, to keep `import kozyr` quick.
_LAZY = {
    name: module
    for module, names in {
        "kozyr._arena.arena": ("arena",),
        "kozyr._arena.results": (
            "ArenaError",
            "ArenaFailure",
            "ArenaResult",
            "BotScore",
            "SprtResult",
            "TournamentResult",
        ),
        "kozyr._arena.tournament": ("tournament",),
        "kozyr._search.batch": ("Batch",),
        "kozyr._search.coach": ("Decision", "Estimate", "analyse", "review"),
        "kozyr._model.embedding": ("C_API", "c_position", "get_include"),
        "kozyr._model.features": ("FeatureLayout", "feature_layout"),
        "kozyr._match.match": ("Match",),
        "kozyr._render.narration": ("describe",),
        "kozyr._match.standing": ("ScoreLine",),
        "kozyr._notation.added_languages": ("add_language",),
        "kozyr._notation.position_text": ("from_text", "view_from_dict", "view_from_text"),
        "kozyr._search.counting": (
            "PerftBreakdown",
            "PlayoutResult",
            "perft",
            "perft_breakdown",
            "playouts",
        ),
        "kozyr._model.callback": ("Callback",),
        "kozyr._tracking.tracker": ("Tracker",),
        "kozyr._search.sampler": ("Sampler",),
        "kozyr._search.tree_search": ("TreeSearch",),
        "kozyr._records": ("dumps", "iter_records", "loads"),
        "kozyr._search.sampling": ("MoveStats", "SearchResult", "ismcts", "pimc"),
        "kozyr._search.solver": ("Solution", "Solver", "solve"),
    }.items()
    for name in names
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY and name != "bots":
            raise AttributeError(f"module 'kozyr' has no attribute {name!r}")
        from importlib import import_module

        if name == "bots":
            return import_module("kozyr.bots")
        globals()[name] = getattr(import_module(_LAZY[name]), name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted([*__all__, "__version__", "bots"])


del TYPE_CHECKING
