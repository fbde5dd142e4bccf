"""Dost Kazığı."""

from .cards import ascending, points, rank, with_defaults
from .fishing import FishingGame

PENALTIES = {str(n): n for n in range(2, 10)} | {"T": 10, "J": 10, "Q": 10, "K": 10, "A": 11}

DEFAULTS = {
    "players": 4,
    "came_from": "owner",
    "teams": False,
    "penalties": None,  # PENALTIES
    "hands": 5,  # matches only
}


class DostKazigi(FishingGame):
    def __init__(self, options, deck, dealer=None):
        if not self.accepts(options, deck):
            raise ValueError("not a legal deck")
        self.rules = rules = with_defaults(options, DEFAULTS)
        super().__init__(rules["players"], rules["teams"], deck, dealer)
        self.penalties = PENALTIES if rules["penalties"] is None else rules["penalties"]
        self.table = set(deck[:4])
        self.exposed.update(self.table)
        self.piles = [[] for _ in range(self.players)]
        self.givers = [None] * self.players  # who last put cards on each pile

    def copy(self):
        other = super().copy()
        other.table = set(self.table)
        other.piles = [list(pile) for pile in self.piles]
        other.givers = list(self.givers)
        return other

    def scores(self):
        return [
            sum(points(self.piles[member], self.penalties) for member in self._side(seat))
            for seat in range(self.players)
        ]

    def returns(self):
        return [-margin for margin in self._margins()]

    def _matches(self, card):
        return {other for other in self.table if rank(other) == rank(card)}

    def _moves(self, seat):
        others = set(range(self.players)) - {seat}
        moves = set()
        for card in self.hands[seat]:
            moves.add(card)
            if self._matches(card):
                moves.update(f"{card}:table-{target}" for target in others)
            for source, pile in enumerate(self.piles):
                if pile and rank(pile[-1]) == rank(card):
                    targets = others - {source}
                    if self.rules["came_from"] == "giver":
                        targets -= {self.givers[source]}
                    moves.update(f"{card}:{source}-{target}" for target in targets)
        return moves

    def _play(self, seat, move):
        card, _, route = move.partition(":")
        if not route:
            self.table.add(card)
            return
        source, target = route.split("-")
        if source == "table":
            moved = ascending(self._matches(card))
            self.table -= set(moved)
        else:
            moved = self.piles[int(source)]
            self.piles[int(source)] = []
            self.givers[int(source)] = None
        self.piles[int(target)] += [*moved, card]
        self.givers[int(target)] = seat
