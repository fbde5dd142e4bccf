"""The exceptions."""

from __future__ import annotations

from kozyr._base.value import public


@public
class KozyrError(ValueError):
    """A value that kozyr refuses. Nothing was changed."""


@public
class NotationError(KozyrError):
    """Text that cannot be read as a card, a move, a position or a record."""

    _unfinished = False  # The text stops halfway through a card, which a further word might end.


@public
class PositionError(KozyrError):
    """A deck, a position or a seat that cannot be."""


@public
class RulesError(KozyrError):
    """An option, or a combination of options, that makes no sense."""


@public
class NothingToUndoError(KozyrError, IndexError):
    """`pop` on an empty history."""


def unsound(fault: int) -> PositionError:
    from kozyr._base.verdicts import FAULTS

    return PositionError(FAULTS[fault])


def sampler_failed() -> KozyrError:
    return KozyrError("the sampler's function failed, or put the cards where they cannot be")


def policy_failed() -> KozyrError:
    return KozyrError("the rollout policy returned no legal move")
