"""The exceptions."""

from __future__ import annotations

from kozyr._value import public

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


@public
class KozyrError(ValueError):
    """A value that kozyr refuses. Nothing was changed."""


@public
class NotationError(KozyrError):
    """Text that cannot be read as a card, a move, a position or a record."""


@public
class PositionError(KozyrError):
    """A deck, a position or a seat that cannot be."""


@public
class RulesError(KozyrError):
    """An option, or a combination of options, that makes no sense."""


@public
class IllegalMoveError(KozyrError):
    """A move that the rules refuse.

    `reason` is a stable code, and the message is a sentence that states the rule. In a
    `Batch`, `slot` says which game refused it.
    """

    reason: str
    slot: int | None = None

    def __init__(self, reason: str, details: dict[str, Any] | None = None) -> None:
        self.reason = reason
        self._details = details or {}
        super().__init__(self.message())

    def message(self, language: str = "en") -> str:
        """The sentence in English (`"en"`), Russian (`"ru"`) or Turkish (`"tr"`)."""
        from kozyr._languages import sentence

        return sentence(self.reason, self._details, language)

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in vars(self).items() if name != "_details"}
        return type(self), (self.reason, self._details), state | {"args": self.args}

    def __setstate__(self, state: dict[str, Any] | None) -> None:
        super().__setstate__(state)
        self.message()  # The state replaces the reason, which would otherwise go unchecked.


@public
class ImpossibleMoveError(IllegalMoveError, NotationError):
    """Text such as `6c+7d`: it names no move, because no position could allow it."""


@public
class NothingToUndoError(KozyrError, IndexError):
    """`pop` on an empty history."""


# In the order of the core's `Fault`.
_FAULTS = (
    "the position is sound",
    "the hands do not fit the order of play: each holds at most four cards, and only the seats "
    "that have played in this round, from the one after the dealer, hold one card fewer",
    "the stock must hold whole rounds of packets: four cards for each seat",
    "the hands cannot all be empty while there is a stock",
    "the bottom card of the deck, which ends in the dealer's last packet, is never a jack",
    "the four centre cards cannot all be jacks",
    "the bottom card, if the rules show it, ends the stock and then goes to the dealer",
    "the face-down cards are at most three, and lie together under the pile's top card or, "
    "after the first capture, among one side's captures",
    "last_capture must say who captured last if cards have been captured, and only then",
    "a side has more piştis than its captured cards allow",
    "the pile is taken after the last play, so it cannot outlast the hands",
    'a pile has a giver only under came_from="giver": another seat, which put cards on it',
    "the stock must end in a trump",
    "a card can be known only if it is in a hand",
    "a seat that is out cannot hold cards",
    "between bouts, a seat with no cards is out",
    "the game would be over: there must be cards on two sides",
    "the attacker is out of the game, and a seat with no cards cannot lead",
    "the attacker, the defender and the leader do not fit each other or the seats still in",
    "there are more attack cards than the bout's limit",
    "a defence card does not beat its attack card",
    "an attack card after the first must have a rank that was already on the table",
    "in strict order the oldest open card is beaten first",
    "the take, the passes or the shown trump do not fit the table and the rules",
    "the bout would already have ended",
    "so many idle bouts would have ended the game in a stalemate",
)


def unsound(fault: int) -> PositionError:
    return PositionError(_FAULTS[fault])
