# Each game's own facts, for its Game and its View alike.

cimport cython

from kozyr.core.any_game cimport DOST_KAZIGI, DURAK, PISTI, AnyGame
from kozyr.core.bits cimport count, has, lowest
from kozyr.core.dost_kazigi cimport DostKazigi, dost_pile_penalty, dost_top
from kozyr.core.durak cimport (
    Durak, durak_decided, durak_fool, durak_limit_for, durak_seat_at, durak_stalemate,
)
from kozyr.core.pisti cimport (
    Pisti, pisti_bonus, pisti_captures, pisti_card_points, pisti_majority, pisti_sweeper,
)
from kozyr.core.seats cimport NOBODY, all_seats, seat_before, side_of


cdef AnyGame position_of(State state, int kind) except *:
    cdef AnyGame position
    state.snapshot(&position)
    if position.kind != kind:
        raise TypeError("this position belongs to another game")
    return position


cdef Pisti pisti_of(State state) except *:
    return position_of(state, PISTI).of.pisti


cdef Durak durak_of(State state) except *:
    return position_of(state, DURAK).of.durak


cdef DostKazigi dost_of(State state) except *:
    return position_of(state, DOST_KAZIGI).of.dost


cdef list sides_by_seat(const Pisti* game):
    return [side_of(seat, game.rules.teams) for seat in range(game.rules.players)]


@cython.auto_pickle(False)
cdef class PistiFacts(State):
    @property
    def pile(self):
        """The cards in the pile. A view leaves out the face-down ones."""
        return card_set(pisti_of(self).pile & ~self.unseen_cards)

    @property
    def pile_size(self):
        """How many cards are in the pile, face-down ones included."""
        return count(pisti_of(self).pile)

    @property
    def top_card(self):
        """The pile's top card, or None."""
        return card_or_none(pisti_of(self).top)

    @property
    def bottom_card(self):
        """The deck's last card, or None if it was not shown."""
        return card_or_none(pisti_of(self).bottom)

    @property
    def face_down(self):
        """The centre cards that were dealt face down. Empty in a view that has not seen them."""
        return card_set(pisti_of(self).face_down & ~self.unseen_cards)

    @property
    def captured(self):
        """For each seat, its side's captured cards. A view leaves out those it has not seen."""
        game = pisti_of(self)
        return [card_set(game.captured[side] & ~self.unseen_cards) for side in sides_by_seat(&game)]

    @property
    def captured_sizes(self):
        """For each seat, how many cards its side has captured."""
        game = pisti_of(self)
        return [count(game.captured[side]) for side in sides_by_seat(&game)]

    @property
    def last_capture(self):
        """The side that captured last, as its lowest seat, or None."""
        return seat_or_none(pisti_of(self).last_capture)

    def _score_parts(self):
        game = pisti_of(self)
        return [
            (
                pisti_card_points(&game, side, self.unseen_cards), pisti_majority(&game, side),
                game.pistis[side], game.jack_pistis[side], pisti_bonus(&game, side),
            )
            for side in sides_by_seat(&game)
        ]

    def _captures(self, card):
        game = pisti_of(self)
        return pisti_captures(&game, Card(card))

    def _sweeper(self):
        game = pisti_of(self)
        return pisti_sweeper(&game)


@cython.auto_pickle(False)
cdef class DostKazigiFacts(State):
    @property
    def table(self):
        """The cards lying face up on the table."""
        return card_set(dost_of(self).table)

    @property
    def piles(self):
        """Each seat's penalty pile."""
        game = dost_of(self)
        return [card_set(game.piles[seat]) for seat in range(game.rules.players)]

    @property
    def top_cards(self):
        """Each pile's top card, or None."""
        game = dost_of(self)
        return [card_or_none(dost_top(&game, seat)) for seat in range(game.rules.players)]

    @property
    def givers(self):
        """For each pile, the seat that it may not go back to under `came_from="giver"`."""
        game = dost_of(self)
        barred = [game.barred >> (4 * seat) & 15 for seat in range(game.rules.players)]
        return [lowest(seats) if seats else None for seats in barred]

    def score_breakdown(self):
        """Each seat's own pile's penalty. `scores()` adds up partners' piles."""
        game = dost_of(self)
        return [dost_pile_penalty(&game, seat) for seat in range(game.rules.players)]


@cython.auto_pickle(False)
cdef class DurakFacts(State):
    @property
    def trump(self):
        """The trump suit."""
        return SUITS[durak_of(self).trump]

    @property
    def trump_card(self):
        """The shown card under the stock, or None once the stock is empty."""
        game = durak_of(self)
        return CARDS[game.stock.cards[0]] if game.stock.size else None

    @property
    def table(self):
        """The bout's cards in the order played, as `(attack, defence)`. None is unbeaten."""
        game = durak_of(self)
        return [
            (
                CARDS[game.attacks[index]],
                None if has(game.open, game.attacks[index]) else CARDS[game.defences[index]],
            )
            for index in range(game.attack_count)
        ]

    @property
    def discard(self):
        """The cards that have left the game."""
        return card_set(durak_of(self).discard)

    @property
    def attacker(self):
        """The attacking seat, or None at the end."""
        return seat_or_none(durak_of(self).attacker)

    @property
    def defender(self):
        """The defending seat, or None at the end."""
        game = durak_of(self)
        return None if game.turn == NOBODY else game.defender

    @property
    def leader(self):
        """The seat that leads or led this bout, or None at the end."""
        return seat_or_none(durak_of(self).leader)

    @property
    def limit(self):
        """The most attack cards that this bout may have, beaten ones included."""
        return durak_of(self).limit

    @property
    def taking(self):
        """Whether the defender has said `take` in this bout."""
        return durak_of(self).taking != 0

    @property
    def trump_shown(self):
        """Whether this bout has had its one transfer by showing a trump."""
        return durak_of(self).shown != 0

    @property
    def passed(self):
        """The throwers whose pass still stands."""
        return seat_list(durak_of(self).passed)

    @property
    def out(self):
        """The seats that have left the game."""
        game = durak_of(self)
        return seat_list(all_seats(game.rules.players) & ~game.playing)

    @property
    def idle_bouts(self):
        """Bouts in a row in which no card was discarded or drawn and nobody went out."""
        return durak_of(self).idle_bouts

    @property
    def fool(self):
        """The fool, or the seat that deals for a losing team. None in a draw or before the end."""
        game = durak_of(self)
        return seat_or_none(durak_fool(&game))

    def is_stalemate(self):
        """Whether the game has been drawn by too many idle bouts."""
        game = durak_of(self)
        return durak_stalemate(&game) and not durak_decided(&game)

    def _bookkeeping(self):
        """The position with the attack, the last defender, and the two opening restrictions."""
        game = durak_of(self)
        position = game.attacker
        if game.rules.teams and game.turn != NOBODY:
            position = seat_before(game.target, game.rules.players)
        return (
            seat_or_none(position), game.defender, game.transfer_barred != 0,
            game.lower_limit != 0,
        )

    def _transfer_to(self):
        """Who would defend after a transfer, and that seat's limit."""
        game = durak_of(self)
        if game.turn == NOBODY:
            raise KozyrError("the game is over")
        seat = durak_seat_at(&game, game.target + 1)
        return seat, durak_limit_for(&game, seat)
