# Dost Kazığı in Python: the facts of its games and views, and composing a position.

cimport cython

from kozyr.base.bits cimport lowest
from kozyr.base.cards cimport NO_CARD
from kozyr.base.packets cimport PACKET_SEATS
from kozyr.base.seats cimport only
from kozyr.dispatch.any_game cimport DOST_KAZIGI
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_pile_penalty, dost_set_top, dost_top
from kozyr.games.dost_kazigi.validation cimport dost_complete


cdef DostKazigi dost_of(State state) except *:
    return position_of(state, DOST_KAZIGI).of.dost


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


def compose_dost_kazigi(
    GameCore into not None, rules, hands, *, table=(), piles=None, givers=None, stock=(),
    dealer=None, ply=0,
):
    cdef Composer composer = Composer(rules, DOST_KAZIGI, hands, stock, dealer, ply)
    cdef DostKazigi* game = &composer.position.of.dost
    cdef int seat
    game.table = composer.place(table, "the table")
    for seat in range(PACKET_SEATS):
        dost_set_top(game, seat, NO_CARD)
    if piles is not None:
        for seat, cards in enumerate(one_each(piles, composer.players, "piles", "seat")):
            game.piles[seat] = composer.place(cards, f"seat {seat}'s pile")
            dost_set_top(game, seat, composer.last_card)
    if givers is not None:
        for seat, giver in enumerate(one_each(givers, composer.players, "givers", "seat")):
            if giver is not None:
                game.barred |= only(seat_number(giver, composer.players, "giver")) << (4 * seat)
    composer.finish(into, dost_complete(game))
