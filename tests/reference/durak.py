"""Durak: Podkidnoy and Perevodnoy."""

import copy
from itertools import combinations

from .cards import SUITS, ascending, height, new_deck, rank, seats_from, suit
from .options import checked_rules, with_defaults


class Durak:
    def __init__(self, options, deck, dealer=None, leader=None):
        self.rules = rules = checked_rules("Durak", options)
        if not self.accepts(options, deck):
            raise ValueError("not a legal deck")
        self.players = rules["players"]
        self.dealer = self.players - 1 if dealer is None else dealer
        self.exposed = set()  # every card that all have seen, wherever it is now
        if rules["trumps"] == "turned":
            self.trump = suit(deck[-1])
            self.exposed.add(deck[-1])
        else:
            self.trump = None if rules["trumps"] == "none" else rules["trumps"]
        self.stock = list(deck)
        self.hands = [set() for _ in range(self.players)]
        for seat in seats_from(self.dealer + 1, self.players):
            self._fill(seat)
        self.discard = set()
        self.first_bout = True
        self._begin(self._find_leader() if leader is None else leader)

    @classmethod
    def endgame(cls, options, hands, trump):
        """Seat 0 is to lead, and every card outside these hands has been discarded."""
        game = cls.__new__(cls)
        game.rules = checked_rules("Durak", options)
        game.players = game.rules["players"]
        game.dealer = game.players - 1
        game.trump = trump
        game.stock = []
        game.hands = [set(hand) for hand in hands]
        game.discard = set(cls.cards(options)).difference(*game.hands)
        game.exposed = set(game.discard)
        game.first_bout = False
        game._begin(0)
        return game

    def _begin(self, leader):
        self.out = set()
        self.went_out = []  # groups of seats, earliest first
        self._let_seats_out()
        self.exchange_card_picked_up = False
        self.idle_bouts = 0
        self.over = False
        self.stalemate = False
        self.losers = set()
        self.epaulettes = 0
        self._clear_table()
        self._start_bout(leader)

    @staticmethod
    def cards(options):
        return new_deck(with_defaults("Durak", options)["deck_size"])

    @staticmethod
    def accepts(options, deck):
        return sorted(deck) == sorted(Durak.cards(options)) and not Durak.must_redeal(options, deck)

    @staticmethod
    def must_redeal(options, deck):
        rules = with_defaults("Durak", options)
        size = rules["hand_size"]
        packets = [deck[n * size : (n + 1) * size] for n in range(rules["players"])]
        return rules["redeal_five"] and any(
            sum(suit(card) == s for card in packet) >= 5 for packet in packets for s in SUITS
        )

    def copy(self):
        other = copy.copy(self)
        other.hands = [set(hand) for hand in self.hands]
        other.stock = list(self.stock)
        other.table = [list(pair) for pair in self.table]
        other.exposed = set(self.exposed)
        other.discard = set(self.discard)
        other.out = set(self.out)
        other.went_out = list(self.went_out)
        other.passed = set(self.passed)
        other.losers = set(self.losers)
        return other

    # Results and knowledge

    def is_over(self):
        return self.over

    def scores(self):
        return [int(seat in self.losers) for seat in range(self.players)]

    def visible_scores(self, seat):
        return self.scores()

    def returns(self):
        if not self.losers:
            return [0.0] * self.players
        win = 1.0 if self.rules["teams"] else 1 / (self.players - 1)
        return [-1.0 if seat in self.losers else win for seat in range(self.players)]

    def places(self):
        groups = [*self.went_out, self._still_in(0)]
        return [sorted(group) for group in groups if group]

    def next_dealer(self):
        if not self.over:
            raise ValueError("the game is not over")
        if not self.losers:
            return self.dealer
        for seat in seats_from(self.dealer + 1, self.players):
            if seat in self.losers and self.hands[seat]:
                return seat
        return self.defender

    def unseen(self, seat):
        own = set() if seat is None else self.hands[seat]
        return set(new_deck(self.rules["deck_size"])) - self.exposed - own

    # Who may move

    @property
    def turn(self):
        if self.over:
            return None
        if not self.table:
            return self.attacker
        if self._must_answer():
            return self.defender
        return self._to_ask()[0]

    def awaited(self):
        if self.over:
            return set()
        if not self.rules["free_order"] or not self.table:
            return {self.turn}
        seats = set(self._to_ask())
        if self.rules["attacker_first"] and not self.bout_open and self.hands[self.attacker]:
            seats &= {self.attacker}
        if self._must_answer():
            seats.add(self.defender)
        return seats

    def _open_cards(self):
        return [attack for attack, defence in self.table if defence is None]

    def _table_cards(self):
        return {card for pair in self.table for card in pair if card is not None}

    def _must_answer(self):
        return bool(self._open_cards()) and not self.taking

    def _still_in(self, first):
        return [seat for seat in seats_from(first, self.players) if seat not in self.out]

    def _side(self, seat):
        return set(range(seat % 2, self.players, 2)) if self.rules["teams"] else {seat}

    def _throwers(self):
        """The seats that may throw in during this bout, in the order they are asked."""
        around = [seat for seat in self._still_in(self.defender) if seat != self.defender]
        allowed = {
            "all": set(around),
            "neighbours": {self.attacker, around[0], around[-1]},
            "attacker": {self.attacker},
            "nobody": set(),
        }[self.rules["throwers"]]
        allowed -= self._side(self.defender)
        order = [self.attacker] + [seat for seat in around if seat != self.attacker]
        return [seat for seat in order if seat in allowed]

    def _to_ask(self):
        """The throwers who could still add a card, as far as the table can tell."""
        if len(self.table) >= self.limit:
            return []
        if self.taking and not self.rules["throw_in_after_take"]:
            return []
        return [seat for seat in self._throwers() if self.hands[seat] and seat not in self.passed]

    # Legal moves

    def legal_moves(self, seat=None):
        seat = self.turn if seat is None else seat
        if seat not in self.awaited():
            return set()
        return self._bout_moves(seat) | self._exchanges(seat)

    @property
    def exchange_card(self):
        """The trump of the deck's lowest rank, or None where there is no exchange."""
        if not self.rules["trump_exchange"]:
            return None
        return rank(new_deck(self.rules["deck_size"])[0]) + self.trump

    def _exchanges(self, seat):
        holds_it = self.exchange_card in self.hands[seat]
        if holds_it and seat == self.turn and self.stock and not self.exchange_card_picked_up:
            return {"exchange"}
        return set()

    def _bout_moves(self, seat):
        hand = self.hands[seat]
        if not self.table:
            return self._groups(hand, self.limit)
        if seat == self.defender:
            return {"take"} | self._beats(hand) | self._transfers(hand)
        ranks = {rank(card) for card in self._table_cards()}
        moves = {card for card in hand if rank(card) in ranks}
        if not self._must_answer():
            moves.add("pass")
        return moves

    def _groups(self, cards, room):
        """Every way to play at most `room` of these cards together."""
        groups = set()
        for r in {rank(card) for card in cards}:
            same = ascending(card for card in cards if rank(card) == r)
            most = len(same) if self.rules["multi_card"] else 1
            for size in range(1, min(most, room) + 1):
                groups.update("+".join(group) for group in combinations(same, size))
        return groups

    def _can_beat(self, card, attack):
        if suit(card) == suit(attack):
            return height(card) > height(attack)
        return suit(card) == self.trump and suit(attack) != self.rules["protected_suit"]

    def _beats(self, hand):
        if self.rules["free_order"]:
            return {
                f"beat:{card}/{attack}"
                for attack in self._open_cards()
                for card in hand
                if self._can_beat(card, attack)
            }
        oldest = self._open_cards()[0]
        return {f"beat:{card}" for card in hand if self._can_beat(card, oldest)}

    def _transfers(self, hand):
        if not self.rules["transfer"]:
            return set()
        if self.first_bout and not self.rules["first_bout_transfer"]:
            return set()
        if any(defence is not None for _, defence in self.table):
            return set()
        attack_rank = rank(self.table[0][0])
        _, receiver = self._opponents(self._defending_position())
        room = self._limit_for(receiver) - len(self.table)
        same = {card for card in hand if rank(card) == attack_rank}
        moves = {f"transfer:{group}" for group in self._groups(same, room)}
        if self.rules["show_transfer"] and not self.shown and room >= 0:
            moves.update(f"show:{card}" for card in same if suit(card) == self.trump)
        return moves

    # Making a move

    def push(self, move, seat=None):
        seat = self.turn if seat is None else seat
        if move not in self.legal_moves(seat):
            raise ValueError(f"illegal move: {move!r}")
        kind, _, cards = move.partition(":")
        if kind == "pass":
            self.passed.add(seat)
            # Another seat's pass can be the first only if the attacker has no cards.
            self.bout_open = self.rules["attacker_first"]
        elif kind == "exchange":
            self._give_up(seat, self.exchange_card)
            self.hands[seat].add(self.stock.pop())
            self.stock.append(self.exchange_card)
        elif kind == "take":
            self.taking = True
        elif kind == "beat":
            card, _, named = cards.partition("/")
            attack = named or self._open_cards()[0]
            self._give_up(seat, card)
            self.table[self.table.index([attack, None])] = [attack, card]
        elif kind == "transfer":
            self._attack_with(seat, cards)
            self._move_attack_to(self._defending_position())
        elif kind == "show":
            self.shown = True
            self.exposed.add(cards)
            self._move_attack_to(self._defending_position())
        else:
            self._attack_with(seat, move)

        if kind in ("take", "beat", "transfer", "show"):
            self.passed = set()
        if kind != "exchange" and not self._must_answer() and not self._to_ask():
            self._end_bout()

    def _give_up(self, seat, card):
        self.hands[seat].remove(card)
        self.exposed.add(card)

    def _attack_with(self, seat, group):
        for card in group.split("+"):
            self._give_up(seat, card)
            self.table.append([card, None])

    # Where the attack stands. Without teams a position is just a seat.

    def _opponents(self, position):
        """The attacker and the defender when the lead is at this position."""
        if self.rules["teams"]:
            return self._team_player(position), self._team_player(position + 1)
        attacker, defender, *_ = self._still_in(position)
        return attacker, defender

    def _team_player(self, position):
        seats = [(position + step) % self.players for step in (0, 2, 4)]
        return next(seat for seat in seats if seat not in self.out)

    def _defending_position(self):
        return self.position + 1 if self.rules["teams"] else self.defender

    def _move_attack_to(self, position):
        self.position = position % self.players
        self.attacker, self.defender = self._opponents(self.position)
        self.limit = self._limit_for(self.defender)
        self.bout_open = False

    def _limit_for(self, seat):
        limits = [len(self.hands[seat]), self.rules["attack_limit"]]
        if not self.discard:
            limits.append(self.rules["first_discard_limit"])
        return min(limit for limit in limits if limit is not None)

    # Between bouts

    def _find_leader(self):
        """The holder of the lowest trump, who may have to show it."""
        for card in new_deck():
            for seat, hand in enumerate(self.hands):
                if suit(card) == self.trump and card in hand:
                    if self.rules["show_lowest_trump"]:
                        self.exposed.add(card)
                    return seat
        return (self.dealer + 1) % self.players

    def _fill(self, seat):
        while self.stock and len(self.hands[seat]) < self.rules["hand_size"]:
            self.hands[seat].add(self.stock.pop(0))

    def _clear_table(self):
        self.table = []
        self.taking = False
        self.passed = set()
        self.shown = False
        self.bout_open = False

    def _start_bout(self, position):
        self._move_attack_to(position)
        self.opener = self.attacker  # draws first, even after a transfer

    def _let_seats_out(self):
        leaving = {seat for seat in self._still_in(0) if not self.hands[seat]}
        if leaving:
            self.out |= leaving
            self.went_out.append(leaving)

    def _progress(self):
        return len(self.discard), len(self.stock), len(self.out)

    def _end_bout(self):
        before = self._progress()
        unbeaten = self._open_cards()  # there are some only after a take
        if self.taking:
            self.hands[self.defender] |= self._table_cards()
            if self.exchange_card in self._table_cards():
                self.exchange_card_picked_up = True
            next_position = self._defending_position() + 1
        else:
            self.discard |= self._table_cards()
            next_position = self._defending_position()
        self._clear_table()
        self.first_bout = False

        for seat in seats_from(self.opener, self.players):
            if seat != self.defender:
                self._fill(seat)
        self._fill(self.defender)
        self._let_seats_out()
        self.idle_bouts = self.idle_bouts + 1 if self._progress() == before else 0

        left = self._still_in(0)
        if not left:
            self.over = True
            if not self.rules["draws"]:
                self.losers = self._side(self.defender)
        elif set(left) <= self._side(left[0]):
            self.over = True
            self.losers = self._side(left[0])
            # A defender who took is still in, and so is among the losers.
            self.epaulettes = sum(rank(card) == "6" for card in unbeaten)
        elif self.idle_bouts >= self.rules["stalemate_bouts"]:
            self.over = True
            self.stalemate = True
        else:
            self._start_bout(next_position)
