# Features and batches, as Python calls. `Batch` takes a lock around every use of a `Games`.

cimport cython
from cpython.mem cimport PyMem_Free
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from kozyr._native cimport GameCore, RulesCore, ViewCore, allocate
from kozyr.core.any_game cimport DURAK, PISTI, AnyGame, OneOfThree, common
from kozyr.core.cards cimport Cards
from kozyr.core.dost_kazigi cimport DostKazigi
from kozyr.core.durak cimport Durak
from kozyr.core.game cimport Position
from kozyr.core.pisti cimport Pisti
from kozyr.core.seats cimport NOBODY
from kozyr.search.batch cimport (
    Block, Column, Outputs, Slot, check_actions, deal_slot, step_slot, write_slot,
)
from kozyr.search.features cimport MAX_FEATURES, encode


cdef int encode_any(AnyGame* game, int seat, Cards unseen, float* out) noexcept nogil:
    if game.kind == PISTI:
        return encode(&game.of.pisti, seat, unseen, out)
    if game.kind == DURAK:
        return encode(&game.of.durak, seat, unseen, out)
    return encode(&game.of.dost, seat, unseen, out)


def encode_view(ViewCore view not None, out):
    cdef AnyGame position
    cdef float features[MAX_FEATURES]
    cdef Cards unseen = view.snapshot(&position)
    cdef int size = encode_any(&position, view.viewer, unseen, features)
    cdef Loan loan = borrow(out, "out", FLOATS, (size,), True)
    if out is not None:
        memcpy(loan.column.data, features, size * sizeof(float))
    return size


cdef enum Work:
    LOOK
    STEP
    DEAL


cdef void work_on(
    const Position* blank, Block* block, Work work, Py_ssize_t first, Py_ssize_t end,
    const uint8_t* chosen, const Outputs* out,
) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(first, end):
        if work == STEP:
            step_slot(blank, block, index)
        elif work == DEAL and (chosen == NULL or chosen[index]):
            deal_slot(blank, block, index)
            block.slots[index].done = False
        write_slot(<const Position*>block.games + index, block, index, out)


@cython.final
@cython.internal
@cython.auto_pickle(False)
cdef class Loans:
    cdef object borrower
    cdef Loan actions, masks, observations, turns, returns, done, where


@cython.final
@cython.auto_pickle(False)
cdef class Games:
    cdef Block block
    cdef AnyGame blank
    cdef Py_ssize_t size
    cdef size_t stride
    cdef int features

    def __cinit__(
        self, RulesCore rules not None, int size, uint64_t seed, bint auto_reset, seat,
        bint greedy_rivals,
    ):
        cdef float features[MAX_FEATURES]
        rules.copy_blank(&self.blank)
        if size < 1 or <size_t>size > <size_t>-1 >> 10:
            raise MemoryError(f"no room for {size} games")
        if seat is not None and not 0 <= seat < common(&self.blank).players:
            raise ValueError("no such seat")
        self.size = size
        self.stride = (
            sizeof(Pisti) if self.blank.kind == PISTI
            else sizeof(Durak) if self.blank.kind == DURAK else sizeof(DostKazigi)
        )
        self.features = encode_any(&self.blank, 0, 0, features)
        self.block = Block(
            NULL, NULL, seed, auto_reset, NOBODY if seat is None else seat, greedy_rivals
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
        return self.size * (self.stride + sizeof(Slot))

    def reseed(self, uint64_t seed):
        self.block.seed = seed
        for index in range(self.size):
            self.block.slots[index].deals = 0

    def lend(self, actions, masks, observations, turns, returns, done, where):
        """Check and hold the arrays of one call. This can run any Python code."""
        cdef Loans loans = Loans.__new__(Loans)
        table = common(&self.blank)
        loans.actions = borrow(actions, "actions", INTEGERS, (self.size,), False)
        loans.masks = borrow(masks, "masks", FLAGS, (self.size, table.action_count), True)
        loans.observations = borrow(
            observations, "observations", FLOATS, (self.size, self.features), True
        )
        loans.turns = borrow(turns, "turns", SIGNED, (self.size,), True)
        loans.returns = borrow(returns, "returns", REALS, (self.size, table.players), True)
        loans.done = borrow(done, "done", FLAGS, (self.size,), True)
        loans.where = borrow(where, "where", FLAGS, (self.size,), False)
        check_apart((loans.masks, loans.observations, loans.turns, loans.returns, loans.done))
        loans.borrower = self
        return loans

    cdef Loans own(self, loans):
        if not isinstance(loans, Loans) or (<Loans>loans).borrower is not self:
            raise ValueError("these arrays were not lent to this batch")
        return <Loans>loans

    def check(self, lent):
        """None if every action is legal, else the first bad slot and its action."""
        cdef Loans loans = self.own(lent)
        cdef const Column* column = &loans.actions.column
        cdef void* games = self.block.games
        cdef Slot* slots = self.block.slots
        cdef Py_ssize_t slot, size = self.size
        cdef int64_t action = 0
        if column.data == NULL:
            raise TypeError("actions must be an array, such as NumPy's, not None")
        with nogil:
            if self.blank.kind == PISTI:
                slot = check_actions(<Pisti*>games, slots, size, column, &action)
            elif self.blank.kind == DURAK:
                slot = check_actions(<Durak*>games, slots, size, column, &action)
            else:
                slot = check_actions(<DostKazigi*>games, slots, size, column, &action)
        return None if slot < 0 else (slot, action)

    def run(self, int work, lent, parts):
        """Look at, step or deal slots. A step must follow a `check` that passed.

        It pops ranges of slots off the list `parts`, which threads may share, until none is
        left. No signal handler can run between taking a range and finishing it.
        """
        cdef Loans loans = self.own(lent)
        cdef Outputs out = Outputs(
            loans.masks.column, loans.observations.column, loans.turns.column,
            loans.returns.column, loans.done.column, self.features,
        )
        cdef const uint8_t* chosen = <const uint8_t*>loans.where.column.data
        cdef OneOfThree* blank = &self.blank.of
        cdef Py_ssize_t first, end
        take = parts.pop  # Cython's own `pop` takes no lock.
        while parts:
            try:
                first, end = take()
            except IndexError:
                return
            if not 0 <= first <= end <= self.size:
                raise ValueError("no such slots")
            with nogil:
                if self.blank.kind == PISTI:
                    work_on(&blank.pisti, &self.block, <Work>work, first, end, chosen, &out)
                elif self.blank.kind == DURAK:
                    work_on(&blank.durak, &self.block, <Work>work, first, end, chosen, &out)
                else:
                    work_on(&blank.dost, &self.block, <Work>work, first, end, chosen, &out)

    def copy_into(self, GameCore game not None, Py_ssize_t slot):
        """Overwrite the position of a game that has just been dealt under the same rules."""
        if not 0 <= slot < self.size or game.position.kind != self.blank.kind or game.step_count:
            raise ValueError("no such slot, or not a fresh game of the batch's kind")
        memcpy(&game.position.of, <char*>self.block.games + slot * self.stride, self.stride)
        game.dealt = False
