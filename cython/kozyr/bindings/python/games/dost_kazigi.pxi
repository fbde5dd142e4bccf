# Dost Kazığı in Python: the facts of its games and views, and composing a position.

cimport cython
from libc.stdint cimport uint8_t

from kozyr.base.bits cimport lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards
from kozyr.base.packets cimport PACKET_SEATS
from kozyr.base.seats cimport NOBODY, only
from kozyr.dispatch.any_game cimport DOST_KAZIGI
from kozyr.games.dost_kazigi.choices cimport dost_matching_cards
from kozyr.games.dost_kazigi.declared cimport CARRY_RUN
from kozyr.games.dost_kazigi.order cimport dost_list_pile, order_append
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_pile_penalty, dost_set_top, dost_top
from kozyr.games.dost_kazigi.validation cimport dost_complete


cdef DostKazigi dost_of(State state) except *:
    return position_of(state, DOST_KAZIGI).of.dost


cdef list cards_in_order(const DostKazigi* game, int seat):
    cdef uint8_t cards[DECK_SIZE]
    return [CARDS[cards[index]] for index in range(dost_list_pile(game, seat, cards))]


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

    @property
    def stack(self):
        """Under `stack_lays`, the cards that were laid, bottom first."""
        game = dost_of(self)
        return cards_in_order(&game, NOBODY)

    @property
    def ordered_piles(self):
        """Under `carry="run"`, each seat's pile as a list, bottom first. Otherwise None."""
        game = dost_of(self)
        if game.rules.carry != CARRY_RUN:
            return None
        return [cards_in_order(&game, seat) for seat in range(game.rules.players)]

    def _matching_cards(self):
        game = dost_of(self)
        return card_set(0 if game.turn == NOBODY else dost_matching_cards(&game))

    def score_breakdown(self):
        """Each seat's own pile's penalty. `scores()` adds up partners' piles."""
        game = dost_of(self)
        return [dost_pile_penalty(&game, seat) for seat in range(game.rules.players)]


cdef Cards lay_pile(Composer composer, cards, dict where, bint in_order) except? 0:
    cards = parse_cards(cards)
    cdef Cards pile = composer.place(cards, where)
    for card in cards if in_order else ():
        order_append(&composer.position.of.dost, card)
    return pile


def compose_dost_kazigi(
    GameCore into not None, rules, hands, *, table=(), piles=None, givers=None, stock=(),
    stack=(), dealer=None, ply=0,
):
    cdef Composer composer = Composer(rules, DOST_KAZIGI, hands, stock, dealer, ply)
    cdef DostKazigi* game = &composer.position.of.dost
    cdef int seat
    game.table = composer.place(table, phrase("place.table"))
    for seat in range(PACKET_SEATS):
        dost_set_top(game, seat, NO_CARD)
    if piles is not None:
        for seat, cards in enumerate(one_each(piles, composer.players, "piles", "seat")):
            where = phrase("place.penalty_pile", number=seat)
            game.piles[seat] = lay_pile(composer, cards, where, game.rules.carry == CARRY_RUN)
            dost_set_top(game, seat, composer.last_card)
    game.stack = lay_pile(composer, stack, phrase("place.stack"), True)
    game.stack_top = composer.last_card
    if givers is not None:
        for seat, giver in enumerate(one_each(givers, composer.players, "givers", "seat")):
            if giver is not None:
                game.barred |= only(seat_number(giver, composer.players, "giver")) << (4 * seat)
    composer.finish(into, dost_complete(game))
