"""Pişti."""

from .cards import points, rank, with_defaults
from .fishing import FishingGame

CARD_POINTS = {"J": 1, "A": 1, "2c": 2, "Td": 3}

DEFAULTS = {
    "players": 4,
    "teams": None,  # on when four play
    "last_card_pisti": False,
    "show_bottom_card": True,
    "pisti_points": 10,
    "jack_pisti_points": 20,
    "majority_points": 3,
    "card_points": None,  # CARD_POINTS
    "target": 151,  # matches only
}


class Pisti(FishingGame):
    def __init__(self, options, deck, dealer=None):
        if not self.accepts(options, deck):
            raise ValueError("not a legal deck")
        self.rules = rules = with_defaults(options, DEFAULTS)
        teams = rules["players"] == 4 if rules["teams"] is None else rules["teams"]
        super().__init__(rules["players"], teams, deck, dealer)
        self.card_points = CARD_POINTS if rules["card_points"] is None else rules["card_points"]

        centre = list(deck[:4])
        turned = [centre.pop(0)]
        while rank(turned[-1]) == "J":
            turned.append(centre.pop(0))
        self.pile = centre[::-1] + turned
        self.face_down = set(centre)  # as dealt: a capture does not empty it
        self.exposed.update(turned)
        if rules["show_bottom_card"]:
            self.exposed.add(deck[-1])

        self.captured = [set() for _ in range(self.players)]
        self.bonuses = [0] * self.players
        self.last_capturer = self.dealer  # the dealer's side sweeps if nobody ever captures

    @staticmethod
    def accepts(options, deck):
        return (
            FishingGame.accepts(options, deck)
            and rank(deck[-1]) != "J"
            and not all(rank(card) == "J" for card in deck[:4])
        )

    def copy(self):
        other = super().copy()
        other.pile = list(self.pile)
        other.face_down = set(self.face_down)
        other.captured = [set(cards) for cards in self.captured]
        other.bonuses = list(self.bonuses)
        return other

    def scores(self):
        return self._scores_without(set())

    def visible_scores(self, seat):
        return self._scores_without(self.unseen(seat))

    def returns(self):
        return self._margins()

    def unseen(self, seat):
        if self.is_over():
            return set()
        own = set() if seat is None else self.captured[seat]
        return super().unseen(seat) - own

    def _moves(self, seat):
        return set(self.hands[seat])

    def _play(self, seat, card):
        last_play = self.plays == 48
        matches = bool(self.pile) and rank(card) == rank(self.pile[-1])
        captures = matches or (bool(self.pile) and rank(card) == "J")
        if matches and len(self.pile) == 1 and (self.rules["last_card_pisti"] or not last_play):
            bonus = self.rules["jack_pisti_points" if rank(card) == "J" else "pisti_points"]
            for member in self._side(seat):
                self.bonuses[member] += bonus
        self.pile.append(card)
        if captures:
            self.last_capturer = seat
        if captures or last_play:
            for member in self._side(self.last_capturer):
                self.captured[member].update(self.pile)
            self.pile = []

    def _scores_without(self, hidden):
        scores = []
        for seat, cards in enumerate(self.captured):
            score = self.bonuses[seat] + points(cards - hidden, self.card_points)
            has_most = all(len(cards) > len(self.captured[other]) for other in self._rivals(seat))
            if self.is_over() and has_most:
                score += self.rules["majority_points"]
            scores.append(score)
        return scores
