# Drawing a deck that leads to a sample, given what the seat has observed.
#
# Each card takes one of the slots that its holder had been dealt by the time it was seen. Taking
# them in that order, the number to choose from never depends on an earlier choice, so choosing
# evenly makes all decks as likely.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from kozyr.base.bits cimport all_if, bit, count, has, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, RANK_COUNT, Cards
from kozyr.base.rng cimport Rng, rng_fraction, rng_pick
from kozyr.base.stock cimport stock_load, stock_peek
from kozyr.base.verdicts cimport Fault
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_deck_fault
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.inference cimport any_pool_cards
from kozyr.tracking.observations cimport MAX_HOLDERS, MAX_SIGHTINGS, Observations, open_slots


# A guess at the lowest trump that was dealt, which decided the first lead.
cdef struct LeadHypothesis:
    Cards barred  # The lower trumps, which nobody was dealt.
    int card  # `holder` was dealt it. NO_CARD if no trump was dealt.
    int holder


cdef enum Need:
    ANY_SLOT
    FIRST_SLOT  # One of the first hand's.
    LATER_SLOT


# The cards that one holder has had, in the order in which they were seen.
cdef struct Holding:
    int size
    uint64_t slots
    uint64_t first_slots
    int needy  # The cards from this index on may have any slot.
    uint8_t cards[2 * MAX_SIGHTINGS]
    uint8_t dealt[2 * MAX_SIGHTINGS]
    uint8_t needs[2 * MAX_SIGHTINGS]
    # [i][k] is the probability that the cards from i on get the slots that they need, if k slots of
    # the first hand are left.
    double odds[DECK_SIZE + 1][RANK_COUNT + 1]


cdef struct Deck:
    uint8_t cards[DECK_SIZE]  # From the top down.
    uint8_t secrets[MAX_SIGHTINGS + 1]  # The card of each secret move, counted from 1.


cdef inline void add_held(
    Holding* held, int card, int dealt, const LeadHypothesis* lead
) noexcept nogil:
    cdef Need need = LATER_SLOT if has(lead.barred, card) else ANY_SLOT
    if card == lead.card != NO_CARD:
        need = FIRST_SLOT
    held.cards[held.size], held.dealt[held.size], held.needs[held.size] = card, dealt, need
    held.size += 1
    held.needy = held.needy if need == ANY_SLOT else held.size


cdef inline void list_holding(
    Holding* held, const Observations* seen, const uint8_t* cards, int holder,
    const LeadHypothesis* lead,
) noexcept nogil:
    """Those that have been sighted. `cards` has each sighting's card, unless it is NULL."""
    cdef int index, card
    held.size = held.needy = 0
    held.slots = open_slots(seen, holder, seen.dealt)
    held.first_slots = open_slots(seen, holder, seen.first_size)
    for index in range(seen.sighting_count):
        if seen.sightings[index].holder == holder:
            card = seen.sightings[index].card if cards == NULL else cards[index]
            if not has(seen.fixed, card):
                add_held(held, card, seen.sightings[index].dealt, lead)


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


cdef inline double odds_of_needs(Holding* held) noexcept nogil:
    """The probability that an even choice of slots gives every card what it needs."""
    cdef double each
    cdef int index, firsts, left, most = count(held.first_slots)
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


cdef inline bint draw_slots(Holding* held, uint8_t* deck, Rng* rng) noexcept nogil:
    cdef uint64_t left = held.slots, options
    cdef double first, later
    cdef int index, slot, firsts
    if held.size != count(left) or held.needy and odds_of_needs(held) == 0:
        return False
    for index in range(held.size):
        options = left & (bit(held.dealt[index]) - 1)
        if index < held.needy:
            firsts = count(options & held.first_slots)
            first = first_share(held, index, firsts)
            later = later_share(held, index, firsts, count(options))
            options &= held.first_slots ^ all_if(rng_fraction(rng) * (first + later) >= first)
        if not options:
            return False
        slot = rng_pick(rng, options)
        deck[slot] = held.cards[index]
        left ^= bit(slot)
    return True


cdef inline bint draw_face_down(
    const AnyGame* sample, const Observations* seen, uint8_t* cards, Deck* deck, Rng* rng
) noexcept nogil:
    """Each sighting's card. One that lies face down gets any of its pool in the sample."""
    cdef Cards pool, used = seen.sighted
    cdef int index
    for index in range(seen.sighting_count):
        cards[index] = seen.sightings[index].card
        if cards[index] == NO_CARD:
            pool = any_pool_cards(sample, seen.sightings[index].pool) & ~used
            if not pool:
                return False
            cards[index] = rng_pick(rng, pool)
            used |= bit(cards[index])
        deck.secrets[seen.sightings[index].secret] = cards[index]
    return True


cdef inline bint draw_deck(
    const AnyGame* sample, const Observations* seen, const LeadHypothesis* lead, Deck* deck,
    Rng* rng,
) noexcept nogil:
    """False if none leads to the sample with the face-down cards as they were drawn."""
    cdef Common shared = any_common(<AnyGame*>sample)
    cdef uint8_t cards[MAX_SIGHTINGS]
    cdef Holding held
    cdef Cards hand
    cdef int slot, holder
    if not draw_face_down(sample, seen, cards, deck, rng):
        return False
    memcpy(deck.cards, seen.in_slot, DECK_SIZE)
    for slot in range(seen.dealt, seen.size):
        if not has(seen.fixed_slots, slot):
            deck.cards[slot] = stock_peek(shared.stock, slot - seen.dealt)
    for holder in range(MAX_HOLDERS):
        if seen.slots[holder]:
            list_holding(&held, seen, cards, holder, lead)
            hand = shared.hands[holder] if holder < shared.players else 0
            hand &= ~seen.sighted & ~seen.fixed
            while hand:
                add_held(&held, lowest(hand), seen.dealt, lead)
                hand = without_lowest(hand)
            if not draw_slots(&held, deck.cards, rng):
                return False
    return True


cdef inline Fault stack_deck(AnyGame* game, const uint8_t* deck) noexcept nogil:
    """Put a whole deck, from the top down, in the stock, and say whether it may be dealt."""
    cdef Common shared = any_common(game)
    stock_load(shared.stock, deck, shared.deck_size)
    return any_deck_fault(game)
