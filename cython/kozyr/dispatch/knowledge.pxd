# Who knows which cards, and dealing the unknown ones afresh.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from kozyr.base.bits cimport has
from kozyr.base.cards cimport DECK_SIZE, Cards
from kozyr.base.rng cimport Rng, shuffle
from kozyr.base.seats cimport NOBODY
from kozyr.base.unseen cimport held_by_others, list_set_bits, replace_unseen
from kozyr.dispatch.rules cimport (
    Position, all_unseen, could_be_dealt, exposed, has_secrets, place_face_down, tidy,
)


cdef inline Cards unseen_by(const Position* game, int seat) noexcept nogil:
    """The cards whose place a seat has not been shown. NOBODY is a spectator."""
    cdef Cards held = held_by_others(seat, game.hands, game.rules.players, &game.stock)
    return all_unseen(game, seat, held & ~exposed(game))


cdef inline void place_unseen(Position* game, Cards unseen, const uint8_t* supply) noexcept nogil:
    """Fill every place that holds an unseen card from `supply`, in a fixed order. Any cards that
    are left over are out of play."""
    cdef int index, size = game.stock.size
    # Of the stock, only the bottom card is ever seen.
    cdef int shown = size != 0 and not has(unseen, game.stock.cards[0])
    memcpy(&game.stock.cards[shown], supply, size - shown)
    supply += size - shown
    for index in range(game.rules.players):
        supply = replace_unseen(&game.hands[index], unseen, supply)
    place_face_down(game, unseen, supply)


cdef inline void redeal(Position* game, Cards unseen, Rng* rng) noexcept nogil:
    """Deal `unseen_by` some seat uniformly into the places that those cards are in.

    The outcome depends on how many of them each place holds, never on which.
    """
    cdef uint8_t cards[DECK_SIZE]
    cdef int size = list_set_bits(unseen, cards)
    if not unseen:  # As in a game, whose stock would otherwise be taken for stand-ins.
        return
    while True:
        shuffle(cards, size, rng)
        place_unseen(game, unseen, cards)
        if could_be_dealt(game, unseen):
            return


cdef inline Cards conceal_also(Position* game, int seat, Cards forgotten) noexcept nogil:
    """Turn a position into a seat's view of it, and return the cards that it has not seen.

    Those cards are put in stand-in places that follow from what the seat knows. A view is
    thus a sound position that the rules run on, and that holds nothing of the true one.
    The `forgotten` cards are out of play, but the seat does not know that, so they are unseen too.
    """
    cdef Cards unseen = unseen_by(game, seat) | forgotten
    cdef Rng fixed = Rng(0)
    if has_secrets(game):  # What no longer means anything must not steer the stand-ins.
        tidy(game)
    redeal(game, unseen, &fixed)
    tidy(game)
    return unseen


cdef inline Cards conceal(Position* game, int seat) noexcept nogil:
    return conceal_also(game, seat, 0)


cdef inline Cards forgotten_in(const Position* game, Cards unseen) noexcept nogil:
    """Those of a view's unseen cards that are out of play in this arrangement of them."""
    return unseen & ~unseen_by(game, NOBODY)
