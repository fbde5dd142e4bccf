# Pişti in JavaScript: the facts of its games and views, and composing a position.

from kozyr.base.bits cimport bit, count, has
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards
from kozyr.base.host cimport (
    begin_dict, begin_list, end_group, given_or, given_set, tell_card, tell_cards, tell_number,
    tell_seat,
)
from kozyr.base.seats cimport NOBODY, side_count, side_of
from kozyr.base.verdicts cimport Fault
from kozyr.games.pisti.bluffs cimport pisti_bluffer
from kozyr.games.pisti.knowledge cimport pisti_suspects
from kozyr.games.pisti.rules cimport (
    Pisti, pisti_bonus, pisti_captures, pisti_card_points, pisti_majority, pisti_sweeper,
)
from kozyr.games.pisti.validation cimport pisti_complete


cdef inline void pisti_tell_score(const Pisti* game, int side, Cards unseen) noexcept nogil:
    begin_dict(NULL)
    tell_number("card_points", pisti_card_points(game, side, unseen))
    tell_number("majority", pisti_majority(game, side))
    tell_number("pistis", game.pistis[side])
    tell_number("jack_pistis", game.jack_pistis[side])
    tell_number("bonus", pisti_bonus(game, side))
    end_group()


cdef inline void pisti_tell_facts(const Pisti* game, Cards unseen) noexcept nogil:
    cdef int seat
    tell_cards("pile", game.pile & ~unseen)
    tell_number("pile_size", count(game.pile))
    tell_card("top_card", game.top)
    tell_card("bottom_card", game.bottom)
    tell_cards("face_down", game.face_down & ~unseen)
    begin_list("captured")
    for seat in range(game.rules.players):
        tell_cards(NULL, game.captured[side_of(seat, game.rules.teams)] & ~unseen)
    end_group()
    begin_list("captured_sizes")
    for seat in range(game.rules.players):
        tell_number(NULL, count(game.captured[side_of(seat, game.rules.teams)]))
    end_group()
    tell_seat("last_capture", game.last_capture)
    begin_list("score_breakdown")
    for seat in range(game.rules.players):
        pisti_tell_score(game, side_of(seat, game.rules.teams), unseen)
    end_group()
    if game.rules.bluff:
        tell_seat("bluffer", pisti_bluffer(game))
        tell_card("bluff_card", NO_CARD if has(unseen, game.bluff) else game.bluff)
        tell_cards("believed", game.believed & ~unseen)


cdef inline void pisti_tell_details(const Pisti* game) noexcept nogil:
    cdef Cards capturing = 0
    cdef int card
    for card in range(DECK_SIZE):
        if pisti_captures(game, card):
            capturing |= bit(card)
    tell_cards("capturing", capturing)
    tell_seat("sweeper", pisti_sweeper(game))
    tell_cards("suspects", pisti_suspects(game) & ~bit(game.bluff))


cdef inline Fault pisti_compose(Pisti* game, Cards elsewhere) noexcept nogil:
    cdef int side, seat = given_or("last-capture", 0, NOBODY)
    cdef bint shown = game.stock.size and game.rules.show_bottom_card
    game.pile, game.top = given_set("pile", 0), given_or("pile", 0, NO_CARD)
    game.face_down = given_set("face-down", 0)
    for side in range(side_count(game.rules.players, game.rules.teams)):
        game.captured[side] = given_set("captured", side)
        game.pistis[side] = given_or("pistis", side, 0)
        game.jack_pistis[side] = given_or("jack-pistis", side, 0)
    game.last_capture = seat if seat == NOBODY else side_of(seat, game.rules.teams)
    game.bottom = given_or("bottom-card", 0, game.stock.cards[0] if shown else NO_CARD)
    game.believed, game.suspects = given_set("believed", 0), given_set("suspects", 0)
    return pisti_complete(game, given_or("bluff-card", 0, NO_CARD))
