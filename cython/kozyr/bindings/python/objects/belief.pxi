# A belief, ready for the searches to sample.

cimport cython

from kozyr.base.cards cimport DECK_SIZE, Cards
from kozyr.base.header cimport kozyr_position, kozyr_sampler
from kozyr.base.rng cimport Rng
from kozyr.bindings.c.positions cimport hold
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.tagged cimport HOLDS_VIEW
from kozyr.tracking.belief cimport (
    NO_DEAL, NO_MEMORY, TOO_MANY_STATES, Belief, Fitting, close_belief, open_belief, prepare_belief,
    sample_belief,
)
from kozyr.tracking.determinization cimport (
    DISCARD_PLACE, FACE_DOWN_PLACE, MAX_PLACES, STOCK_PLACE, Layout, layout_of, place_at,
)
from kozyr.tracking.observations cimport Observations

STOCK, FACE_DOWN, DISCARD = <int>STOCK_PLACE, <int>FACE_DOWN_PLACE, <int>DISCARD_PLACE


cdef int check_fit(Fitting fit) except -1:
    if fit == NO_DEAL:
        raise PositionError(phrase("tracker.no_deal"))
    if fit == TOO_MANY_STATES:
        raise KozyrError("there are too many ways to share out these cards: weigh fewer")
    if fit == NO_MEMORY:
        raise MemoryError("no room for a belief's tables")
    return 0


def unknown_places(ViewCore view not None):
    """The places that have an unseen card."""
    cdef AnyGame position
    cdef Cards unseen = view.snapshot(&position)
    cdef Layout layout = layout_of(&position, unseen)
    return {place_at(&layout, index) for index in range(layout.size)}


@cython.final
@cython.auto_pickle(False)
cdef class BeliefCore:
    """From a view, or an information state. `weights` has a row by place for any card. It raises a
    `PositionError` if they allow no deal."""

    cdef ViewCore view
    cdef Belief belief
    cdef kozyr_position view_in_c
    cdef double weights[DECK_SIZE][MAX_PLACES]
    cdef object held

    def __cinit__(self, source, dict weights=None, function=None):
        cdef const Observations* seen = NULL
        cdef AnyGame position
        cdef int card, place
        self.held = source, function
        if isinstance(source, InformationState):
            seen, source = &(<InformationState>source).tracker.seen, source.view
        self.view = <ViewCore?>source
        cdef Cards unseen = self.view.snapshot(&position)
        for card in range(DECK_SIZE):
            row = weights.get(card) if weights else None
            for place in range(MAX_PLACES):
                self.weights[card][place] = 1 if row is None else row[place]
        open_belief(&self.belief, &position, unseen, seen)
        check_fit(prepare_belief(&self.belief, &self.weights[0][0] if weights else NULL))
        if function is not None:
            hold(&self.view_in_c, &position, HOLDS_VIEW, self.view.viewer, unseen)
            self.belief.function = <kozyr_sampler><size_t>function._address
            self.belief.function_state = <void*><size_t>function._state
            self.belief.view_in_c = &self.view_in_c

    def __dealloc__(self):
        close_belief(&self.belief)

    def sample(self, seed=None):
        cdef Rng rng = rng_for(seed)
        cdef GameCore game = game_from(self.view)
        if not sample_belief(&self.belief, &game.position.of, &rng):
            raise sampler_failed()
        return self.informed(game)

    cdef GameCore informed(self, GameCore game):
        source = self.held[0]
        return (<InformationState>source).informed(game) if source is not self.view else game
