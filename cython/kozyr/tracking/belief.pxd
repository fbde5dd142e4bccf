# A belief: a distribution over the whole positions that a view could stand for. It is uniform over
# the decks that fit the seat's observations, times any weights that the caller gives.
#
# Draws are by rejection, or from the exact tables of weighting.pxd where there are weights or
# rejection would be slow. What neither can weigh, the game checks, and a failed draw is made again.

from libc.stdint cimport uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from kozyr.base.bits cimport bit, has
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards
from kozyr.base.header cimport kozyr_position, kozyr_sampler
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport Sink, problem, put_seat
from kozyr.base.rng cimport Rng, rng_next
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.base.verdicts cimport SOUND
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_copy, any_redeal
from kozyr.dispatch.inference cimport any_cards_barred, any_needs_deck_check
from kozyr.tracking.decks cimport Deck, LeadHypothesis, draw_deck, stack_deck
from kozyr.tracking.determinization cimport MAX_PLACES, Layout, arrange, layout_of, place_at
from kozyr.tracking.observations cimport Observations
from kozyr.tracking.rejection cimport (
    Attempt, FirstHands, deal_the_rest, plan_first_hands, try_first_lead, try_lacks,
)
from kozyr.tracking.tracker cimport Tracker
from kozyr.tracking.weighting cimport (
    Weighting, draw_supply, fill_tables, list_hypotheses, plan_tables,
)


cdef enum:
    MOST_TRIES = 5000  # If so many draws from the tables fail, it is taken that no deal fits.
    TRIES_FOR_ONE = 3000  # Rejection is quicker than tables for one sample, if it needs no more.
    TRIES_FOR_MANY = 400  # For many samples, it must succeed three times in so many.


cdef enum Fitting:
    SOME_DEAL
    NO_DEAL
    TOO_MANY_STATES
    NO_MEMORY


cdef struct Belief:
    AnyGame view
    Cards unseen
    Layout layout
    const Observations* seen  # NULL for a view alone.
    bint knows_lead
    bint knows_lacks
    bint checks_deck  # Whether a sample's deck could be one that would have been shuffled again.
    FirstHands first_hands
    Weighting* tables  # On the heap, or NULL.
    kozyr_sampler function  # The caller's own, which may move the cards once they are drawn.
    void* function_state
    const kozyr_position* view_in_c


cdef inline bint open_belief(
    Belief* belief, const AnyGame* view, Cards unseen, const Observations* seen
) noexcept nogil:
    """Whether it differs from a uniform deal of the unseen cards. `seen` must outlive it."""
    cdef int seat
    any_copy(&belief.view, view)
    belief.unseen, belief.layout, belief.seen = unseen, layout_of(view, unseen), seen
    belief.tables, belief.function = NULL, <kozyr_sampler>NULL
    belief.knows_lead = belief.knows_lacks = belief.checks_deck = False
    if seen == NULL:
        return False
    for seat in range(MAX_SEATS):
        belief.knows_lacks |= (seen.lacks[seat] & unseen) != 0
    belief.knows_lead = seen.lead_cards != 0
    belief.checks_deck = seen.from_deck and unseen and any_needs_deck_check(view)
    if belief.knows_lead:
        plan_first_hands(&belief.first_hands, seen)
    return belief.knows_lead or belief.knows_lacks or belief.checks_deck


cdef inline void close_belief(Belief* belief) noexcept nogil:
    if belief.tables != NULL:
        free(belief.tables.settled)
        free(belief.tables)
        belief.tables = NULL


cdef inline bint draw_order(
    const Belief* belief, uint8_t* supply, LeadHypothesis* lead, Rng* rng
) noexcept nogil:
    cdef Attempt attempt = Attempt(belief.unseen, 0, supply)
    cdef int number
    if belief.tables != NULL:
        number = draw_supply(belief.tables, supply, rng)
        if belief.knows_lead:
            lead[0] = belief.tables.hypotheses[number]
        return True
    if belief.knows_lead and (belief.knows_lacks or not try_first_lead(
        &belief.first_hands, belief.seen, &belief.layout, &attempt, lead, rng
    )):
        return False
    if belief.knows_lacks and not try_lacks(belief.seen, &belief.layout, &attempt, rng):
        return False
    deal_the_rest(&attempt, belief.layout.size, rng)
    return True


cdef inline bint try_draw(
    const Belief* belief, AnyGame* game, uint8_t* supply, Deck* deck, Rng* rng
) noexcept nogil:
    """`game` starts as a copy of the view. Unless `deck` is NULL, it gets one that leads there."""
    cdef LeadHypothesis lead = LeadHypothesis(0, NO_CARD, NOBODY)
    cdef AnyGame dealt
    cdef Deck own
    if not draw_order(belief, supply, &lead, rng) or not arrange(game, belief.unseen, supply):
        return False
    if deck == NULL and not belief.checks_deck:
        return True
    deck = &own if deck == NULL else deck
    any_copy(&dealt, game)
    return draw_deck(game, belief.seen, &lead, deck, rng) and (
        not belief.seen.from_deck or stack_deck(&dealt, deck.cards) == SOUND
    )


cdef inline bint draw_within(
    const Belief* belief, AnyGame* game, int successes, int tries, Rng* rng
) noexcept nogil:
    cdef uint8_t supply[DECK_SIZE]
    any_copy(game, &belief.view)
    while successes and tries:
        successes, tries = successes - try_draw(belief, game, supply, NULL, rng), tries - 1
    return not successes


cdef inline Fitting weigh_deals(Belief* belief, const double* weights) noexcept nogil:
    """`weights` has a row by place for each card, or is NULL."""
    cdef Weighting* ways = <Weighting*>malloc(sizeof(Weighting))
    cdef Cards barred
    cdef int card, place
    if ways == NULL:
        return NO_MEMORY
    belief.tables = <Weighting*>memset(ways, 0, sizeof(Weighting))
    ways.unseen = belief.unseen
    for place in range(MAX_PLACES):
        barred = any_cards_barred(&belief.view, place) if place < MAX_SEATS else 0
        if belief.knows_lacks and place < MAX_SEATS:
            barred |= belief.seen.lacks[place]
        for card in range(DECK_SIZE):
            ways.weights[card][place] = not has(barred, card)
            if weights != NULL:
                ways.weights[card][place] *= weights[card * MAX_PLACES + place]
    if belief.knows_lead:
        list_hypotheses(ways, belief.seen, belief.first_hands.holders)
        if not ways.hypothesis_count:
            return NO_DEAL
    cdef size_t numbers = plan_tables(ways, belief.seen, &belief.layout)
    if not numbers:
        return TOO_MANY_STATES
    ways.settled = <double*>malloc(numbers * sizeof(double))
    if ways.settled == NULL:
        return NO_MEMORY
    return SOME_DEAL if fill_tables(ways, ways.settled) > 1e-280 else NO_DEAL


cdef inline Fitting build_tables(Belief* belief, const double* weights) noexcept nogil:
    cdef Rng rng = Rng(0)
    cdef AnyGame game
    cdef Fitting fit = weigh_deals(belief, weights)
    if fit == SOME_DEAL and not draw_within(belief, &game, 1, MOST_TRIES, &rng):
        return NO_DEAL
    return fit


cdef inline Fitting prepare_belief(Belief* belief, const double* weights) noexcept nogil:
    """For many samples. Whatever it returns, the belief must be closed."""
    cdef Rng rng = Rng(0)
    cdef AnyGame game
    if weights == NULL and draw_within(belief, &game, 3, TRIES_FOR_MANY, &rng):
        return SOME_DEAL
    return build_tables(belief, weights)


cdef inline bint draw_belief(
    const Belief* belief, AnyGame* game, uint8_t* supply, Rng* rng
) noexcept nogil:
    """For a prepared belief that some deal fits. False if the caller's own function fails."""
    cdef uint8_t places[DECK_SIZE]
    cdef Cards given = 0
    cdef int index
    any_copy(game, &belief.view)
    while not try_draw(belief, game, supply, NULL, rng):
        pass
    if belief.function != NULL:
        for index in range(belief.layout.size):
            places[index] = place_at(&belief.layout, index)
        if belief.function(
            belief.function_state, belief.view_in_c, rng_next(rng), supply, places,
            belief.layout.size,
        ) < 0:
            return False
        for index in range(belief.layout.size):
            given |= bit(min(supply[index], <uint8_t>NO_CARD))
        return given == belief.unseen and arrange(game, belief.unseen, supply)
    return True


cdef inline bint sample_belief(void* state, void* position, Rng* rng) noexcept nogil:
    """The same, as a `Sampler`."""
    cdef uint8_t supply[DECK_SIZE]
    cdef AnyGame game
    if not draw_belief(<const Belief*>state, &game, supply, rng):
        return False
    memcpy(position, &game.of, any_common(&game).size)
    return True


cdef inline Fitting sample_once(
    const AnyGame* view, Cards unseen, const Observations* seen, AnyGame* game, Rng* rng
) noexcept nogil:
    cdef Belief belief
    cdef Fitting fit = SOME_DEAL
    if not open_belief(&belief, view, unseen, seen):
        any_copy(game, view)
        any_redeal(game, unseen, rng)
    elif not draw_within(&belief, game, 1, TRIES_FOR_ONE, rng):
        fit = build_tables(&belief, NULL)
        if fit == SOME_DEAL:
            sample_belief(&belief, &game.of, rng)
        close_belief(&belief)
    return fit


cdef inline Fitting check_tracker(const Tracker* tracker, Sink* sink) noexcept nogil:
    """Whether any deal fits all that it has observed. If none does, the sink says why."""
    cdef Rng rng = Rng(0)
    cdef AnyGame game
    cdef Observations seen
    cdef Fitting fit = sample_once(&tracker.view, tracker.unseen, &tracker.seen, &game, &rng)
    if fit == NO_DEAL:
        seen = tracker.seen
        seen.lead_cards = 0
        if sample_once(&tracker.view, tracker.unseen, &seen, &game, &rng) == SOME_DEAL:
            put_seat(problem(sink, Key.tracker, Key.first_lead), Key.seat, seen.leader)
        else:
            problem(sink, Key.tracker, Key.no_deal_at_all)
    return fit
