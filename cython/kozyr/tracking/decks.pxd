# Where the cards of a deck can have lain, given when a seat first saw each, and with whom.
#
# A slot is a place in the deck, counted from the top. Each card takes one of the slots that its
# holder had been dealt by the time it was seen. Taking them in that order, the number to choose
# from never depends on an earlier choice, so choosing evenly makes all decks as likely.

from libc.stdint cimport uint64_t, uint8_t

from kozyr.base.bits cimport all_if, bit, count, has
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, RANK_COUNT, Cards
from kozyr.base.rng cimport Rng, rng_fraction, rng_pick


cdef enum:
    MAX_HOLDERS = 24
    IN_SLOT = 255  # As a holder: the card lay in the slot `dealt`.


cdef struct Sighting:
    uint8_t holder
    uint8_t dealt  # How many slots had been dealt by then.
    uint8_t card  # NO_CARD if it is still unseen, and then it is a sample's `index`-th.
    uint8_t index


cdef struct Story:
    int size
    int sighting_count
    Sighting sightings[DECK_SIZE + 1]  # Each holder's together, the earliest first.
    uint8_t starts[MAX_HOLDERS]  # Where each holder's begin.
    uint64_t slots[MAX_HOLDERS]  # Those that each holder was dealt.
    uint64_t first_slots  # Those of the first hands.
    Cards fixed  # Cards whose slot is known, wherever they are now.


# One way in which the first hands can have been.
cdef struct Opening:
    Cards barred  # None of them had any of these,
    int card  # and, unless this is NO_CARD, the holder's had it.
    int holder


cdef enum Need:
    ANY_SLOT
    FIRST_SLOT
    LATER_SLOT


cdef struct Holding:
    int size
    uint64_t slots
    int needy  # No card after so many needs anything.
    uint8_t cards[DECK_SIZE + 1]
    uint8_t dealt[DECK_SIZE + 1]
    uint8_t needs[DECK_SIZE + 1]
    # That the cards from each on get what they need, by how many first slots are then left.
    double odds[DECK_SIZE + 2][RANK_COUNT + 1]


cdef inline void list_holding(
    Holding* held, const Story* story, int holder, const Opening* opening, const uint8_t* supply
) noexcept nogil:
    """Without a `supply`, the unseen cards need nothing so far."""
    cdef const Sighting* seen
    cdef int index, card, need, size = 0, needy = 0
    for index in range(story.starts[holder], story.sighting_count):
        seen = &story.sightings[index]
        if seen.holder != holder:
            break
        card = supply[seen.index] if supply != NULL and seen.card == NO_CARD else seen.card
        if not has(story.fixed, card):
            need = <int>LATER_SLOT if has(opening.barred, card) else <int>ANY_SLOT
            if card == opening.card != NO_CARD:
                need = FIRST_SLOT
            held.cards[size], held.dealt[size], held.needs[size] = card, seen.dealt, need
            size += 1
            needy = needy if need == ANY_SLOT else size
    held.size, held.needy, held.slots = size, needy, story.slots[holder]


cdef inline double first_share(const Holding* held, int index, int firsts) noexcept nogil:
    if not firsts or held.needs[index] == LATER_SLOT:
        return 0
    return firsts * held.odds[index + 1][firsts - 1]


cdef inline double later_share(
    const Holding* held, int index, int firsts, int left
) noexcept nogil:
    if left <= firsts or held.needs[index] == FIRST_SLOT:
        return 0
    return (left - firsts) * held.odds[index + 1][firsts]


cdef inline double odds_of_needs(Holding* held, const Story* story) noexcept nogil:
    """That an even choice of slots gives every card what it needs."""
    cdef double each
    cdef int index, firsts, left, most = count(held.slots & story.first_slots)
    for firsts in range(most + 1):
        held.odds[held.needy][firsts] = 1
    for index in range(held.needy - 1, -1, -1):
        left = count(held.slots & (bit(held.dealt[index]) - 1)) - index
        each = 1.0 / max(left, 1)
        for firsts in range(max(most - index, 0), most + 1):
            held.odds[index][firsts] = each * (
                first_share(held, index, firsts) + later_share(held, index, firsts, left)
            )
    return held.odds[0][most]


cdef inline bint draw_slots(
    Holding* held, const Story* story, uint8_t* deck, Rng* rng
) noexcept nogil:
    cdef uint64_t free = held.slots, options
    cdef double first, later
    cdef int index, slot, firsts
    if held.needy and odds_of_needs(held, story) == 0:
        return False
    for index in range(held.size):
        options = free & (bit(held.dealt[index]) - 1)
        if index < held.needy:
            firsts = count(options & story.first_slots)
            first = first_share(held, index, firsts)
            later = later_share(held, index, firsts, count(options))
            options &= story.first_slots ^ all_if(rng_fraction(rng) * (first + later) >= first)
        if not options:
            return False
        slot = rng_pick(rng, options)
        deck[slot] = held.cards[index]
        free ^= bit(slot)
    return not free


cdef inline bint draw_deck(
    const Story* story, const Opening* opening, const uint8_t* supply, uint8_t* deck, Rng* rng
) noexcept nogil:
    """A deck, from the top down, that leads to a sample. False if none does."""
    cdef Holding held
    cdef const Sighting* seen
    cdef int index
    for index in range(story.sighting_count):
        seen = &story.sightings[index]
        if seen.holder == IN_SLOT:
            deck[seen.dealt] = supply[seen.index] if seen.card == NO_CARD else seen.card
    for index in range(MAX_HOLDERS):
        if story.slots[index]:
            list_holding(&held, story, index, opening, supply)
            if not draw_slots(&held, story, deck, rng):
                return False
    return True
