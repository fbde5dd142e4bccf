# Dealing the unseen cards exactly in proportion to weights, and to what the first lead allows.
#
# The cards that matter go out one at a time, and the rest are shuffled. A state is how many of
# them each place has got. Tables hold the total weight of all ways to go on from each state, so
# every draw is exact and none is wasted.
#
# Where the lowest trump led, each trump that may have been the lowest dealt is a hypothesis. The
# unseen trumps go out first, from the lowest up. Before each, the draw either settles on the
# hypothesis that it was that trump, or goes on.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from kozyr.base.bits cimport all_if, bit, count, has, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, RANK_COUNT, Cards
from kozyr.base.rng cimport Rng, rng_below, rng_fraction, shuffle
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.base.unseen cimport list_set_bits
from kozyr.tracking.decks cimport (
    FIRST_SLOT, LATER_SLOT, Holding, LeadHypothesis, add_held, list_holding, odds_of_needs,
)
from kozyr.tracking.determinization cimport MAX_PLACES, Layout, place_at
from kozyr.tracking.observations cimport Observations


cdef enum:
    MAX_HYPOTHESES = RANK_COUNT + 1
    MAX_STATES = 1 << 22


cdef struct Place:
    int number
    int size
    int stride
    int start  # In the supply.


cdef struct Weighting:
    Cards unseen
    int place_count
    Place places[MAX_PLACES]  # Those that have unseen cards.
    double weights[DECK_SIZE][MAX_PLACES]  # By card, and the place's number.
    int card_count
    int weighed_count  # The cards from this index on have no weights of their own.
    uint8_t cards[DECK_SIZE]
    int hypothesis_count
    LeadHypothesis hypotheses[MAX_HYPOTHESES]
    # The probability that a hypothesis fits what a seat was seen to hold, by how many of the seat's
    # unseen cards are barred.
    double fits[MAX_HYPOTHESES][MAX_PLACES][RANK_COUNT + 1]
    double hypothesis_odds[MAX_HYPOTHESES]  # The same, for all the seats that have none.
    int settles_at[MAX_HYPOTHESES]  # How many cards have gone out by then.
    int states
    # By state, the total weight of all ways to go on, before and after a hypothesis is chosen.
    double* unsettled
    double* settled


# Part of the way through a deal.
cdef struct Dealing:
    int state
    int dealt
    int sizes[MAX_PLACES]


cdef inline void set_places(Weighting* ways, const Layout* layout) noexcept nogil:
    cdef int index, number
    for index in range(layout.size):
        number = place_at(layout, index)
        if not index or number != place_at(layout, index - 1):
            ways.places[ways.place_count] = Place(number, 0, 0, index)
            ways.place_count += 1
        ways.places[ways.place_count - 1].size += 1


cdef inline void list_hypotheses(
    Weighting* ways, const Observations* seen, const uint8_t* holders
) noexcept nogil:
    """Each bars the lead cards below its own. `holders` has those of the cards that were seen."""
    cdef Cards cards = seen.lead_cards
    cdef int card
    while True:
        card = lowest(cards | bit(NO_CARD))
        if has(seen.deciders, card) and (
            not cards or has(ways.unseen, card) or holders[card] == seen.leader
        ):
            ways.hypotheses[ways.hypothesis_count] = LeadHypothesis(
                seen.lead_cards ^ cards, card, seen.leader
            )
            ways.hypothesis_count += 1
        if not cards or has(seen.fixed, card) and holders[card] != NOBODY:  # It was surely dealt.
            return
        cards = without_lowest(cards)


cdef inline void choose_cards(Weighting* ways) noexcept nogil:
    cdef Cards told = 0, weighed = 0, cards
    cdef int index, card
    for index in range(ways.hypothesis_count):
        told |= ways.hypotheses[index].barred | bit(ways.hypotheses[index].card)
    for card in range(DECK_SIZE):
        for index in range(ways.place_count):
            weighed |= bit(card) & all_if(ways.weights[card][ways.places[index].number] != 1)
    for index in range(2):
        cards = ways.unseen & (weighed & ~told if index else told)
        while cards:
            ways.cards[ways.card_count] = lowest(cards)
            ways.card_count += 1
            if has(weighed, lowest(cards)):
                ways.weighed_count = ways.card_count
            cards = without_lowest(cards)


cdef inline void fit_hypothesis(
    Weighting* ways, const Observations* seen, const Layout* layout, int number
) noexcept nogil:
    cdef const LeadHypothesis* lead = &ways.hypotheses[number]
    cdef Holding held
    cdef int seat, barred, last
    for seat in range(MAX_PLACES):
        for barred in range(RANK_COUNT + 1):
            ways.fits[number][seat][barred] = seat >= MAX_SEATS
    for seat in range(MAX_SEATS):
        list_holding(&held, seen, NULL, seat, lead)
        for _ in range(layout.starts[seat], layout.starts[seat + 1]):
            add_held(&held, NO_CARD, seen.dealt, lead)
        last, held.needy = held.size - 1, held.size
        if seat == lead.holder and has(ways.unseen, lead.card):
            if last < 0 or held.cards[last] != NO_CARD:
                continue
            held.needs[last] = FIRST_SLOT
            last -= 1
        for barred in range(count(lead.barred & ways.unseen) + 1):
            ways.fits[number][seat][barred] = odds_of_needs(&held)
            if last < 0 or held.cards[last] != NO_CARD:
                break
            held.needs[last] = LATER_SLOT
            last -= 1
    for seat in range(MAX_SEATS):
        if place_numbered(ways, seat) < 0:
            ways.hypothesis_odds[number] *= ways.fits[number][seat][0]


cdef inline int place_numbered(const Weighting* ways, int number) noexcept nogil:
    cdef int index
    for index in range(ways.place_count):
        if ways.places[index].number == number:
            return index
    return -1


cdef inline double step_weight(
    const Weighting* ways, const Dealing* at, int index, const double* table
) noexcept nogil:
    """Of all ways to go on in which the next card goes to that place."""
    cdef const Place* place = &ways.places[index]
    cdef int free = place.size - at.sizes[index]
    if not free:
        return 0
    cdef double weight = ways.weights[ways.cards[at.dealt]][place.number]
    return free * weight * table[at.state + place.stride]


cdef inline double hypothesis_weight(
    const Weighting* ways, const Dealing* at, int number
) noexcept nogil:
    """Of all ways to go on from settling on a hypothesis here."""
    cdef const LeadHypothesis* lead = &ways.hypotheses[number]
    cdef double weight = ways.hypothesis_odds[number]
    cdef int index
    if ways.settles_at[number] != at.dealt:
        return 0
    for index in range(ways.place_count):
        weight *= ways.fits[number][ways.places[index].number][at.sizes[index]]
    if weight == 0 or not has(ways.unseen, lead.card):
        return weight * ways.settled[at.state]
    return weight * step_weight(ways, at, place_numbered(ways, lead.holder), ways.settled)


cdef inline void fill_state(Weighting* ways, const Dealing* at) noexcept nogil:
    cdef double settled = at.dealt == ways.card_count, unsettled = 0
    cdef int index
    for index in range(ways.place_count * (at.dealt < ways.card_count)):
        settled += step_weight(ways, at, index, ways.settled)
        if ways.hypothesis_count:
            unsettled += step_weight(ways, at, index, ways.unsettled)
    ways.settled[at.state] = settled
    if ways.hypothesis_count:
        for index in range(ways.hypothesis_count):
            unsettled += hypothesis_weight(ways, at, index)
        ways.unsettled[at.state] = unsettled


cdef inline size_t plan_tables(
    Weighting* ways, const Observations* seen, const Layout* layout
) noexcept nogil:
    """How many numbers its tables need, or 0 if that is too many."""
    cdef size_t states = 1
    cdef int index
    set_places(ways, layout)
    choose_cards(ways)
    for index in range(ways.hypothesis_count):
        ways.hypothesis_odds[index] = 1
        ways.settles_at[index] = count(ways.hypotheses[index].barred & ways.unseen)
        fit_hypothesis(ways, seen, layout, index)
    for index in range(ways.place_count):
        ways.places[index].stride = states
        states *= min(ways.places[index].size, ways.card_count) + 1
        if states > MAX_STATES:
            return 0
    ways.states = states
    return states << (ways.hypothesis_count != 0)


cdef inline double fill_tables(Weighting* ways, double* tables) noexcept nogil:
    """Returns the weight of all deals."""
    cdef Dealing at
    cdef int index
    ways.settled, ways.unsettled = tables, tables + ways.states * (ways.hypothesis_count != 0)
    at.state, at.dealt = ways.states - 1, 0
    for index in range(ways.place_count):
        at.sizes[index] = min(ways.places[index].size, ways.card_count)
        at.dealt += at.sizes[index]
    while True:
        if at.dealt <= ways.card_count:
            fill_state(ways, &at)
        if not at.state:
            return ways.unsettled[0]
        at.state -= 1
        index = 0
        while not at.sizes[index]:
            at.sizes[index] = min(ways.places[index].size, ways.card_count)
            at.dealt += at.sizes[index]
            index += 1
        at.sizes[index] -= 1
        at.dealt -= 1


cdef inline void give_card(
    const Weighting* ways, Dealing* at, int index, uint8_t* supply
) noexcept nogil:
    supply[ways.places[index].start + at.sizes[index]] = ways.cards[at.dealt]
    at.sizes[index] += 1
    at.state += ways.places[index].stride
    at.dealt += 1


cdef inline int choose_place(
    const Weighting* ways, const Dealing* at, const double* table, double left
) noexcept nogil:
    """The place at which `left` is used up. -1 if the next card can go nowhere."""
    cdef int index, chosen = -1
    cdef double weight
    for index in range(ways.place_count * (at.dealt < ways.card_count)):
        weight = step_weight(ways, at, index, table)
        chosen = index if (weight > 0) & ((left >= 0) | (chosen < 0)) else chosen
        left -= weight
    return chosen


cdef inline int settle(
    const Weighting* ways, Dealing* at, uint8_t* supply, Rng* rng
) noexcept nogil:
    """Deal until a hypothesis is settled on, and return its number."""
    cdef int number, chosen, place
    cdef double left, weight
    while True:
        left, chosen = rng_fraction(rng) * ways.unsettled[at.state], -1
        for number in range(ways.hypothesis_count):
            weight = hypothesis_weight(ways, at, number) if left >= 0 else 0
            chosen = number if weight > 0 else chosen
            left -= weight
        place = -1 if left < 0 else choose_place(ways, at, ways.unsettled, left)
        if place < 0:
            break
        give_card(ways, at, place, supply)
    if has(ways.unseen, ways.hypotheses[chosen].card):
        give_card(ways, at, place_numbered(ways, ways.hypotheses[chosen].holder), supply)
    return chosen


cdef inline int draw_supply(
    const Weighting* ways, uint8_t* supply, Rng* rng
) noexcept nogil:
    """Put the unseen cards in order for `place_unseen`, and return the lead's number."""
    cdef Dealing at
    cdef uint8_t rest[DECK_SIZE]
    cdef const Place* place
    cdef Cards left = ways.unseen
    cdef int index, given, own, other, size, lead = 0
    memset(&at, 0, sizeof(at))
    if ways.hypothesis_count:
        lead = settle(ways, &at, supply, rng)
    while at.dealt < ways.weighed_count:
        index = choose_place(
            ways, &at, ways.settled, rng_fraction(rng) * ways.settled[at.state]
        )
        give_card(ways, &at, index, supply)
    for index in range(at.dealt):
        left ^= bit(ways.cards[index])
    size = list_set_bits(left, rest)
    shuffle(rest, size, rng)
    for index in range(ways.place_count):
        place = &ways.places[index]
        for given in range(at.sizes[index], place.size):
            size -= 1
            supply[place.start + given] = rest[size]
        # The cards that were dealt one at a time are still in front: mix them in.
        for given in range(at.sizes[index] - 1, -1, -1):
            own = place.start + given
            other = own + rng_below(rng, place.size - given)
            supply[own], supply[other] = supply[other], supply[own]
    return lead


cdef inline double weight_of_deal(const Weighting* ways, const Cards* held) noexcept nogil:
    """Of one way to share out all the unseen cards. `held` has each place's, by its index."""
    cdef const LeadHypothesis* lead
    cdef double part, weight = ways.hypothesis_count == 0
    cdef int number, index, card
    for number in range(ways.hypothesis_count):
        lead = &ways.hypotheses[number]
        part = ways.hypothesis_odds[number]
        for index in range(ways.place_count):
            part *= ways.fits[number][ways.places[index].number][count(held[index] & lead.barred)]
            part *= ways.places[index].number == lead.holder or not has(held[index], lead.card)
        weight += part
    for index in range(ways.place_count):
        for card in range(DECK_SIZE):
            weight *= ways.weights[card][ways.places[index].number] if has(held[index], card) else 1
    return weight
