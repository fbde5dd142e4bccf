# Determinization: one whole position that a view could stand for, under constraints.
#
# `place_unseen` fills a view's unknown places from a list of cards, the supply. So a constraint is
# the set of cards that are allowed at an index of that list, and meeting them all is a bipartite
# matching.

from libc.stdint cimport uint64_t, uint8_t

from kozyr.base.bits cimport bit, count, has, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, Cards
from kozyr.base.rng cimport Rng, shuffle
from kozyr.base.seats cimport MAX_SEATS
from kozyr.base.unseen cimport list_set_bits
from kozyr.dispatch.any_game cimport (
    AnyGame, any_common, any_copy, any_could_be_dealt, any_forgotten_in, any_place_unseen,
)
from kozyr.dispatch.game cimport Common


cdef enum:
    STOCK_PLACE = MAX_SEATS  # The hands are the places before it.
    FACE_DOWN_PLACE
    DISCARD_PLACE  # Out of play, in a view that has forgotten which cards are.
    MAX_PLACES
    MOST_ARRANGEMENTS = 500


# The supply has the stock's cards first, then each hand's, those that lie face down, and the rest.
cdef struct Layout:
    int size
    int starts[MAX_SEATS + 1]  # Where each hand's begin, and where the last one's end.
    int in_play


cdef struct Matching:
    const Cards* allowed
    uint8_t* cards
    uint8_t indexes[DECK_SIZE]  # By card.
    Cards free
    Cards tried


cdef inline Layout layout_of(const AnyGame* view, Cards unseen) noexcept nogil:
    cdef Common shared = any_common(<AnyGame*>view)
    cdef Layout layout
    cdef int seat, start = shared.stock.size
    if start and not has(unseen, shared.stock.cards[0]):
        start -= 1
    for seat in range(MAX_SEATS + 1):
        layout.starts[seat] = start
        if seat < shared.players:
            start += count(shared.hands[seat] & unseen)
    layout.size = count(unseen)
    layout.in_play = layout.size
    if start != layout.size:
        layout.in_play -= count(any_forgotten_in(view, unseen))
    return layout


cdef inline int place_at(const Layout* layout, int index) noexcept nogil:
    cdef int seat = 0
    if index >= layout.in_play:
        return DISCARD_PLACE
    if not layout.starts[0] <= index < layout.starts[MAX_SEATS]:
        return STOCK_PLACE if index < layout.starts[0] else FACE_DOWN_PLACE
    while index >= layout.starts[seat + 1]:
        seat += 1
    return seat


cdef inline bint arrange(AnyGame* game, Cards unseen, const uint8_t* supply) noexcept nogil:
    """Whether the unseen cards could be in this order. The game is changed anyway."""
    if unseen:
        any_place_unseen(game, unseen, supply)
    return any_could_be_dealt(game, unseen)


cdef inline bint augment(Matching* matching, int index) noexcept nogil:
    """Find an empty index a card: a free one, or one whose own index can be found another."""
    cdef Cards options = matching.allowed[index] & matching.free
    cdef int card
    if options:
        card = lowest(options)
        matching.free ^= bit(card)
    while not options:
        if not matching.allowed[index] & ~matching.tried:
            return False
        card = lowest(matching.allowed[index] & ~matching.tried)
        matching.tried |= bit(card)
        options = augment(matching, matching.indexes[card])
    matching.cards[index], matching.indexes[card] = card, index
    return True


cdef inline bint match_cards(uint8_t* cards, int size, const Cards* allowed) noexcept nogil:
    """Reorder them so that each is allowed where it is. If that fails, the list is spoilt."""
    cdef Matching matching
    cdef uint64_t empty = 0
    cdef int index
    matching.allowed, matching.cards, matching.free = allowed, cards, 0
    for index in range(size):
        matching.indexes[cards[index]] = index
        if not has(allowed[index], cards[index]):
            matching.free |= bit(cards[index])
            empty |= bit(index)
    while empty:
        matching.tried = 0
        if not augment(&matching, lowest(empty)):
            return False
        empty = without_lowest(empty)
    return True


cdef inline bint determinize(
    AnyGame* game, const AnyGame* view, Cards unseen, const Cards* allowed, uint8_t* supply
) noexcept nogil:
    """`allowed` has only unseen cards, or is NULL for any order. False if there is none."""
    cdef Rng rng = Rng(0)
    cdef int size = list_set_bits(unseen, supply)
    any_copy(game, view)
    for _ in range(MOST_ARRANGEMENTS):
        if allowed != NULL and not match_cards(supply, size, allowed):
            break
        if arrange(game, unseen, supply):
            return True
        shuffle(supply, size, &rng)
    any_copy(game, view)
    return False
