"""What Pişti and Dost Kazığı share: four cards in the centre, packets of four, 48 plays."""

import copy

from .cards import new_deck, seats_from


class FishingGame:
    """A subclass lays out `deck[0:4]` and supplies `_moves`, `_play` and `scores`."""

    def __init__(self, players, teams, deck, dealer):
        self.players = players
        self.teams = teams
        self.dealer = players - 1 if dealer is None else dealer
        self.turn = (self.dealer + 1) % players
        self.hands = [set() for _ in range(players)]
        self.stock = list(deck[4:])
        self.plays = 0
        self.exposed = set()  # every card that has lain face up in play, wherever it is now
        self._deal()

    @staticmethod
    def cards(options):
        return new_deck()

    @staticmethod
    def accepts(options, deck):
        return sorted(deck) == sorted(new_deck())

    def copy(self):
        other = copy.copy(self)
        other.hands = [set(hand) for hand in self.hands]
        other.stock = list(self.stock)
        other.exposed = set(self.exposed)
        return other

    def is_over(self):
        return self.turn is None

    def awaited(self):
        return set() if self.is_over() else {self.turn}

    def legal_moves(self, seat=None):
        if self.is_over() or seat not in (None, self.turn):
            return set()
        return self._moves(self.turn)

    def push(self, move, seat=None):
        if move not in self.legal_moves(seat):
            raise ValueError(f"illegal move: {move!r}")
        self._move(self.turn, move)

    def visible_scores(self, seat):
        return self.scores()

    def unseen(self, seat):
        own = set() if seat is None else self.hands[seat]
        return set(new_deck()) - self.exposed - own

    def _move(self, seat, move):
        """Play a card face up."""
        card = move[:2]
        self.hands[seat].remove(card)
        self.exposed.add(card)
        self.plays += 1
        self._play(seat, move)
        self._go_on_after(seat)

    def _go_on_after(self, seat):
        if self.plays == 48:
            self.turn = None
            return
        self.turn = self._next(seat)
        if not any(self.hands):
            self._deal()

    def _next(self, seat):
        return (seat + 1) % self.players

    def _deal(self):
        for seat in seats_from(self.dealer + 1, self.players):
            self.hands[seat] = set(self.stock[:4])
            del self.stock[:4]

    def _side(self, seat):
        """The seats that score together with this one, itself included."""
        return {seat, (seat + 2) % 4} if self.teams else {seat}

    def _rivals(self, seat):
        return [other for other in range(self.players) if other not in self._side(seat)]

    def _margins(self):
        """Each side's score less the mean of the other sides', and zero before the end."""
        if not self.is_over():
            return [0.0] * self.players
        scores = self.scores()
        margins = []
        for seat in range(self.players):
            # Partners show one figure, so the mean over rival seats is the mean over their sides.
            others = [scores[other] for other in self._rivals(seat)]
            margins.append(scores[seat] - sum(others) / len(others))
        return margins
