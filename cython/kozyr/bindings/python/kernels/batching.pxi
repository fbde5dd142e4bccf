# Features and batches, as Python calls. `Batch` takes a lock, and sets `busy`, around every use of
# a `Games` but `load_if_idle`.

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Free
from cpython.number cimport PyNumber_AsSsize_t
from libc.math cimport NAN
from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from kozyr.base.ai.arrays cimport Array, read_integer, write_real
from kozyr.base.ai.features cimport put
from kozyr.base.cards cimport Cards
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.bindings.twins.any_batch cimport (
    any_check_actions, any_count_children, any_expand_slots, any_form_opinion, any_settle_slot,
    any_work_on_slots,
)
from kozyr.bindings.twins.any_features cimport any_encode
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_turn
from kozyr.dispatch.game cimport Common
from kozyr.learning.batch cimport Block, ChooseMove, Outputs, Slot
from kozyr.learning.opinions cimport Opinion
from kozyr.learning.packing cimport pack_slots, packed_count, packed_size, unpack_slots
from kozyr.learning.workbench cimport DEAL, FILL, FINISH, Task, Work

from kozyr._base.errors import RulesError


def encode_view(ViewCore view not None, out):
    cdef AnyGame position
    cdef Cards unseen = view.snapshot(&position)
    cdef int size = view.setup.feature_count
    cdef Buffer buffer = borrow(out, "out", FEATURES, (size,), True)
    if out is not None:
        any_encode(&position, view.viewer, unseen, &buffer.array, 0)
    return size


cdef struct Loaded:
    AnyGame position
    uint64_t hashes[MAX_SEATS]


@cython.final
@cython.internal
@cython.auto_pickle(False)
cdef class Order:
    """One call's task, and all that it points into."""

    cdef Games games
    cdef Task task
    cdef Buffer actions
    cdef list held


@cython.final
@cython.auto_pickle(False)
cdef class Games:
    cdef RulesCore rules
    cdef Block block
    cdef AnyGame blank
    cdef size_t stride
    cdef int features
    cdef bint in_use
    cdef object rivals
    cdef size_t hash_bytes  # Of a slot.

    def __cinit__(
        self, RulesCore rules not None, int size, uint64_t seed, bint auto_reset, seat,
        rivals, bint hashes, bint dealt=True,
    ):
        """`rivals` are `Rivals`, or else say whether they are greedy."""
        rules.copy_blank(&self.blank)
        if size < 1 or <size_t>size > <size_t>-1 >> 10:
            raise MemoryError(f"no room for {size} games")
        if seat is not None and not 0 <= seat < any_common(&self.blank).players:
            raise ValueError("no such seat")
        self.stride = any_common(&self.blank).size
        self.rules, self.features = rules, rules.feature_count
        self.block = Block(
            NULL, NULL, size, seed, auto_reset, NOBODY if seat is None else seat, rivals is True,
            <ChooseMove>NULL, NULL, NULL,
        )
        self.rivals, self.hash_bytes = rivals, hashes * any_common(&self.blank).players * 8
        if isinstance(rivals, Rivals):
            self.block.choose, self.block.chooser = rivals_move, &(<Rivals>rivals).settings
        if hashes:
            self.block.hashes = <uint64_t*>allocate(size * self.hash_bytes)
        self.block.games = allocate(size * self.stride)
        self.block.slots = <Slot*>allocate(size * sizeof(Slot))
        memset(self.block.slots, 0, size * sizeof(Slot))
        if dealt:  # Otherwise the caller fills it.
            self.run(self.order(DEAL), [(0, size)])

    def __dealloc__(self):
        PyMem_Free(self.block.games)
        PyMem_Free(self.block.slots)
        PyMem_Free(self.block.hashes)

    @property
    def nbytes(self):
        return self.block.size * (self.stride + sizeof(Slot) + self.hash_bytes)

    @property
    def busy(self):
        return self.in_use

    @busy.setter
    def busy(self, bint busy):
        with cython.critical_section(self):
            self.in_use = busy

    def assign(self, Games other not None):
        """Take on every slot of a twin."""
        self.check_rules(other.rules)
        if other is self or other.block.size != self.block.size or other.nbytes != self.nbytes:
            raise ValueError("not a twin")
        memcpy(self.block.games, other.block.games, self.block.size * self.stride)
        memcpy(self.block.slots, other.block.slots, self.block.size * sizeof(Slot))
        if self.hash_bytes:
            memcpy(self.block.hashes, other.block.hashes, self.block.size * self.hash_bytes)

    cdef Games empty_twin(self, size):
        cdef Block* own = &self.block
        settings = (
            own.seed, own.auto_reset, seat_or_none(own.seat), self.rivals, self.hash_bytes != 0
        )
        return Games(self.rules, size, *settings, False)

    def copy(self):
        twin = self.empty_twin(self.block.size)
        twin.assign(self)
        return twin

    def reseed(self, uint64_t seed):
        self.block.seed = seed
        for index in range(self.block.size):
            self.block.slots[index].deals = 0

    def order(
        self, int work, *, actions=None, masks=None, observations=None, turns=None, returns=None,
        done=None, hashes=None, seats=None, where=None, seed=None, source=None, known=None,
        rollouts="random",
    ):
        """Check and hold the arguments of one call. This can run any Python code. `known` has the
        information hashes that go with the source, by seat."""
        cdef Order order = Order.__new__(Order)
        cdef Common shared = any_common(&self.blank)
        size = self.block.size
        order.actions = borrow(actions, "actions", INTEGERS, (size,), False)
        written = (
            borrow(masks, "masks", FLAGS, (size, shared.action_count), True),
            borrow(observations, "observations", FEATURES, (size, self.features), True),
            borrow(turns, "turns", SIGNED, (size,), True),
            borrow(returns, "returns", REALS, (size, shared.players), True),
            borrow(done, "done", FLAGS, (size,), True),
            borrow(hashes, "hashes", MASKS, (size,), True),
        )
        if hashes is not None and not self.hash_bytes:
            raise KozyrError("this batch keeps no hashes: make it with hashes=True")
        for seat, digest in (known or {}).items():
            order.task.informed |= 1 << seat_number(seat, shared.players)
            order.task.hashes[seat_number(seat, shared.players)] = digest
        cdef Buffer observers = borrow(seats, "seats", INTEGERS, (size,), False)
        cdef Buffer chosen = borrow(where, "where", FLAGS, (size,), False)
        check_apart((*written, observers))
        check_indexes(observers, size, -1, shared.players)
        order.task.out = Outputs(
            array_of(written[0]), array_of(written[1]), array_of(written[2]), array_of(written[3]),
            array_of(written[4]), array_of(written[5]), observers.array, self.features,
        )
        if work == FILL:
            self.check_rules(read_source(source, &order.task.source).setup)
        elif work == FINISH:
            order.task.rollout = read_rollouts(rollouts, &self.blank)
            order.task.rollout.player.slips = 0
        order.task.work = <Work>work
        order.task.seeded, order.task.seed = seed is not None, seed or 0
        order.task.chosen = <const uint8_t*>chosen.array.data
        order.games, order.held = self, [written, observers, chosen, source, rollouts]
        return order

    cdef int check_rules(self, RulesCore rules) except -1:
        if rules is not self.rules and not same_rules(rules, self.rules):
            raise RulesError(f"this batch plays '{self.rules}', not '{rules}'")
        return 0

    cdef int check_origin(self, Games origin) except -1:
        if self.hash_bytes and not origin.hash_bytes:
            raise KozyrError(
                "a batch that keeps hashes takes positions only from another that does"
            )
        return self.check_rules(origin.rules)

    cdef Order own(self, order):
        if not isinstance(order, Order) or (<Order>order).games is not self:
            raise ValueError("that order is not this batch's")
        return <Order>order

    def check(self, order):
        """None if every action is legal, else the first bad slot and its action."""
        cdef const Array* array = &self.own(order).actions.array
        cdef Py_ssize_t slot
        cdef int64_t action = 0
        if array.data == NULL:
            raise TypeError("actions must be an array, such as NumPy's, not None")
        with nogil:
            slot = any_check_actions(&self.blank, &self.block, array, &action)
        return None if slot < 0 else (slot, action)

    def run(self, order, parts):
        """Carry out an order. A step must follow a `check` that passed.

        It pops ranges of slots off the list `parts`, which threads may share, until none is
        left. No signal handler can run between taking a range and finishing it.
        """
        cdef Order own = self.own(order)
        cdef Task* task = &own.task
        cdef Py_ssize_t first, end
        take = parts.pop  # Cython's own `pop` takes no lock.
        while parts:
            try:
                first, end = take()
            except IndexError:
                break
            if not 0 <= first <= end <= self.block.size:
                raise ValueError("no such slots")
            with nogil:
                any_work_on_slots(&self.blank, &self.block, task, first, end)
            if task.failed:
                parts.clear()
                raise sampler_failed() if task.work == FILL else policy_failed()
        if isinstance(self.rivals, Rivals) and (<Rivals>self.rivals).settings.out_of_memory:
            (<Rivals>self.rivals).settings.out_of_memory = False
            raise MemoryError("the expert had no memory for a search, and played its first move")

    def evaluate(self, NetworkCore network not None, returns, moves, int threads):
        cdef Common shared = any_common(&self.blank)
        size = self.block.size
        cdef Buffer seats = borrow(returns, "returns", REALS, (size, shared.players), True)
        cdef Buffer each = borrow(moves, "moves", REALS, (size, shared.action_count), True)
        check_apart((seats, each))
        share(
            lambda part, _: self.evaluate_part(
                network, seats, each, size * part // threads, size * (part + 1) // threads
            ),
            range(threads), threads,
        )

    cdef evaluate_part(
        self, NetworkCore network, Buffer returns, Buffer moves, Py_ssize_t first, Py_ssize_t end
    ):
        cdef Common shared = any_common(&self.blank)
        cdef AnyGame game = self.blank
        cdef Opinion opinion
        cdef Py_ssize_t slot, index, width = shared.action_count * (moves.array.data != NULL)
        with nogil:
            for slot in range(first, end):
                memcpy(&game.of, <char*>self.block.games + slot * self.stride, self.stride)
                any_form_opinion(&game, any_turn(&game), &network.network, &opinion)
                for index in range(shared.players * (returns.array.data != NULL)):
                    write_real(
                        &returns.array, slot * shared.players + index, opinion.returns[index]
                    )
                for index in range(width):
                    write_real(&moves.array, slot * width + index, NAN)
                for index in range(opinion.move_count if width else 0):
                    write_real(
                        &moves.array, slot * width + opinion.moves[index], opinion.values[index]
                    )

    cdef char* at(self, Py_ssize_t slot) except NULL:
        if not 0 <= slot < self.block.size:
            raise ValueError("no such slot")
        return <char*>self.block.games + slot * self.stride

    def copy_into(self, GameCore game not None, Py_ssize_t slot):
        """Overwrite the position of a game that has just been dealt under the same rules."""
        self.check_rules(game.setup)
        if game.step_count:
            raise ValueError("not a fresh game")
        memcpy(&game.position.of, self.at(slot), self.stride)
        game.dealt = False

    cdef int read_game(self, given, Loaded* loaded) except -1:
        if not isinstance(given, GameCore):
            raise TypeError(f"a slot takes a game, not {type(given).__name__}: fill samples a view")
        cdef GameCore game = <GameCore>given
        cdef int seat
        game.snapshot(&loaded.position)
        for seat in range(any_common(&loaded.position).players if self.hash_bytes else 0):
            loaded.hashes[seat] = game.information_hash(seat)
        if game.closed:
            given._refuse_if_closed()
        return self.check_rules(game.setup)

    cdef int put(self, Py_ssize_t slot, const void* position, const void* hashes) except -1:
        memcpy(self.at(slot), position, self.stride)
        if self.hash_bytes:
            memcpy(<char*>self.block.hashes + slot * self.hash_bytes, hashes, self.hash_bytes)
        any_settle_slot(&self.blank, &self.block, slot)
        return 0

    def copy_from(self, given, Py_ssize_t slot):
        cdef Loaded loaded
        self.read_game(given, &loaded)
        self.put(slot, &loaded.position.of, loaded.hashes)

    cdef bint load_if_idle(self, given, slot) except -1:
        """`copy_from` without the lock, which costs more than the copy. False if not done."""
        cdef Loaded loaded
        if isinstance(slot, bool) or self.block.choose != NULL:
            return False
        cdef Py_ssize_t index
        try:
            index = PyNumber_AsSsize_t(slot, OverflowError)
        except (OverflowError, TypeError):
            return False
        self.read_game(given, &loaded)
        with cython.critical_section(self):
            if self.in_use or not 0 <= index < self.block.size:
                return False
            self.put(index, &loaded.position.of, loaded.hashes)
        return True

    def copy_slots(self, Games origin not None, sources, targets, Py_ssize_t number):
        """All are read before any is written."""
        self.check_origin(origin)
        cdef Buffer reads = borrow(sources, "sources", INTEGERS, (number,), False)
        cdef Buffer writes = borrow(targets, "targets", INTEGERS, (number,), False)
        cdef Py_ssize_t index, slot
        if <size_t>number > <size_t>-1 >> 10:
            raise MemoryError(f"no room for {number} games")
        if sources is None or targets is None:
            raise TypeError("sources and targets must be arrays, such as NumPy's, not None")
        check_indexes(reads, number, 0, origin.block.size)
        check_indexes(writes, number, 0, self.block.size)
        cdef size_t whole = self.stride + self.hash_bytes
        cdef char* copies = <char*>allocate(number * whole)
        cdef char* copy
        try:
            for index in range(number):
                slot, copy = read_integer(&reads.array, index), copies + index * whole
                memcpy(copy, origin.at(slot), self.stride)
                if self.hash_bytes:
                    memcpy(
                        copy + self.stride, <char*>origin.block.hashes + slot * self.hash_bytes,
                        self.hash_bytes,
                    )
            for index in range(number):
                copy = copies + index * whole
                self.put(read_integer(&writes.array, index), copy, copy + self.stride)
        finally:
            PyMem_Free(copies)

    def expand(self, Games into not None, where, parents, actions):
        into.check_origin(self)
        cdef Buffer flags = borrow(where, "where", FLAGS, (self.block.size,), False)
        cdef Buffer origins = borrow(parents, "parents", INDEXES, (into.block.size,), True)
        cdef Buffer moves = borrow(actions, "actions", INDEXES, (into.block.size,), True)
        cdef const uint8_t* chosen = <const uint8_t*>flags.array.data
        check_apart((origins, moves, flags))
        cdef int64_t children = any_count_children(&self.blank, &self.block, chosen)
        if children > into.block.size:
            raise KozyrError(f"{children} children do not fit a batch of {into.block.size}")
        with nogil:
            children = any_expand_slots(
                &self.blank, &self.block, chosen, &into.block, &origins.array, &moves.array
            )
        return children

    def packed(self):
        cdef bytes data = PyBytes_FromStringAndSize(NULL, packed_size(&self.blank, &self.block))
        pack_slots(&self.blank, &self.block, data)
        return data

    def unpacked(self, bytes data not None):
        """Games with these settings. None if the data is damaged, or was packed under others."""
        cdef Games games = self.empty_twin(max(packed_count(&self.blank, len(data)), 1))
        return games if unpack_slots(&self.blank, &games.block, data, len(data)) else None

    @property
    def hashes(self):
        """As bytes, for a pickle."""
        if not self.hash_bytes:
            return b""
        return (<char*>self.block.hashes)[:self.block.size * self.hash_bytes]

    @hashes.setter
    def hashes(self, bytes data not None):
        if <size_t>len(data) != self.block.size * self.hash_bytes:
            raise PositionError("a pickled Batch has the wrong number of hashes")
        if data:
            memcpy(self.block.hashes, <const char*>data, len(data))

    def restore_slot(self, Py_ssize_t slot, uint64_t deals, uint32_t loads, list gains):
        """`gains`, by side, are those of the game before an automatic reset, or None."""
        self.at(slot)
        cdef Slot* own = &self.block.slots[slot]
        own.deals, own.loads = deals, loads
        if gains is not None:
            own.gains, own.done = (gains + [0] * MAX_SEATS)[:MAX_SEATS], True

    @property
    def size(self):
        return self.block.size

    @property
    def seed(self):
        return self.block.seed


@cython.auto_pickle(False)
cdef class BatchCore:
    """The one method of `Batch` that is called for each slot."""

    cdef Games games

    @property
    def _games(self):
        if self.games is None:
            raise KozyrError(f"this {type(self).__name__} was never initialised")
        return self.games

    @_games.setter
    def _games(self, Games games not None):
        self.games = games

    def __setitem__(self, slot, game):
        cdef Games games = self.games if self.games is not None else self._games
        if not games.load_if_idle(game, slot):
            self._load(slot, game)
