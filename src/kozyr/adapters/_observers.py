"""OpenSpiel's observers. They read a game only through views and events."""

from __future__ import annotations

import json
from typing import Any

import numpy as np

from kozyr import CardSet, Game, Rules, feature_layout
from kozyr._base.cards import texts

_PRIVATE_SEGMENTS = "hand", "seen"


def _private_cards(game: Game, seat: int) -> dict[str, CardSet]:
    """A seat's hand, and the other cards that it has seen and a spectator has not."""
    view = game.view(seat)
    seen = game.view(None).unseen - view.unseen - view.hand
    return dict(zip(_PRIVATE_SEGMENTS, (view.hand, seen), strict=True))


def _private_words(game: Game, seat: int) -> list[str]:
    return [f"{name}={''.join(texts(cards))}" for name, cards in _private_cards(game, seat).items()]


def _private_news(game: Game, seat: int) -> list[str]:
    """The cards that events told a seat and not a spectator, each under its event's index."""
    words = []
    told: list[Any] = [game.events(seat), game.events(None)]
    for own, public in zip(*told, strict=True):
        if cards := [card for card in own.get("cards", ()) if card not in public["cards"]]:
            words.append(f"{own['index']}:{own['type']}={''.join(cards)}")
    return words


class Observer:
    """Sees the public facts or not, and the cards of the `"own"` seat, `"all"` or `"none"`.

    With perfect recall it has no tensor.
    """

    def __init__(self, rules: Rules, *, recall: bool, public: bool, private: str) -> None:
        self._recall, self._public, self._private = recall, public, private
        self._players = rules.players
        self._view_size = feature_layout(rules).size if public else 0
        self.tensor = None
        self.dict: dict[str, Any] = {}
        if not recall:
            seats = len(self._seats_apart(0))
            self.tensor = np.zeros(self._view_size + len(_PRIVATE_SEGMENTS) * seats * 52, "f")
            if public:
                segments = feature_layout(rules).segments
                self.dict = {name: self.tensor[part] for name, part in segments.items()}
            if seats:
                rows = self.tensor[self._view_size :].reshape(-1, seats, 52)
                self.dict |= {f"private_{k}": rows[n] for n, k in enumerate(_PRIVATE_SEGMENTS)}

    def _viewer(self, player: int) -> int | None:
        return player if self._private == "own" else None

    def _seats_apart(self, player: int) -> list[int]:
        """The seats whose cards are asked for, and are in no view that is."""
        if self._private == "all":
            return list(range(self._players))
        return [player] if self._private == "own" and not self._public else []

    def set_from(self, state: Any, player: int) -> None:
        if self.tensor is None:
            return
        self.tensor.fill(0)
        if (game := state._deal.game) is None:
            return
        if self._public:
            game.view(self._viewer(player)).encode(self.tensor[: self._view_size])
        for row, seat in enumerate(self._seats_apart(player)):
            for name, cards in _private_cards(game, seat).items():
                self.dict[f"private_{name}"][row, list(map(int, cards))] = 1

    def string_from(self, state: Any, player: int) -> str:
        lines = [self._view_line(state._deal, self._viewer(player))] if self._public else []
        lines += [self._private_line(state._deal, seat) for seat in self._seats_apart(player)]
        return "\n".join(lines)

    def _view_line(self, deal: Any, seat: int | None) -> str:
        game: Game | None = deal.game
        if game is None:
            return f"seat={'-' if seat is None else seat} shuffled={len(deal.deck)}"
        if self._recall:
            return game.information_key(seat)
        return json.dumps(game.view(seat).to_dict(), separators=(",", ":"))

    def _private_line(self, deal: Any, seat: int) -> str:
        if deal.game is None:
            words = []
        elif self._recall:
            words = [] if deal.start is None else _private_words(deal.start, seat)
            words += _private_news(deal.game, seat)
        else:
            words = _private_words(deal.game, seat)
        return " ".join([f"seat={seat}", *words])
