# A game: a position with every card in its true place, and the moves that led to it.
#
# Arguments are converted first, since that can run any Python code. The position is then
# checked and changed in one stretch that runs none.

cimport cython
from cpython.dict cimport PyDict_Size, PyDict_Update
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.type cimport PyType_IsSubtype
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy

from kozyr.base.bits cimport rarely
from kozyr.base.cards cimport Cards
from kozyr.base.endings cimport CONCEDED, ENDINGS, FINISHED, RESIGNED
from kozyr.base.io.sink cimport Sink
from kozyr.base.rng cimport absorb
from kozyr.base.seats cimport NOBODY
from kozyr.base.stock cimport Stock
from kozyr.base.verdicts cimport GAME_OVER, LEGAL, Refusal
from kozyr.dispatch.any_game cimport (
    NO_GAME, AnyGame, any_common, any_conceal, any_concede, any_copy, any_deal, any_play,
    any_position_key, any_refusal, any_tidy,
)
from kozyr.dispatch.rules cimport legal_moves
from kozyr.observation.facts cimport tell_details
from kozyr.observation.history cimport Step

from kozyr._base.arguments import number_in
from kozyr._base.attributes import restore_attributes


cdef extern from *:
    """
    #define kozyr_new(base, cls, a) ((PyTypeObject*)(base))->tp_new((PyTypeObject*)(cls), a, 0)
    #define kozyr_rebind(cls, method) \\
        PyDescr_NewMethod((PyTypeObject*)(cls), ((PyMethodDescrObject*)(method))->d_method)
    """
    # An empty instance of a subclass of `base`, made without running any of its code.
    object new_instance "kozyr_new" (object base, object cls, tuple no_arguments)
    object rebind "kozyr_rebind" (object cls, object method)


def register_game(rules_type, type game_type not None, type view_type not None):
    """Say which classes play under a rules class, and give them their own hot methods.

    The interpreter takes its quick path for a C method only on the very class that owns it.
    """
    if not PyType_IsSubtype(game_type, GameCore):
        raise TypeError("a game class is needed")
    rules_type._game_type, rules_type._view_type = game_type, view_type
    for name in ("legal_moves", "push", "pop", "copy", "is_over", "view", "tracker"):
        method = getattr(GameCore, name)
        if type(method) is type(list.append):
            setattr(game_type, name, rebind(game_type, method))


cdef int find_classes(RulesCore rules) except -1:
    with cython.critical_section(rules):
        if rules.view_type is not None:
            return 0
    cdef type game_type = <type?>rules._game_type, view_type = <type?>rules._view_type
    if not (PyType_IsSubtype(game_type, GameCore) and PyType_IsSubtype(view_type, ViewCore)):
        raise TypeError("these rules have no game class")
    with cython.critical_section(rules):
        if rules.view_type is None:
            rules.game_type, rules.view_type = game_type, view_type
    return 0


cdef int fill_empty(GameCore game, RulesCore rules, AnyGame* position, bint dealt) except -1:
    """The caller holds the game's lock."""
    if game.position.kind != NO_GAME:
        raise KozyrError("a game is dealt once: make a new one")
    game.setup = rules
    game.dealt = dealt
    any_copy(&game.position, position)
    return 0


cdef int start_from(GameCore game, RulesCore rules, AnyGame* position, bint dealt) except -1:
    find_classes(rules)
    with cython.critical_section(game):
        return fill_empty(game, rules, position, dealt)


cdef int reserve(GameCore game, Py_ssize_t steps) except -1:
    cdef Step* block = <Step*>PyMem_Realloc(game.steps, steps * sizeof(Step))
    if block == NULL:
        raise MemoryError("no room for the game's history")
    game.steps = block
    game.capacity = steps
    return 0


cdef inline Py_ssize_t larger_capacity(Py_ssize_t capacity) noexcept:
    """One step for a copy that tries a move, and few reallocations for a whole game."""
    return 1 if not capacity else 8 * capacity if capacity < 64 else 2 * capacity


cdef inline int action_of(GameCore game, move) except? -1:
    if type(move) is not game.setup.move_type and type(move) is not int:
        exact = game.setup.table.by_text().get(move) if type(move) is str else None
        move = int(game.setup.move_type._coerce(move)) if exact is None else exact
    return small_number(move)


cdef list stock_list(const Stock* stock, int size):
    return [CARDS[stock.cards[index]] for index in range(size - 1, -1, -1)]


cdef int copy_tags(GameCore twin, GameCore game) except -1:
    with cython.critical_section(game):
        tags = game.tags
    if PyDict_Size(tags):
        twin.tags = new_instance(dict, type(tags), ())
        PyDict_Update(twin.tags, tags)
    return 0


cdef inline GameCore empty_twin(GameCore game):
    cdef GameCore twin = <GameCore>new_instance(GameCore, type(game), ())
    twin.setup = game.setup
    with cython.critical_section(game):
        twin.names = game.names
    return twin


cdef inline int copy_steps(GameCore copy, GameCore game, Py_ssize_t first) except -1:
    """The position, and the history from move `first` on. The caller holds the game's lock."""
    if first < game.step_count:
        reserve(copy, game.step_count - first)
        copy.step_count = copy.capacity
        memcpy(copy.steps, game.steps + first, copy.step_count * sizeof(Step))
        if not first:
            copy.counted_steps = game.counted_steps
            if rarely(game.caches != NULL):
                share_states(copy, game)
    copy.dealt, copy.appointed = game.dealt and not first, game.appointed
    copy.sampled_for, copy.sampled_hash = 0 if first else game.sampled_for, game.sampled_hash
    any_copy(&copy.position, &game.position)
    return 0


cdef GameCore copy_of(GameCore game, const AnyGame* position):
    cdef GameCore copy = empty_twin(game)
    any_copy(&copy.position, position)
    return copy


cdef int refuse_move(
    GameCore game, AnyGame* position, Refusal refusal, move, int action, int seat
) except -1:
    # `__index__` need not give the same number twice.
    asked = move if action < 0 or type(move) in (str, game.setup.move_type) else action
    raise copy_of(game, position)._refusal(refusal, asked, seat_or_none(seat))


cdef int refuse_undo(GameCore game) except -1:
    if game.closed:
        raise KozyrError(f"play was {min(game._endings)}, so no move can be undone")
    raise NothingToUndoError(phrase("position.no_undo"))


@cython.auto_pickle(False)
cdef class GameCore(State):
    def __dealloc__(self):
        PyMem_Free(self.steps)
        if rarely(self.caches != NULL):
            free_caches(self)

    def _deal(self, RulesCore rules not None, seed, deck, dealer, leader):
        cdef AnyGame position
        rules.copy_blank(&position)
        shared = any_common(&position)
        if dealer is not None:
            shared.dealer[0] = seat_number(dealer, shared.players, "dealer")
        cdef int first = seat_or_nobody(leader, shared.players, "leader")
        prepare_deck(&position, seed, deck)
        any_deal(&position, first)
        start_from(self, rules, &position, True)
        self.appointed = first != NOBODY

    def _adopt(self, GameCore other not None):
        """Take over another game's position and history, which unpickling has just read."""
        cdef GameCore spare = GameCore.copy(other, True)
        with cython.critical_section(self):
            fill_empty(self, spare.setup, &spare.position, spare.dealt)
            self.steps, spare.steps = spare.steps, self.steps
            self.step_count, self.capacity = spare.step_count, spare.capacity
            self.names, self.tags, self.appointed = spare.names, spare.tags, spare.appointed
            copy_endings(self, other)

    def _close(self, name, seat, GameCore seen not None):
        """Add one of `_endings`, and say so, unless the game has just moved on from `seen`.

        A closed game takes no move, and gives none back. What `copy` makes of it is open.
        """
        cdef int way = ENDING_NAMES.index(name)
        cdef int closer = 0 if way == FINISHED else seat_number(seat, common_of(self).players)
        cdef AnyGame expected, conceded
        seen.snapshot(&expected)
        if self.endings.by[RESIGNED] or self.endings.by[FINISHED]:
            self._refuse_if_closed()
        if way == CONCEDED:
            any_copy(&conceded, &expected)
            if seen.is_over():
                raise KozyrError("the deal is over, so nobody can concede it")
            if not any_concede(&conceded, closer):
                raise KozyrError(
                    f"seat {closer} cannot concede: that takes a game with one loser, "
                    "and a seat that is still in it"
                )
        with cython.critical_section(self):
            if memcmp(&self.position, &expected, sizeof(AnyGame)):
                return False
            self.closed, self.endings.by[way] = True, closer + 1
        return True

    @property
    def _names(self):
        with cython.critical_section(self):
            return self.names

    @_names.setter
    def _names(self, names):
        with cython.critical_section(self):
            self.names = names

    def _own_tags(self, tags, bint replace):
        """The game's dict of tags. It takes the one given if it has none yet, or to `replace`."""
        if not isinstance(tags, dict):
            raise TypeError("a dict is needed")
        with cython.critical_section(self):
            if replace or self.tags is None:
                self.tags = tags
            return self.tags

    def events(self, seat, since=0):
        """What has happened, as a `seat` saw it, from event number `since`. None is a spectator."""
        return events_of(self, seat, number_in(since, "since", 0, 2**63 - 1))

    def information_key(self, seat):
        """All that a `seat` has seen, in order, as a string.

        Under the same rules, two histories share it exactly when the seat cannot tell them apart.
        That is the perfect recall that CFR needs.
        """
        return information_key_of(self, seat_or_nobody(seat, common_of(self).players))

    def tracker(self, seat):
        """All that a `seat` has seen so far. It does not follow later moves, so ask again."""
        return tracker_of(self, seat_or_nobody(seat, common_of(self).players))

    def default_move(self, seat=None):
        """The move to make for a `seat` that runs out of time, or None if it need not move."""
        return default_move_of(self, seat_or_nobody(seat, common_of(self).players))

    def to_text(self):
        """The whole position on one line, hidden cards included. `from_text` reads it."""
        cdef AnyGame position
        self.snapshot(&position)
        return position_line(self.setup, &position)

    def _details(self, int seat, int action, int refusal):
        """Of a refusal, for a seat and a move of this game."""
        cdef AnyGame position
        cdef Sink sink
        self.snapshot(&position)
        self.setup.table.parts_of(action)
        seat = seat_number(seat, any_common(&position).players)
        tell_details(&position, seat, action, <Refusal>refusal, &sink)
        return dict_in(&sink, PHRASE_FORM)

    @property
    def _appointed(self):
        return self.appointed

    def information_hash(self, seat):
        """64 bits that stand for the `information_key` of a `seat`, and are far quicker to get.

        Two keys share a hash only by chance. It may change between releases, so do not store it.
        """
        cdef int viewer = seat_or_nobody(seat, common_of(self).players)
        with cython.critical_section(self):
            return with_endings(hashes_of(self, viewer)[self.step_count], self.endings)

    def hand(self, seat):
        """The cards that a `seat` holds."""
        cdef int number = seat_number(seat, common_of(self).players)
        cdef Cards cards
        with cython.critical_section(self):
            cards = any_common(&self.position).hands[number]
        return card_set(cards)

    @property
    def stock(self):
        """The cards still to be dealt or drawn, from the top down."""
        cdef AnyGame position
        self.snapshot(&position)
        shared = any_common(&position)
        return stock_list(shared.stock, shared.stock.size)

    @property
    def deck(self):
        """The deck as dealt, from the top down. None if the history does not start at a deal."""
        cdef AnyGame position
        check_ready(self)
        with cython.critical_section(self):
            any_copy(&position, &self.steps[0].before if self.step_count else &self.position)
        shared = any_common(&position)
        # Dealing leaves the stock's array as it is, so the first position has the whole deck.
        return stock_list(shared.stock, shared.deck_size) if self.dealt else None

    def legal_moves(self, seat=None):
        """The moves of a `seat`, by default the one on turn, in ascending order."""
        cdef int player = NOBODY if seat is None else seat_number(seat, common_of(self).players)
        return move_list(self, player)

    def push(self, move, seat=None):
        """Play a `move`, given as a `Move`, an action id or notation, for a `seat`.

        By default that is the seat on turn. An illegal move raises, and changes nothing.
        """
        check_ready(self)
        cdef int player = NOBODY if seat is None else seat_number(seat, common_of(self).players)
        cdef int action = action_of(self, move)
        cdef Refusal refusal
        cdef AnyGame refused
        cdef Step* step
        with cython.critical_section(self):
            player = mover(self, player)
            refusal = any_refusal(&self.position, player, action)
            if refusal == LEGAL and not self.closed:
                if self.step_count == self.capacity:
                    reserve(self, larger_capacity(self.capacity))
                step = &self.steps[self.step_count]
                any_copy(&step.before, &self.position)
                step.action = action
                step.seat = player
                self.step_count += 1
                any_play(&self.position, player, action)
                return
            refusal = GAME_OVER if self.closed else refusal
            any_copy(&refused, &self.position)
        refuse_move(self, &refused, refusal, move, action, player)

    def _check(self, move, seat):
        """The refusal's number, which is 0 for a legal move, and the seat that was checked."""
        cdef int player = seat_or_nobody(seat, common_of(self).players)
        cdef int action = action_of(self, move)
        cdef Refusal refusal
        with cython.critical_section(self):
            player = mover(self, player)
            refusal = GAME_OVER if self.closed else any_refusal(&self.position, player, action)
        return <int>refusal, seat_or_none(player)

    def pop(self):
        """Undo the last move, and return it."""
        cdef int action = -1
        with cython.critical_section(self):
            if self.step_count and not self.closed:
                self.step_count -= 1
                self.counted_steps = min(self.counted_steps, self.step_count)
                if rarely(self.caches != NULL):
                    forget_undone_moves(self)
                any_copy(&self.position, &self.steps[self.step_count].before)
                action = self.steps[self.step_count].action
        if action < 0:
            refuse_undo(self)
        return self.setup.moves[action]

    @property
    def history(self):
        """The moves made, as a list of `(seat, move)`."""
        # Building the list can run the collector, and so other code: read a private copy.
        cdef GameCore game = GameCore.copy(self, True)
        return [
            (game.steps[index].seat, game.setup.moves[game.steps[index].action])
            for index in range(game.step_count)
        ]

    def _before(self, Py_ssize_t index):
        """The position before a move of the history; after the last one, the present."""
        cdef AnyGame position
        self.snapshot(&position)
        with cython.critical_section(self):
            if 0 <= index < self.step_count:
                any_copy(&position, &self.steps[index].before)
        cdef GameCore game = copy_of(self, &position)
        game.dealt, game.appointed = self.dealt and index == 0, self.appointed
        return game

    def copy(self, history=False):
        """An independent game in the same position, with the moves so far if `history`."""
        cdef bint whole = history
        check_ready(self)
        cdef GameCore copy = empty_twin(self)
        with cython.critical_section(self):
            copy_steps(copy, self, 0 if whole else self.step_count)
        if rarely(self.tags is not None):
            copy_tags(copy, self)
        if rarely(type(self) is not self.setup.game_type):
            restore_attributes(copy, object.__getstate__(self))
        return copy

    def key(self):
        """A stable 64-bit key of all that decides further play and the score.

        It leaves out the ply, the stalemate counter and who knows what.
        """
        cdef AnyGame position
        self.snapshot(&position)
        return any_position_key(&position)

    def __eq__(self, other):
        cdef AnyGame mine, theirs
        if not isinstance(other, GameCore):
            return NotImplemented
        self.snapshot(&mine)
        (<GameCore>other).snapshot(&theirs)
        any_tidy(&mine)
        any_tidy(&theirs)
        return memcmp(&mine, &theirs, sizeof(AnyGame)) == 0 and self.setup == other.rules

    def view(self, seat):
        """What a `seat` may know now. None is a spectator."""
        cdef int viewer = seat_or_nobody(seat, common_of(self).players)
        cdef ViewCore view = <ViewCore>new_instance(ViewCore, self.setup.view_type, ())
        with cython.critical_section(self):
            any_copy(&view.position, &self.position)
            copy_endings(view, self)
        view.unseen_cards = any_conceal(&view.position, viewer)
        view.viewer = viewer
        view.setup = self.setup
        return view
