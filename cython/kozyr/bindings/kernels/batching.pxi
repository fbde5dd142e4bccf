# Features and batches, as Python calls. `Batch` takes a lock around every use of a `Games`.

cimport cython
from cpython.mem cimport PyMem_Free
from libc.stdint cimport int64_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from kozyr._native cimport GameCore, RulesCore, ViewCore, allocate
from kozyr.base.arrays cimport Array
from kozyr.base.cards cimport Cards
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.any_game cimport AnyGame, any_common
from kozyr.search.any_batch cimport any_check_actions, any_work_on_slots
from kozyr.search.any_features cimport any_encode
from kozyr.search.batch cimport DEAL, Block, Outputs, Slot, Work


def encode_view(ViewCore view not None, out):
    cdef AnyGame position
    cdef Cards unseen = view.snapshot(&position)
    cdef int size = view.setup.feature_count
    cdef Buffer buffer = borrow(out, "out", FLOATS, (size,), True)
    if out is not None:
        any_encode(&position, view.viewer, unseen, <float*>buffer.array.data)
    return size


@cython.final
@cython.internal
@cython.auto_pickle(False)
cdef class Buffers:
    cdef object borrower
    cdef Buffer actions, masks, observations, turns, returns, done, where


@cython.final
@cython.auto_pickle(False)
cdef class Games:
    cdef Block block
    cdef AnyGame blank
    cdef size_t stride
    cdef int features

    def __cinit__(
        self, RulesCore rules not None, int size, uint64_t seed, bint auto_reset, seat,
        bint greedy_rivals,
    ):
        rules.copy_blank(&self.blank)
        if size < 1 or <size_t>size > <size_t>-1 >> 10:
            raise MemoryError(f"no room for {size} games")
        if seat is not None and not 0 <= seat < any_common(&self.blank).players:
            raise ValueError("no such seat")
        self.stride = any_common(&self.blank).size
        self.features = rules.feature_count
        self.block = Block(
            NULL, NULL, size, seed, auto_reset, NOBODY if seat is None else seat, greedy_rivals
        )
        self.block.games = allocate(size * self.stride)
        self.block.slots = <Slot*>allocate(size * sizeof(Slot))
        memset(self.block.slots, 0, size * sizeof(Slot))
        self.run(DEAL, self.lend(None, None, None, None, None, None, None), [(0, size)])

    def __dealloc__(self):
        PyMem_Free(self.block.games)
        PyMem_Free(self.block.slots)

    @property
    def nbytes(self):
        return self.block.size * (self.stride + sizeof(Slot))

    def reseed(self, uint64_t seed):
        self.block.seed = seed
        for index in range(self.block.size):
            self.block.slots[index].deals = 0

    def lend(self, actions, masks, observations, turns, returns, done, where):
        """Check and hold the arrays of one call. This can run any Python code."""
        cdef Buffers buffers = Buffers.__new__(Buffers)
        size = self.block.size
        shared = any_common(&self.blank)
        buffers.actions = borrow(actions, "actions", INTEGERS, (size,), False)
        buffers.masks = borrow(masks, "masks", FLAGS, (size, shared.action_count), True)
        buffers.observations = borrow(
            observations, "observations", FLOATS, (size, self.features), True
        )
        buffers.turns = borrow(turns, "turns", SIGNED, (size,), True)
        buffers.returns = borrow(returns, "returns", REALS, (size, shared.players), True)
        buffers.done = borrow(done, "done", FLAGS, (size,), True)
        buffers.where = borrow(where, "where", FLAGS, (size,), False)
        check_apart(
            (buffers.masks, buffers.observations, buffers.turns, buffers.returns, buffers.done)
        )
        buffers.borrower = self
        return buffers

    cdef Buffers own(self, buffers):
        if not isinstance(buffers, Buffers) or (<Buffers>buffers).borrower is not self:
            raise ValueError("these arrays were not lent to this batch")
        return <Buffers>buffers

    def check(self, lent):
        """None if every action is legal, else the first bad slot and its action."""
        cdef Buffers buffers = self.own(lent)
        cdef const Array* array = &buffers.actions.array
        cdef Py_ssize_t slot
        cdef int64_t action = 0
        if array.data == NULL:
            raise TypeError("actions must be an array, such as NumPy's, not None")
        with nogil:
            slot = any_check_actions(&self.blank, &self.block, array, &action)
        return None if slot < 0 else (slot, action)

    def run(self, int work, lent, parts):
        """Look at, step or deal slots. A step must follow a `check` that passed.

        It pops ranges of slots off the list `parts`, which threads may share, until none is
        left. No signal handler can run between taking a range and finishing it.
        """
        cdef Buffers buffers = self.own(lent)
        cdef Outputs out = Outputs(
            buffers.masks.array, buffers.observations.array, buffers.turns.array,
            buffers.returns.array, buffers.done.array, self.features,
        )
        cdef const uint8_t* chosen = <const uint8_t*>buffers.where.array.data
        cdef Py_ssize_t first, end
        take = parts.pop  # Cython's own `pop` takes no lock.
        while parts:
            try:
                first, end = take()
            except IndexError:
                return
            if not 0 <= first <= end <= self.block.size:
                raise ValueError("no such slots")
            with nogil:
                any_work_on_slots(&self.blank, &self.block, <Work>work, first, end, chosen, &out)

    def copy_into(self, GameCore game not None, Py_ssize_t slot):
        """Overwrite the position of a game that has just been dealt under the same rules."""
        if not 0 <= slot < self.block.size:
            raise ValueError("no such slot")
        if game.position.kind != self.blank.kind or game.step_count:
            raise ValueError("not a fresh game of the batch's kind")
        memcpy(&game.position.of, <char*>self.block.games + slot * self.stride, self.stride)
        game.dealt = False

    def copy_from(self, GameCore game not None, Py_ssize_t slot):
        """Overwrite a slot that has just been dealt with an unfinished game under its rules."""
        if not 0 <= slot < self.block.size:
            raise ValueError("no such slot")
        if game.position.kind != self.blank.kind or game.setup.feature_count != self.features:
            raise ValueError("not a game of the batch's kind")
        if any_common(&game.position).action_count != any_common(&self.blank).action_count:
            raise ValueError("not a game with the batch's actions")
        memcpy(<char*>self.block.games + slot * self.stride, &game.position.of, self.stride)
