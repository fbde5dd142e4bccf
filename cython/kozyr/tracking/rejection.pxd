# Sampling by rejection, which needs no tables. A try deals only the few cards that can spoil it,
# so a failed one costs little. Most information states take a few tries.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy, memset

from kozyr.base.bits cimport bit, count, has, lowest, nth, without_lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards
from kozyr.base.rng cimport Rng, rng_below, shuffle
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.base.unseen cimport list_set_bits
from kozyr.tracking.decks cimport LeadHypothesis
from kozyr.tracking.determinization cimport Layout, place_at
from kozyr.tracking.observations cimport Observations, Sighting, open_slots


# What a try at the first lead needs of the observations, in the terms of decks.pxd.
cdef struct FirstHands:
    uint8_t holders[DECK_SIZE]  # Of each lead card that is not unseen, or NOBODY.
    uint8_t turns[DECK_SIZE]  # How many of its holder's cards were sighted before it.
    uint8_t sighted[MAX_SEATS]
    uint8_t first_slots[MAX_SEATS]
    uint8_t choices[MAX_SEATS][DECK_SIZE]  # How many slots each of a seat's cards can choose from.


# The cards that a try has dealt so far.
cdef struct Attempt:
    Cards left
    uint64_t filled  # Indexes of the supply.
    uint8_t* supply


cdef inline void plan_first_hands(FirstHands* plan, const Observations* seen) noexcept nogil:
    cdef const Sighting* sighting
    cdef uint64_t slots
    cdef int index, seat, turn
    memset(plan.holders, NOBODY, DECK_SIZE)
    memset(plan.sighted, 0, MAX_SEATS)
    for index in range(seen.sighting_count):
        sighting = &seen.sightings[index]
        if sighting.holder < MAX_SEATS and sighting.card != NO_CARD:
            if not has(seen.fixed, sighting.card):
                seat, turn = sighting.holder, plan.sighted[sighting.holder]
                plan.holders[sighting.card], plan.turns[sighting.card] = seat, turn
                plan.choices[seat][turn] = count(open_slots(seen, seat, sighting.dealt)) - turn
                plan.sighted[seat] += 1
    for seat in range(MAX_SEATS):
        plan.first_slots[seat] = count(open_slots(seen, seat, seen.first_size))
        index = count(open_slots(seen, seat, seen.dealt))
        for turn in range(plan.sighted[seat], index):
            plan.choices[seat][turn] = index - turn
        slots = seen.slots[seat] & seen.fixed_slots & (bit(seen.first_size) - 1)
        while slots:
            plan.holders[seen.in_slot[lowest(slots)]] = seat
            slots = without_lowest(slots)


cdef inline void give_at(Attempt* attempt, int index, int card) noexcept nogil:
    attempt.supply[index] = card
    attempt.filled |= bit(index)
    attempt.left ^= bit(card)


cdef inline bint try_first_lead(
    const FirstHands* plan, const Observations* seen, const Layout* layout, Attempt* attempt,
    LeadHypothesis* lead, Rng* rng,
) noexcept nogil:
    """Deal the lead cards from the lowest up, until one turns out to have been in a first hand.
    The try holds if that gives the lead to the seat that had it."""
    cdef uint64_t were_first[MAX_SEATS]  # A bit for each of a seat's cards, so far as `decided`.
    cdef uint8_t decided[MAX_SEATS]
    cdef uint8_t firsts[MAX_SEATS]
    cdef Cards cards = seen.lead_cards
    cdef int card, seat, turn, index
    memset(were_first, 0, sizeof(were_first))
    memset(decided, 0, sizeof(decided))
    memcpy(firsts, plan.first_slots, sizeof(firsts))
    while cards & seen.deciders or cards and has(seen.deciders, NO_CARD):
        card = lowest(cards)
        seat, turn = plan.holders[card], plan.turns[card]
        if has(attempt.left, card):
            index = rng_below(rng, layout.size)
            while has(attempt.filled, index):
                index = rng_below(rng, layout.size)
            give_at(attempt, index, card)
            seat = place_at(layout, index)
            turn = plan.sighted[seat] + index - layout.starts[seat] if seat < MAX_SEATS else 0
        if seat < MAX_SEATS:
            while not has(seen.fixed, card) and decided[seat] <= turn and firsts[seat]:
                if rng_below(rng, plan.choices[seat][decided[seat]]) < firsts[seat]:
                    were_first[seat] |= bit(decided[seat])
                    firsts[seat] -= 1
                decided[seat] += 1
            if has(seen.fixed, card) or has(were_first[seat], turn):
                lead[0] = LeadHypothesis(seen.lead_cards ^ cards, card, seat)
                return seat == seen.leader and has(seen.deciders, card)
        cards = without_lowest(cards)
    lead[0] = LeadHypothesis(seen.lead_cards, NO_CARD, NOBODY)
    return has(seen.deciders, NO_CARD)


cdef inline bint try_lacks(
    const Observations* seen, const Layout* layout, Attempt* attempt, Rng* rng
) noexcept nogil:
    """Deal the hands that are known to lack something. Each card is drawn from as many choices as
    it could have at most, and a choice that is gone spoils the try. So all deals are as likely."""
    cdef Cards allowed, unseen = attempt.left
    cdef int seat, index, most, choice
    for seat in range(MAX_SEATS):
        allowed = unseen & ~seen.lacks[seat]
        for index in range(layout.starts[seat], layout.starts[seat + (allowed != unseen)]):
            most = min(count(allowed) - (index - layout.starts[seat]), count(attempt.left))
            choice = rng_below(rng, max(most, 1))
            if choice >= count(allowed & attempt.left):
                return False
            give_at(attempt, index, nth(allowed & attempt.left, choice))
    return True


cdef inline void deal_the_rest(Attempt* attempt, int size, Rng* rng) noexcept nogil:
    cdef uint8_t rest[DECK_SIZE]
    cdef int index, used = 0
    shuffle(rest, list_set_bits(attempt.left, rest), rng)
    for index in range(size):
        if not has(attempt.filled, index):
            attempt.supply[index], used = rest[used], used + 1
