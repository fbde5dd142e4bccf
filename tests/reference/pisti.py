"""Pişti."""

from .cards import points, rank
from .fishing import FishingGame
from .options import checked_rules

CARD_POINTS = {"J": 1, "A": 1, "2c": 2, "Td": 3}


class Pisti(FishingGame):
    def __init__(self, options, deck, dealer=None):
        if not self.accepts(options, deck):
            raise ValueError("not a legal deck")
        self.rules = rules = checked_rules("Pisti", options)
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
        self.bottom_card = deck[-1] if rules["show_bottom_card"] else None

        self.bluffer = None  # the seat whose bluff awaits an answer
        self.bluffed = None  # its card, which is meanwhile in neither the hand nor the pile
        self.believed = set()  # every card that was bluffed and believed
        self.last_packet_bluffs = set()  # the dealer's: any of them might be the bottom card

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
        other.believed = set(self.believed)
        other.last_packet_bluffs = set(self.last_packet_bluffs)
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
        unseen = super().unseen(seat) - own
        if seat == self.bluffer:
            unseen.discard(self.bluffed)
        # The dealer makes the last play, so that hand is always a possible place for the bottom
        # card. It is the only one unless the seat has missed a card that left the last packet.
        if not unseen & self.last_packet_bluffs:
            unseen.discard(self.bottom_card)
        return unseen

    def _moves(self, seat):
        if self.bluffed:
            return {"believe", "challenge"}
        moves = set(self.hands[seat])
        # A lone card is always face up, since the face-down ones lie under another.
        if self.rules["bluff"] and len(self.pile) == 1 and self.plays + 1 < 48:
            moves.update(f"bluff:{card}" for card in self.hands[seat])
        return moves

    def _move(self, seat, move):
        if move.startswith("bluff:"):
            self._bluff(seat, move.removeprefix("bluff:"))
        elif move in ("believe", "challenge"):
            self._answer(seat, move)
        else:
            super()._move(seat, move)

    def _play(self, seat, card):
        last_play = self.plays == 48
        matches = bool(self.pile) and rank(card) == rank(self.pile[-1])
        captures = matches or (bool(self.pile) and rank(card) == "J")
        if captures and len(self.pile) == 1 and (self.rules["last_card_pisti"] or not last_play):
            if matches:
                self._award(seat, self._bonus())
            elif (counts_as := self.rules["jack_on_lone_card"]) != "capture":
                self._award(seat, self.rules[f"{counts_as}_points"])
        self.pile.append(card)
        if captures:
            self._capture(seat)
        elif last_play:
            self._capture(self.last_capturer)

    def _bluff(self, seat, card):
        self.hands[seat].remove(card)
        self.plays += 1
        self.bluffer, self.bluffed = seat, card
        if seat == self.dealer and not self.stock:
            self.last_packet_bluffs.add(card)
        self.turn = self._next(seat)

    def _answer(self, seat, answer):
        bluffer, card = self.bluffer, self.bluffed
        self.bluffer = self.bluffed = None
        bonus = self._bonus()
        honest = rank(card) == rank(self.pile[0])
        self.pile.append(card)
        if answer == "believe":
            self.believed.add(card)
            self._award(bluffer, bonus)
            self._capture(bluffer)
        elif honest:
            self.exposed.add(card)
            self._award(bluffer, 2 * bonus)
            self._capture(bluffer)
        else:
            self.exposed.add(card)
            self._award(seat, bonus)
        self._go_on_after(bluffer)

    def _bonus(self):
        """What a pişti on the lone card is worth."""
        (lone,) = self.pile
        return self.rules["jack_pisti_points" if rank(lone) == "J" else "pisti_points"]

    def _award(self, seat, bonus):
        for member in self._side(seat):
            self.bonuses[member] += bonus

    def _capture(self, seat):
        self.last_capturer = seat
        for member in self._side(seat):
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
