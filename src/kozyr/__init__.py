"""Fast, exact rules for Pişti, Durak and Dost Kazığı."""

from kozyr._base.cards import Card as Card
from kozyr._base.cards import Rank as Rank
from kozyr._base.cards import Suit as Suit
from kozyr._base.cards import parse_cards as parse_cards
from kozyr._base.errors import KozyrError as KozyrError
from kozyr._base.errors import NotationError as NotationError
from kozyr._base.errors import NothingToUndoError as NothingToUndoError
from kozyr._base.errors import PositionError as PositionError
from kozyr._base.errors import RulesError as RulesError
from kozyr._base.illegal_moves import IllegalMoveError as IllegalMoveError
from kozyr._base.illegal_moves import ImpossibleMoveError as ImpossibleMoveError
from kozyr._games.dost_kazigi.game import DostKazigi as DostKazigi
from kozyr._games.dost_kazigi.game import DostKazigiView as DostKazigiView
from kozyr._games.dost_kazigi.moves import DostKazigiMove as DostKazigiMove
from kozyr._games.dost_kazigi.rules import DostKazigiRules as DostKazigiRules
from kozyr._games.durak.game import Durak as Durak
from kozyr._games.durak.game import DurakView as DurakView
from kozyr._games.durak.moves import DurakMove as DurakMove
from kozyr._games.durak.rules import DurakRules as DurakRules
from kozyr._games.pisti.game import Pisti as Pisti
from kozyr._games.pisti.game import PistiScore as PistiScore
from kozyr._games.pisti.game import PistiView as PistiView
from kozyr._games.pisti.moves import PistiMove as PistiMove
from kozyr._games.pisti.rules import PistiRules as PistiRules
from kozyr._model.cpu import build_info as build_info
from kozyr._model.game import Game as Game
from kozyr._model.moves import Move as Move
from kozyr._model.rules import Rules as Rules
from kozyr._model.rules_text import parse_rules as parse_rules
from kozyr._model.view import View as View
from kozyr._native import CardSet as CardSet
from kozyr._version import __version__ as __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr import bots as bots
    from kozyr._arena.arena import arena as arena
    from kozyr._arena.results import ArenaError as ArenaError
    from kozyr._arena.results import ArenaFailure as ArenaFailure
    from kozyr._arena.results import ArenaResult as ArenaResult
    from kozyr._arena.results import BotScore as BotScore
    from kozyr._arena.results import SprtResult as SprtResult
    from kozyr._arena.results import TournamentResult as TournamentResult
    from kozyr._arena.tournament import tournament as tournament
    from kozyr._match.match import Match as Match
    from kozyr._match.standing import ScoreLine as ScoreLine
    from kozyr._model.callback import Callback as Callback
    from kozyr._model.embedding import C_API as C_API
    from kozyr._model.embedding import c_position as c_position
    from kozyr._model.embedding import get_include as get_include
    from kozyr._model.features import FeatureLayout as FeatureLayout
    from kozyr._model.features import feature_layout as feature_layout
    from kozyr._notation.added_languages import add_language as add_language
    from kozyr._notation.position_text import from_text as from_text
    from kozyr._notation.position_text import view_from_dict as view_from_dict
    from kozyr._notation.position_text import view_from_text as view_from_text
    from kozyr._records import dumps as dumps
    from kozyr._records import iter_records as iter_records
    from kozyr._records import loads as loads
    from kozyr._render.narration import describe as describe
    from kozyr._search.batch import Batch as Batch
    from kozyr._search.coach import Decision as Decision
    from kozyr._search.coach import Estimate as Estimate
    from kozyr._search.coach import analyse as analyse
    from kozyr._search.coach import review as review
    from kozyr._search.counting import PerftBreakdown as PerftBreakdown
    from kozyr._search.counting import PlayoutResult as PlayoutResult
    from kozyr._search.counting import perft as perft
    from kozyr._search.counting import perft_breakdown as perft_breakdown
    from kozyr._search.counting import playouts as playouts
    from kozyr._search.sampler import Sampler as Sampler
    from kozyr._search.sampling import MoveStats as MoveStats
    from kozyr._search.sampling import SearchResult as SearchResult
    from kozyr._search.sampling import ismcts as ismcts
    from kozyr._search.sampling import pimc as pimc
    from kozyr._search.solver import Solution as Solution
    from kozyr._search.solver import Solver as Solver
    from kozyr._search.solver import solve as solve
    from kozyr._search.tree_search import TreeSearch as TreeSearch
    from kozyr._tracking.tracker import Tracker as Tracker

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

if not TYPE_CHECKING:  # A type checker goes by the imports above.
    __all__ = sorted({name for name in [*globals(), *_LAZY] if name[0] != "_"} - {"TYPE_CHECKING"})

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
