"""One moment of a seat's story, and the games that could have led to it."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from random import Random

from kozyr._base.cards import CARDS
from kozyr._base.errors import PositionError
from kozyr._base.illegal_moves import IllegalMoveError
from kozyr._model.events import ending_of
from kozyr._tracking.belief import Layout, tells_more
from kozyr._tracking.story import begun, continued

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr import _native
    from kozyr._base.cards import Card
    from kozyr._model.events import Event
    from kozyr._model.game import Game
    from kozyr._model.view import View
    from kozyr._tracking.belief import Weights
    from kozyr._tracking.story import Story


_TRIES = 2000


class Moment:
    """It is never changed, so trackers share their past."""

    def __init__(self, before: Moment | None, events: list[Event], view: View) -> None:
        self.before, self.events, self.view = before, events, view
        self.event_count: int = len(events) + (before.event_count if before else 0)
        self.story: Story = (
            continued(before.story, events, view.rules, before.view)
            if before
            else begun(events, view)
        )

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.view)

    @cached_property
    def source(self) -> View | _native.BeliefCore:
        """What to sample from."""
        return (
            self.layout.belief(self.story, {}) if tells_more(self.story, self.view) else self.view
        )

    def all_events(self) -> list[Event]:
        moments: list[Moment] = [self]
        while moments[-1].before is not None:
            moments.append(moments[-1].before)
        return [event for moment in reversed(moments) for event in moment.events]

    def _start(self, deck: bytes) -> Game | None:
        story, rules = self.story, self.view.rules
        if story.start is not None:
            supply = sorted((index, deck[slot]) for slot, index in enumerate(story.start_indexes))
            return story.start._arranged(bytes(card for index, card in supply if index >= 0))
        bout = story.opening[-1]
        leader = {"leader": bout["attacker"]} if bout.get("appointed") else {}
        return rules._game_type(rules, deck=list(deck), dealer=self.view.dealer, **leader)

    def _replay(self, deck: bytes, secrets: dict[int, Card]) -> Game | None:
        game = self._start(deck)
        for event in self.all_events() if game else ():
            assert game is not None
            game._ended(ending_of(event))
            if event["type"] == "move":
                secret = event["action"] is None and f"{event['kind']}:{secrets[event['ply']]}"
                game.push(secret or event["action"], event["seat"])
        return game

    def history(self, weights: Weights, seed: int) -> Game:
        """A sample with the moves that led to it."""
        story, layout, random = self.story, self.layout, Random(seed)
        for _ in range(_TRIES):
            # Cards that were turned up together at the end may be shared out in a way that fails.
            with suppress(PositionError, IllegalMoveError):
                face_down = layout.face_down(story, random)
                belief = layout.belief(story, weights, told=layout.told(story, face_down))
                if (drawn := belief.draw(random.getrandbits(64), True)) is None:
                    continue
                supply, deck = drawn
                cards = dict(zip(layout.supply, supply, strict=True))
                game = self._replay(
                    deck,
                    {s.ply: CARDS[cards.get(c, c)] for s, c in face_down} | dict(story.secrets),
                )
                if game is not None and game.view(self.view.seat) == self.view:
                    return game
        raise PositionError("no deal fits what this seat has seen")
