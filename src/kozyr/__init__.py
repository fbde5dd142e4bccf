"""Fast, exact rules for Pişti, Durak and Dost Kazığı."""

from kozyr._build import build_info
from kozyr._cards import Card, Rank, Suit, parse_cards
from kozyr._counting import PerftBreakdown, PlayoutResult, perft, perft_breakdown, playouts
from kozyr._dost_kazigi import DostKazigi, DostKazigiView
from kozyr._durak import Durak, DurakView
from kozyr._errors import IllegalMoveError, KozyrError, NotationError, PositionError, RulesError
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
    from kozyr._records import dumps, iter_records, loads

__all__ = [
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
    "Game",
    "IllegalMoveError",
    "KozyrError",
    "Match",
    "Move",
    "NotationError",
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
    "Suit",
    "View",
    "build_info",
    "dumps",
    "from_text",
    "iter_records",
    "loads",
    "parse_cards",
    "parse_rules",
    "perft",
    "perft_breakdown",
    "playouts",
]

# Loaded on first use, to keep `import kozyr` quick.
_LAZY = dict.fromkeys(("dumps", "iter_records", "loads"), "kozyr._records")


def _publish(value: object) -> object:
    """Pickles and tracebacks then name `kozyr`, and the private modules stay free to move."""
    if value is not CardSet:
        value.__module__ = __name__
    return value


for _name in __all__:
    if _name not in _LAZY:
        _publish(globals()[_name])

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'kozyr' has no attribute {name!r}")
        from importlib import import_module

        globals()[name] = _publish(getattr(import_module(_LAZY[name]), name))
        return globals()[name]


def __dir__() -> list[str]:
    return sorted([*__all__, "__version__"])
