# Dealing the unseen cards exactly in proportion to weights, and to what a story allows.
#
# The cards that matter go out one at a time, and the rest are shuffled. A state is how many of
# them each place has got. Tables hold the total weight of all ways to go on from each state, so
# every draw is exact and none is wasted. The story's openings bar more and more of the first of
# these cards, and one of them is settled on along the way.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from kozyr.base.bits cimport all_if, bit, count, has, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, RANK_COUNT, Cards
from kozyr.base.rng cimport Rng, rng_below, rng_fraction, shuffle
from kozyr.base.seats cimport MAX_SEATS
from kozyr.tracking.decks cimport (
    FIRST_SLOT, LATER_SLOT, Holding, Opening, Story, list_holding, odds_of_needs,
)


cdef enum:
    MAX_PLACES = MAX_SEATS + 3  # The hands, and what the game makes of the rest.
    MAX_OPENINGS = RANK_COUNT + 1
    MAX_STATES = 1 << 22


cdef struct Place:
    int number
    int size
    int stride
    uint8_t indexes[DECK_SIZE]  # Into the supply.


cdef struct Belief:
    Cards unseen
    int place_count
    Place places[MAX_PLACES]  # Those that have unseen cards.
    double weights[DECK_SIZE][MAX_PLACES]  # By card, and the place's number.
    int card_count
    int weighed_count  # No card after so many has a weight of its own.
    uint8_t cards[DECK_SIZE]
    Story story
    int opening_count
    Opening openings[MAX_OPENINGS]
    # That an opening fits a seat's story, by how many of its unseen cards are barred.
    double fits[MAX_OPENINGS][MAX_PLACES][RANK_COUNT + 1]
    double opening_odds[MAX_OPENINGS]  # The same, for all the seats that have none.
    int settles_at[MAX_OPENINGS]  # How many cards have gone out by then.
    int states
    double* unsettled
    double* settled


# Part of the way through a deal.
cdef struct Dealing:
    int state
    int dealt
    int sizes[MAX_PLACES]


cdef inline void set_places(Belief* belief, const uint8_t* numbers) noexcept nogil:
    """`numbers` has the place of each card in the supply."""
    cdef Place* place
    cdef int number, index
    for number in range(MAX_PLACES):
        place = &belief.places[belief.place_count]
        place.number = number
        for index in range(count(belief.unseen)):
            if numbers[index] == number:
                place.indexes[place.size] = index
                place.size += 1
        belief.place_count += place.size != 0


cdef inline void choose_cards(Belief* belief) noexcept nogil:
    cdef Cards told = 0, weighed = 0, cards
    cdef int index, card
    for index in range(belief.opening_count):
        told |= belief.openings[index].barred | bit(belief.openings[index].card)
    for card in range(DECK_SIZE):
        for index in range(belief.place_count):
            weighed |= bit(card) & all_if(belief.weights[card][belief.places[index].number] != 1)
    for index in range(2):
        cards = belief.unseen & (weighed & ~told if index else told)
        while cards:
            belief.cards[belief.card_count] = lowest(cards)
            belief.card_count += 1
            if has(weighed, lowest(cards)):
                belief.weighed_count = belief.card_count
            cards = without_lowest(cards)


cdef inline void fit_opening(Belief* belief, int number) noexcept nogil:
    cdef const Opening* opening = &belief.openings[number]
    cdef Holding held
    cdef int seat, barred, last
    for seat in range(MAX_PLACES):
        for barred in range(RANK_COUNT + 1):
            belief.fits[number][seat][barred] = seat >= MAX_SEATS
    for seat in range(MAX_SEATS):
        list_holding(&held, &belief.story, seat, opening, NULL)
        last, held.needy = held.size - 1, held.size
        if seat == opening.holder and has(belief.unseen, opening.card):
            if last < 0 or held.cards[last] != NO_CARD:
                continue
            held.needs[last] = FIRST_SLOT
            last -= 1
        for barred in range(count(opening.barred & belief.unseen) + 1):
            belief.fits[number][seat][barred] = odds_of_needs(&held, &belief.story)
            if last < 0 or held.cards[last] != NO_CARD:
                break
            held.needs[last] = LATER_SLOT
            last -= 1
    for seat in range(MAX_SEATS):
        if place_numbered(belief, seat) < 0:
            belief.opening_odds[number] *= belief.fits[number][seat][0]


cdef inline int place_numbered(const Belief* belief, int number) noexcept nogil:
    cdef int index
    for index in range(belief.place_count):
        if belief.places[index].number == number:
            return index
    return -1


cdef inline double step_weight(
    const Belief* belief, const Dealing* at, int index, const double* table
) noexcept nogil:
    """Of all ways to go on in which the next card goes to that place."""
    cdef const Place* place = &belief.places[index]
    cdef int free = place.size - at.sizes[index]
    if not free:
        return 0
    cdef double weight = belief.weights[belief.cards[at.dealt]][place.number]
    return free * weight * table[at.state + place.stride]


cdef inline double opening_weight(
    const Belief* belief, const Dealing* at, int number
) noexcept nogil:
    """Of all ways to go on from settling on an opening here."""
    cdef const Opening* opening = &belief.openings[number]
    cdef double weight = belief.opening_odds[number]
    cdef int index
    if belief.settles_at[number] != at.dealt:
        return 0
    for index in range(belief.place_count):
        weight *= belief.fits[number][belief.places[index].number][at.sizes[index]]
    if weight == 0 or not has(belief.unseen, opening.card):
        return weight * belief.settled[at.state]
    return weight * step_weight(belief, at, place_numbered(belief, opening.holder), belief.settled)


cdef inline void fill_state(Belief* belief, const Dealing* at) noexcept nogil:
    cdef double settled = at.dealt == belief.card_count, unsettled = 0
    cdef int index
    for index in range(belief.place_count * (at.dealt < belief.card_count)):
        settled += step_weight(belief, at, index, belief.settled)
        if belief.opening_count:
            unsettled += step_weight(belief, at, index, belief.unsettled)
    belief.settled[at.state] = settled
    if belief.opening_count:
        for index in range(belief.opening_count):
            unsettled += opening_weight(belief, at, index)
        belief.unsettled[at.state] = unsettled


cdef inline size_t plan_belief(Belief* belief) noexcept nogil:
    """How many numbers its tables need, or 0 if that is too many."""
    cdef size_t states = 1
    cdef int index
    choose_cards(belief)
    for index in range(belief.opening_count):
        belief.opening_odds[index] = 1
        belief.settles_at[index] = count(belief.openings[index].barred & belief.unseen)
        fit_opening(belief, index)
    for index in range(belief.place_count):
        belief.places[index].stride = states
        states *= min(belief.places[index].size, belief.card_count) + 1
        if states > MAX_STATES:
            return 0
    belief.states = states
    return states << (belief.opening_count != 0)


cdef inline double fill_tables(Belief* belief, double* tables) noexcept nogil:
    """Returns the weight of all deals."""
    cdef Dealing at
    cdef int index
    belief.settled, belief.unsettled = tables, tables + belief.states * (belief.opening_count != 0)
    at.state, at.dealt = belief.states - 1, 0
    for index in range(belief.place_count):
        at.sizes[index] = min(belief.places[index].size, belief.card_count)
        at.dealt += at.sizes[index]
    while True:
        if at.dealt <= belief.card_count:
            fill_state(belief, &at)
        if not at.state:
            return belief.unsettled[0]
        at.state -= 1
        index = 0
        while not at.sizes[index]:
            at.sizes[index] = min(belief.places[index].size, belief.card_count)
            at.dealt += at.sizes[index]
            index += 1
        at.sizes[index] -= 1
        at.dealt -= 1


cdef inline void give_card(
    const Belief* belief, Dealing* at, int index, uint8_t* supply
) noexcept nogil:
    supply[belief.places[index].indexes[at.sizes[index]]] = belief.cards[at.dealt]
    at.sizes[index] += 1
    at.state += belief.places[index].stride
    at.dealt += 1


cdef inline int choose_place(
    const Belief* belief, const Dealing* at, const double* table, double left
) noexcept nogil:
    """The place at which `left` is used up. -1 if the next card can go nowhere."""
    cdef int index, chosen = -1
    cdef double weight
    for index in range(belief.place_count * (at.dealt < belief.card_count)):
        weight = step_weight(belief, at, index, table)
        chosen = index if (weight > 0) & ((left >= 0) | (chosen < 0)) else chosen
        left -= weight
    return chosen


cdef inline int settle(const Belief* belief, Dealing* at, uint8_t* supply, Rng* rng) noexcept nogil:
    """Deal until an opening is settled on, and return its number."""
    cdef int number, chosen, place
    cdef double left, weight
    while True:
        left, chosen = rng_fraction(rng) * belief.unsettled[at.state], -1
        for number in range(belief.opening_count):
            weight = opening_weight(belief, at, number) if left >= 0 else 0
            chosen = number if weight > 0 else chosen
            left -= weight
        place = -1 if left < 0 else choose_place(belief, at, belief.unsettled, left)
        if place < 0:
            break
        give_card(belief, at, place, supply)
    if has(belief.unseen, belief.openings[chosen].card):
        give_card(belief, at, place_numbered(belief, belief.openings[chosen].holder), supply)
    return chosen


cdef inline int draw_supply(const Belief* belief, uint8_t* supply, Rng* rng) noexcept nogil:
    """Put the unseen cards in order for `place_unseen`, and return the opening's number."""
    cdef Dealing at
    cdef uint8_t rest[DECK_SIZE]
    cdef const Place* place
    cdef Cards left = belief.unseen
    cdef int index, given, own, other, size = 0, opening = 0
    memset(&at, 0, sizeof(at))
    if belief.opening_count:
        opening = settle(belief, &at, supply, rng)
    while at.dealt < belief.weighed_count:
        index = choose_place(
            belief, &at, belief.settled, rng_fraction(rng) * belief.settled[at.state]
        )
        give_card(belief, &at, index, supply)
    for index in range(at.dealt):
        left ^= bit(belief.cards[index])
    while left:
        rest[size] = lowest(left)
        size += 1
        left = without_lowest(left)
    shuffle(rest, size, rng)
    for index in range(belief.place_count):
        place = &belief.places[index]
        for given in range(at.sizes[index], place.size):
            size -= 1
            supply[place.indexes[given]] = rest[size]
        # The cards that were dealt one at a time are still in front: mix them in.
        for given in range(at.sizes[index] - 1, -1, -1):
            own = place.indexes[given]
            other = place.indexes[given + rng_below(rng, place.size - given)]
            supply[own], supply[other] = supply[other], supply[own]
    return opening
