# A view with weights and a story, ready to be sampled.

cimport cython
from cpython.mem cimport PyMem_Free
from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memset

from kozyr.base.bits cimport all_if, bit, count
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, RANK_COUNT, Cards
from kozyr.base.header cimport KOZYR_FACE_DOWN, KOZYR_STOCK, kozyr_sampler
from kozyr.base.rng cimport Rng, rng_seeded, shuffle
from kozyr.bindings.c.positions cimport hold
from kozyr.bindings.twins.any_knowledge cimport any_arrange, any_belief_sampler, any_try_draw
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.tagged cimport HOLDS_VIEW
from kozyr.tracking.belief cimport Believer, Draw
from kozyr.tracking.decks cimport IN_SLOT, MAX_HOLDERS, Opening, Sighting, Story
from kozyr.tracking.weighting cimport (
    MAX_OPENINGS, MAX_PLACES, Belief, fill_tables, plan_belief, set_places,
)

STOCK_PLACE, FACE_DOWN_PLACE, IN_SLOT_HOLDER = <int>KOZYR_STOCK, <int>KOZYR_FACE_DOWN, <int>IN_SLOT


cdef enum:
    # A belief that gives no sound deal in so many tries is taken to have none.
    MOST_TRIES = 5000


cdef int read_story(Story* story, int size, int first_size, holders, sightings) except -1:
    cdef int slot, holder, last = -1
    cdef uint8_t dealt, card, index
    if not 0 <= first_size <= len(holders) <= size <= DECK_SIZE or len(sightings) > DECK_SIZE + 1:
        raise ValueError("the story does not fit a deck")
    story.size, story.first_slots = size, bit(first_size) - 1
    for slot, holder in enumerate(holders):
        if 0 <= holder < MAX_HOLDERS:
            story.slots[holder] |= bit(slot)
            if count(story.slots[holder] & story.first_slots) > RANK_COUNT:
                raise ValueError("a first hand is too large")
    for holder, dealt, card, index in sightings:
        if dealt + (holder == IN_SLOT) > size or card > NO_CARD or index >= DECK_SIZE:
            raise ValueError("a sighting is out of range")
        if 0 <= holder < MAX_HOLDERS and holder != last:
            story.starts[holder], last = story.sighting_count, holder
        story.sightings[story.sighting_count] = Sighting(holder, dealt, card, index)
        story.sighting_count += 1
        story.fixed |= bit(card) & all_if(holder == IN_SLOT and card != NO_CARD)
    return 0


cdef int read_belief(Belief* belief, bytes places, dict weights, openings) except -1:
    cdef int card, place
    if len(places) != count(belief.unseen) or max(places, default=0) >= MAX_PLACES:
        raise ValueError("each unseen card needs a place")
    set_places(belief, places)
    for card in range(DECK_SIZE):
        row = weights.get(card)
        for place in range(MAX_PLACES):
            belief.weights[card][place] = 1 if row is None else row[place]
    for barred, card, place in openings[:MAX_OPENINGS]:
        belief.openings[belief.opening_count] = Opening(barred, card & NO_CARD, place)
        belief.opening_count += 1
    return 0


@cython.auto_pickle(False)
cdef class BeliefCore:
    """`places` has the place of each card of the supply, and `weights` a row by place for any
    card. It raises a `PositionError` if they allow no deal."""

    def __cinit__(
        self, ViewCore view not None, bytes places not None, dict weights not None, story=None,
        openings=(), bint checks_deck=False, function=None,
    ):
        cdef Believer* believer = <Believer*>allocate(sizeof(Believer))
        cdef AnyGame position
        cdef Draw draw
        cdef Rng rng = rng_seeded(0)
        self.believer, self.view = memset(believer, 0, sizeof(Believer)), view
        believer.belief.unseen, believer.checks_deck = view.snapshot(&position), checks_deck
        if story is not None:
            read_story(&believer.belief.story, story[0], story[1], story[2], story[3])
        read_belief(&believer.belief, places, weights, openings)
        cdef size_t numbers = plan_belief(&believer.belief)
        if not numbers:
            raise KozyrError("there are too many ways to share out these cards: weigh fewer")
        self.tables = <double*>allocate(numbers * sizeof(double))
        if not fill_tables(&believer.belief, self.tables) > 1e-280 or not draw_soundly(
            &position, believer, False, &draw, &rng
        ):
            raise PositionError("no deal fits")
        self.sampler = any_belief_sampler(&position, believer)
        if function is not None:
            self.function = function
            hold(&self.view_in_c, &position, HOLDS_VIEW, view.viewer, view.unseen_cards)
            believer.function = <kozyr_sampler><size_t>function._address
            believer.function_state, believer.view = <void*><size_t>function._state, &self.view_in_c
            for index, place in enumerate(places):
                believer.places[index] = min(place, <int>KOZYR_FACE_DOWN)

    def __dealloc__(self):
        PyMem_Free(self.believer)
        PyMem_Free(self.tables)

    def sample(self, seed=None):
        cdef Rng rng = loose_rng() if seed is None else rng_seeded(seed_value(seed))
        cdef GameCore game = game_from(self.view)
        if not self.sampler.sample(self.sampler.state, &game.position.of, &rng):
            raise sampler_failed()
        return game

    def draw(self, uint64_t seed, bint with_deck):
        """The supply of a sample and, if asked for, a deck that leads to it. Or None."""
        cdef Believer* believer = <Believer*>self.believer
        cdef Rng rng = rng_seeded(seed)
        cdef AnyGame position
        cdef Draw draw
        memset(&draw, 0, sizeof(draw))
        self.view.snapshot(&position)
        if not draw_soundly(&position, believer, with_deck, &draw, &rng):
            return None
        return draw.supply[:count(believer.belief.unseen)], draw.deck[:believer.belief.story.size]


cdef bint draw_soundly(
    AnyGame* position, const Believer* believer, bint with_deck, Draw* draw, Rng* rng
) noexcept:
    for _ in range(MOST_TRIES):
        if any_try_draw(position, believer, with_deck, draw, rng):
            return True
    return False


def standin_supply(ViewCore view not None):
    """An order of the unseen cards that could be. It depends on the view alone."""
    cdef AnyGame position
    cdef Cards unseen = view.snapshot(&position)
    cdef bytearray supply = bytearray(card_list(unseen))
    cdef Rng rng = rng_seeded(0)
    while unseen and not any_arrange(&position, unseen, supply):
        shuffle(supply, len(supply), &rng)
    return bytes(supply)
