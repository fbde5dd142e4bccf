"""Dost Kazığı."""

from .cards import ascending, points, rank
from .fishing import FishingGame
from .options import checked_rules

PENALTIES = {str(n): n for n in range(2, 10)} | {"T": 10, "J": 10, "Q": 10, "K": 10, "A": 11}


class DostKazigi(FishingGame):
    def __init__(self, options, deck, dealer=None):
        if not self.accepts(options, deck):
            raise ValueError("not a legal deck")
        self.rules = rules = checked_rules("DostKazigi", options)
        super().__init__(rules["players"], rules["teams"], deck, dealer)
        self.penalties = PENALTIES if rules["penalties"] is None else rules["penalties"]
        self.table = set(deck[:4])
        self.exposed.update(self.table)
        self.stack = []  # the laid cards under stack_lays, bottom first
        self.piles = [[] for _ in range(self.players)]  # bottom first
        self.givers = [None] * self.players  # who last put cards on each pile

    def copy(self):
        other = super().copy()
        other.table = set(self.table)
        other.stack = list(self.stack)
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
        hand = self.hands[seat]
        matching = {card: self._matching_moves(seat, card) for card in hand}
        lays = {
            "no": hand,
            "card": {card for card in hand if not matching[card]},
            "hand": set() if any(matching.values()) else hand,
        }[self.rules["must_match"]]
        return lays.union(*matching.values())

    def _matching_moves(self, seat, card):
        """The card's moves other than a lay."""
        next_only = self.rules["deliver"] == "next"
        targets = {self._next(seat)} if next_only else set(range(self.players)) - {seat}
        moves = set()
        if self._matches(card):
            moves.update(f"{card}:table-{target}" for target in targets)
        if _matches_top(card, self.stack):
            moves.update(f"{card}:stack-{target}" for target in targets)
        for source, pile in enumerate(self.piles):
            if not _matches_top(card, pile):
                continue
            if next_only and source != seat:
                moves.add(f"{card}:add-{source}")
                continue
            barred = {source}
            if self.rules["came_from"] == "giver":
                barred.add(self.givers[source])
            moves.update(f"{card}:{source}-{target}" for target in targets - barred)
        return moves

    def _play(self, seat, move):
        card, _, route = move.partition(":")
        if route:
            source, target = route.split("-")
            moved = self._lift(source, card)
            self.piles[int(target)] += [*moved, card]
            self.givers[int(target)] = seat
        elif self.rules["stack_lays"]:
            self.stack.append(card)
        else:
            self.table.add(card)

    def _lift(self, source, card):
        """Remove the cards that go along with this one, and return them bottom first."""
        if source == "add":
            return []
        if source == "stack":
            return [self.stack.pop()]
        if source == "table":
            moved = ascending(self._matches(card))
            self.table -= set(moved)
            return moved
        pile = self.piles[int(source)]
        moved = []
        while pile and (self.rules["carry"] == "pile" or _matches_top(card, pile)):
            moved.insert(0, pile.pop())
        if not pile:
            self.givers[int(source)] = None
        return moved


def _matches_top(card, pile):
    return bool(pile) and rank(pile[-1]) == rank(card)
