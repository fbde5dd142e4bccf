# Trackers: a chain of information states, one for each move, which are never changed. So copies,
# and the trackers of one game, share their past.

cimport cython
from cpython.mem cimport PyMem_Free
from cpython.ref cimport Py_REFCNT

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from kozyr.base.bits cimport rarely
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards
from kozyr.base.endings cimport ENDINGS, Endings, is_closed
from kozyr.base.io.events cimport Events
from kozyr.base.io.sink cimport Sink
from kozyr.base.rng cimport Rng
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.twins.any_knowledge cimport (
    any_hash_after_move, any_hash_of_deal, any_hash_of_position,
)
from kozyr.dispatch.any_game cimport AnyGame, any_common
from kozyr.observation.history cimport History, Step, position_after
from kozyr.tracking.belief cimport NO_DEAL, Belief, Fitting, check_tracker, open_belief, sample_once
from kozyr.tracking.deals cimport VisibleDeal, observe_sights
from kozyr.tracking.following cimport (
    FOLLOWED, ILLEGAL, Following, MoveEntry, determinize_holding, follow_move,
)
from kozyr.tracking.retracing cimport SeenMove, retrace
from kozyr.tracking.tracker cimport Tracker, observe_ending, observe_move, observe_start

cdef dict CARDS_BY_TEXT = dict(zip(CARD_TEXTS, CARDS))
cdef list tracker_types = []  # It gets the class when that is first needed.


@cython.final
@cython.no_gc
@cython.auto_pickle(False)
cdef class InformationState:
    cdef Tracker tracker
    cdef readonly InformationState before
    cdef RulesCore setup
    cdef Py_ssize_t moves
    cdef uint64_t digest  # Its information hash, without any endings.
    cdef bytes told  # The items of the events that led to it.

    def __dealloc__(self):
        # A long chain would overflow the stack if each link freed the next.
        cdef InformationState earlier, link = self.before
        self.before = None
        while link is not None and Py_REFCNT(link) == 1:
            earlier, link.before = link.before, None
            link = earlier

    cdef InformationState copy(self):
        """The next one, still to be changed and then `filled`."""
        self.check()
        cdef InformationState after = InformationState.__new__(InformationState)
        memcpy(&after.tracker, &self.tracker, sizeof(Tracker))
        after.before, after.setup, after.moves = self, self.setup, self.moves
        return after

    cdef InformationState filled(self, const Events* events):
        cdef const Tracker* own = &self.tracker
        self.told = (<const char*>events.sink.items)[:events.sink.size * sizeof(uint64_t)]
        self.moves += own.mover != NOBODY
        if self.before is None and own.seen.from_deck:
            self.digest = any_hash_of_deal(&own.view, own.seat)
        elif self.before is None:
            self.digest = any_hash_of_position(&own.view, own.seat)
        elif own.mover == NOBODY:
            self.digest = self.before.digest
        else:
            self.digest = any_hash_after_move(
                &own.view, self.before.digest, own.seat, own.mover, own.action
            )
        return self

    cdef int check(self) except -1:
        if self.told is None:
            raise KozyrError("this information state was never initialised")
        return 0

    @property
    def view(self):
        self.check()
        cdef Tracker* own = &self.tracker
        cdef ViewCore view = make_view(self.setup, &own.view, own.unseen, own.seat)
        view.closed, view.endings = is_closed(own.endings), own.endings
        return view

    @property
    def event_count(self):
        return self.tracker.event_count

    @property
    def hash(self):
        return with_endings(self.digest, self.tracker.endings)

    cdef GameCore informed(self, GameCore sample):
        """The sample goes on with this seat's information hash."""
        sample.sampled_for, sample.sampled_hash = self.tracker.seat + 1, self.digest
        return sample

    def events(self):
        """Those that led to it from the one before."""
        cdef Sink sink  # Bytes need not be aligned.
        cdef list found = []
        self.check()
        memcpy(sink.items, <const char*>self.told, len(self.told))
        add_events(found, sink.items, len(self.told) // sizeof(uint64_t), self.setup)
        if self.before is None and not self.tracker.seen.from_deck:
            add_position(found, self.view)
        return found

    def followed(self, seat, move, bint is_secret, list cards not None, bint is_complete):
        """After a move that brings these cards into sight. See `MoveEntry`, and then `checked`."""
        cdef InformationState after = self.copy()
        cdef bytearray shown = bytearray(
            [CARDS_BY_TEXT.get(card) or Card(card) for card in cards[:4 * DECK_SIZE]]
        )
        cdef int mover = seat_number(seat, any_common(&after.tracker.view).players)
        cdef int action = small_number(move) if type(move) is int else -1
        if not 0 <= action < len(self.setup.moves):
            action = self.setup.move_type(move)
            self.setup.table.parts_of(action)
        cdef MoveEntry entry = MoveEntry(mover, action, is_secret, is_complete, len(shown), shown)
        cdef AnyGame position
        cdef Events events
        if is_closed(self.tracker.endings):
            self.view._refuse_if_closed()
        cdef Following outcome = follow_move(&after.tracker, &entry, &position, &events)
        if outcome == ILLEGAL:
            make_game(self.setup, &position).push(self.setup.moves[entry.action], mover)
        if outcome != FOLLOWED:
            raise PositionError(phrase_in(&events.sink))
        return after.filled(&events)

    def ended(self, GameCore game not None):
        """After those of a game's endings that it does not have yet."""
        cdef AnyGame position
        cdef Endings endings
        cdef InformationState state = self
        cdef Events events
        cdef int way
        read_state(game, &position, &endings)
        for way in range(ENDINGS):
            if endings.by[way] and not state.tracker.endings.by[way]:
                state = state.copy()
                observe_ending(&state.tracker, way, endings.by[way] - 1, &events)
                state.filled(&events)
        return state

    def checked(self):
        """Itself, if some deal fits all that it has seen."""
        cdef Sink sink
        self.check()
        cdef Fitting fit = check_tracker(&self.tracker, &sink)
        if fit == NO_DEAL:
            raise PositionError(phrase_in(&sink))
        check_fit(fit)
        return self

    def holding(self, seat, cards):
        """A game that could be the real one, in which a seat holds these cards if it can."""
        cdef AnyGame position
        self.check()
        cdef int holder = seat_number(seat, any_common(&self.tracker.view).players)
        determinize_holding(&position, &self.tracker, holder, mask_of(cards))
        return make_game(self.setup, &position)

    def source(self):
        """What a search samples from."""
        cdef Belief belief
        self.check()
        if open_belief(&belief, &self.tracker.view, self.tracker.unseen, &self.tracker.seen):
            return BeliefCore(self)
        return self.view

    cdef GameCore sample(self, Rng* rng):
        cdef Tracker* own = &self.tracker
        cdef GameCore game = make_game(self.setup, &own.view)
        check_fit(sample_once(&own.view, own.unseen, &own.seen, &game.position, rng))
        game.closed, game.endings = is_closed(own.endings), own.endings
        return self.informed(game)

    cdef GameCore retraced(self, Rng* rng):
        cdef SeenMove* moves = <SeenMove*>allocate(self.moves * sizeof(SeenMove) + 1)
        cdef InformationState first = self
        cdef Tracker* link
        cdef AnyGame start
        try:
            while first.before is not None:
                link = &first.tracker
                if link.mover != NOBODY:
                    moves[first.moves - 1] = SeenMove(link.action, 0, link.mover, link.is_secret)
                first = first.before
            check_fit(retrace(
                &start, &self.setup.blank, &first.tracker, &self.tracker, moves, self.moves, rng
            ))
            game = make_game(self.setup, &start)
            game.dealt, game.appointed = first.tracker.seen.from_deck, first.tracker.seen.appointed
            for move in moves[:self.moves]:
                GameCore.push(game, move.made, move.seat)
        finally:
            PyMem_Free(moves)
        game.closed, game.endings = is_closed(self.tracker.endings), self.tracker.endings
        return game


def state_of_deal(
    RulesCore rules not None, seat, hand, centre, bottom, dealer, leader, bint appointed, lowest
):
    cdef AnyGame blank
    cdef Events events
    rules.copy_blank(&blank)
    find_classes(rules)
    cdef int players = any_common(&blank).players
    cdef bytes held = bytes(parse_cards(hand)), turned = bytes(parse_cards(centre))
    cdef VisibleDeal sights = VisibleDeal(
        seat_or_nobody(seat, players), seat_or_nobody(dealer, players, "dealer"),
        seat_or_nobody(leader, players, "leader"), appointed,
        NO_CARD if bottom is None else Card(bottom), NO_CARD if lowest is None else Card(lowest),
        len(held), held, len(turned), turned,
    )
    cdef InformationState state = InformationState.__new__(InformationState)
    state.setup = rules
    is_well_read(observe_sights(&state.tracker, &blank, &sights, &events), &events.sink)
    return state.filled(&events)


def state_of_view(ViewCore view not None):
    cdef AnyGame position
    cdef Events events
    cdef Cards unseen = view.snapshot(&position)
    cdef InformationState state = InformationState.__new__(InformationState)
    state.setup = view.setup
    observe_start(&state.tracker, &position, view.viewer, unseen, False, False, &events)
    return state.filled(&events).ended(game_from(view))


cdef InformationState state_of(GameCore game, int seat):
    """The caller holds the game's lock, and nothing here runs Python code."""
    cdef History history = history_of(game)
    cdef SeatCache* cache = cache_of(game, seat)
    cdef InformationState state
    cdef const Step* step
    cdef Events events
    if cache.state == NULL:
        state = InformationState.__new__(InformationState)
        state.setup = game.setup
        observe_start(
            &state.tracker, position_after(&history, 0), seat, 0, game.dealt, game.appointed,
            &events,
        )
        state.filled(&events)
    else:
        state = <InformationState>cache.state
    while state.moves < game.step_count:
        step, state = &game.steps[state.moves], state.copy()
        observe_move(
            &state.tracker, &step.before, step.seat, step.action,
            position_after(&history, state.moves + 1), &events,
        )
        state.filled(&events)
    keep_state(cache, state)
    return state


cdef TrackerCore tracker_of(GameCore game, int seat):
    cdef InformationState state
    cdef bint closed
    if not tracker_types:
        from kozyr._tracking.tracker import Tracker as tracker_type
        tracker_types.append(tracker_type)
    cdef TrackerCore tracker = <TrackerCore>new_instance(TrackerCore, tracker_types[0], ())
    with cython.critical_section(game):
        state, closed = state_of(game, seat), game.closed
    tracker.state = state.ended(game) if rarely(closed) else state
    return tracker


@cython.auto_pickle(False)
cdef class TrackerCore:
    cdef InformationState state

    cdef InformationState present(self):
        with cython.critical_section(self):
            if self.state is not None:
                return self.state
        raise KozyrError(f"this {type(self).__name__} was never initialised")

    def _begin(self, InformationState state not None):
        state.check()
        with cython.critical_section(self):
            if self.state is None:
                self.state = state
                return self
        raise KozyrError(f"a {type(self).__name__} is initialised once: make a new one")

    @property
    def _state(self):
        return self.present()

    @_state.setter
    def _state(self, InformationState state not None):
        state.check()
        with cython.critical_section(self):
            self.state = state

    @property
    def view(self):
        """The seat's view of the game as it stands."""
        return self.present().view

    def sample(self, seed=None, *, history=False):
        """A game drawn uniformly from the deals that fit all that the seat has seen.

        A `seed` makes it repeatable. With `history` it has a deck and all the moves, so the seat's
        events are the real ones. That is much slower.
        """
        cdef Rng rng = rng_for(seed)
        return self.present().retraced(&rng) if history else self.present().sample(&rng)
