# The trees of `TreeSearch`, which takes a lock around every use of them.

cimport cython
from cpython.buffer cimport PyBUF_READ, PyObject_CheckBuffer
from cpython.mem cimport PyMem_Free
from libc.math cimport NAN
from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from kozyr._native cimport RulesCore, allocate
from kozyr.base.ai.arrays cimport Array, write_real
from kozyr.base.header cimport kozyr_evaluator
from kozyr.bindings.twins.any_batch cimport any_form_opinion, any_select_leaves
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_copy, any_unseen_by
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.learning.evaluations cimport (
    abandon_leaves, blank_answers, first_bad_prior, first_bad_value, judge_leaves,
)
from kozyr.learning.opinions cimport Opinion
from kozyr.learning.puct cimport (
    SHARED, Branch, Forest, Leaf, LeafOutputs, Root, plant_root, root_moves,
)
from kozyr.search.expert.network cimport Network
from kozyr.search.stop cimport Stop, share_spent
from kozyr.tracking.sampler cimport Source


cdef extern from "Python.h":
    object PyMemoryView_GetContiguous(object given, int access, char order)


cdef enum:
    MOST_BRANCHES = 2_000_000_000


@cython.final
@cython.auto_pickle(False)
cdef class Trees:
    cdef Forest forest
    cdef AnyGame blank
    cdef int features
    cdef int room
    cdef object sources

    def __cinit__(
        self, RulesCore rules not None, sources, bint open_cards, uint32_t simulations, int leaves,
        uint64_t seed, float exploration, float noise, float noise_alpha, double memory,
    ):
        """`sources` is a tuple of games, views and beliefs, or the games of a batch."""
        cdef Forest* forest = &self.forest
        cdef uint16_t moves[MAX_MOVES]
        cdef Root* root
        cdef int index, size
        cdef double needed = 1
        rules.copy_blank(&self.blank)
        self.features, self.room, self.sources = rules.feature_count, max(leaves, 1), sources
        size = (<Games>sources).block.size if isinstance(sources, Games) else len(<tuple?>sources)
        forest.roots = <Root*>allocate_each(size, sizeof(Root))
        forest.leaves = <Leaf*>allocate_each(self.room, sizeof(Leaf))
        for index in range(size):
            root = <Root*>memset(&forest.roots[index], 0, sizeof(Root))
            self.read_root(&root.source, rules, index, open_cards)
            root.is_open = open_cards
            needed += 1 + root_moves(root, moves)
        if needed > MOST_BRANCHES:
            raise MemoryError("these roots have too many moves for one search")
        forest.capacity = <uint32_t>min(max(memory / sizeof(Branch), needed), <double>MOST_BRANCHES)
        forest.branches = <Branch*>allocate_each(forest.capacity, sizeof(Branch))
        memset(forest.branches, 0, (size + 1) * sizeof(Branch))
        forest.size, forest.root_count, forest.seed = size + 1, size, seed
        forest.players = any_common(&self.blank).players
        forest.actions = any_common(&self.blank).action_count
        forest.exploration, forest.noise, forest.noise_alpha = exploration, noise, noise_alpha
        for index in range(size):
            plant_root(forest, &forest.roots[index], simulations)

    def __dealloc__(self):
        PyMem_Free(self.forest.roots)
        PyMem_Free(self.forest.leaves)
        PyMem_Free(self.forest.branches)

    cdef int read_root(self, Source* source, RulesCore rules, int index, bint open_cards) except -1:
        cdef RulesCore own
        cdef Games games
        if isinstance(self.sources, Games):
            games = self.sources
            own = games.rules
            any_copy(&source.position, &games.blank)
            memcpy(&source.position.of, games.at(index), games.stride)
            source.seat = any_common(&source.position).turn
            source.unseen = 0 if open_cards else any_unseen_by(&source.position, source.seat)
        else:
            own = read_source(self.sources[index], source).setup
        if not same_rules(own, rules):
            raise RulesError(f"every root must play '{rules}', but root {index} plays '{own}'")
        return 0

    cdef int check_selection(self) except -1:
        if self.forest.sampler_failed or PyErr_Occurred():
            abandon_leaves(&self.forest)
        raise_signal()
        if self.forest.sampler_failed:
            self.forest.sampler_failed = False
            raise sampler_failed()
        return 0

    def select(self, observations, masks, turns, hands, double seconds):
        cdef Forest* forest = &self.forest
        cdef int cancelled = False
        cdef Clock clock
        cdef Stop stop = start_clock(&clock, &cancelled, seconds)
        held = (
            borrow(observations, "observations", FEATURES, (self.room, self.features), True),
            borrow(masks, "masks", FLAGS, (self.room, forest.actions), True),
            borrow(turns, "turns", SIGNED, (self.room,), True),
            borrow(hands, "hands", MASKS, (self.room, forest.players), True),
        )
        check_apart(held)
        cdef LeafOutputs out = LeafOutputs(
            self.room, self.features, array_of(held[0]), array_of(held[1]), array_of(held[2]),
            array_of(held[3]), NULL,
        )
        with nogil:
            abandon_leaves(forest)
            any_select_leaves(&self.blank, forest, &out, &stop)
        self.check_selection()
        return forest.leaf_count

    cdef int check_judgements(self, const Array* priors, const Array* values) except -1:
        cdef int row = first_bad_prior(&self.forest, priors)
        if row >= 0:
            raise KozyrError(f"a prior of leaf {row} is NaN, negative, or 1e30 or more")
        row = first_bad_value(&self.forest, values)
        if row >= 0:
            raise KozyrError(f"a value of leaf {row} is NaN, unwritten, or 1e20 or more in size")
        return 0

    cdef Buffer borrow_answer(self, given, str name, int width):
        """It has a row for each leaf, or as many as the arrays that `select` fills."""
        rows = self.forest.leaf_count
        if given is None:
            raise TypeError(f"{name} must be an array, such as NumPy's, not None")
        given = with_buffer(given, False)
        if PyObject_CheckBuffer(given):
            given = PyMemoryView_GetContiguous(given, PyBUF_READ, b"C")
            if given.shape == (self.room, width):
                rows = self.room
        return borrow(given, name, REALS, (rows, width), False)

    def back_up(self, priors, values):
        cdef Forest* forest = &self.forest
        if not forest.leaf_count:
            raise KozyrError("no leaves await their values: select some first")
        cdef Buffer shares = self.borrow_answer(priors, "priors", forest.actions)
        cdef Buffer worths = self.borrow_answer(values, "values", forest.players)
        self.check_judgements(&shares.array, &worths.array)
        judge_leaves(forest, &shares.array, &worths.array)

    def run(self, judge, double seconds):
        """Search to the end with a network or a callback, neither of which needs the GIL."""
        cdef Forest* forest = &self.forest
        cdef const Network* network = NULL
        cdef kozyr_evaluator evaluate = NULL
        cdef void* state = NULL
        cdef int cancelled = False, result = 0
        cdef size_t room = self.room
        cdef Clock clock
        cdef Stop stop = start_clock(&clock, &cancelled, seconds)
        cdef list held = []
        cdef Array none = Array(NULL, 0, False)
        cdef LeafOutputs out = LeafOutputs(room, self.features, none, none, none, none, NULL)
        cdef Array priors = scratch(held, room * forest.actions, 4)
        cdef Array values = scratch(held, room * forest.players, 4)
        if isinstance(judge, NetworkCore):
            network = &(<NetworkCore>judge).network
            out.games = scratch(held, room, sizeof(AnyGame)).data
        else:
            evaluate, state = <kozyr_evaluator><size_t>judge._address, <void*><size_t>judge._state
            out.observations = scratch(held, room * self.features, 4)
            out.masks = scratch(held, room * forest.actions, 1)
            out.hands = scratch(held, room * forest.players, 8)
        with nogil:
            abandon_leaves(forest)
            while share_spent(&stop) < 1:
                any_select_leaves(&self.blank, forest, &out, &stop)
                if forest.sampler_failed or cancelled or not forest.leaf_count:
                    break
                if network != NULL:
                    self.ask_network(network, <char*>out.games, &priors, &values)
                else:
                    blank_answers(forest, <float*>priors.data, <float*>values.data)
                    result = evaluate(
                        state, forest.leaf_count, <float*>out.observations.data,
                        <uint8_t*>out.masks.data, <uint64_t*>out.hands.data, <float*>priors.data,
                        <float*>values.data,
                    )
                    if result < 0 or first_bad_prior(forest, &priors) >= 0:
                        break
                    if first_bad_value(forest, &values) >= 0:
                        break
                judge_leaves(forest, &priors, &values)
        self.check_selection()
        if result < 0:
            raise callback_failure(f"the evaluator returned {result}")
        self.check_judgements(&priors, &values)

    cdef void ask_network(
        self, const Network* network, const char* games, Array* priors, Array* values
    ) noexcept nogil:
        cdef Forest* forest = &self.forest
        cdef size_t stride = any_common(&self.blank).size
        cdef AnyGame game = self.blank
        cdef Opinion opinion
        cdef int row, index, seat
        for row in range(forest.leaf_count):
            memcpy(&game.of, games + row * stride, stride)
            seat = forest.leaves[row].seat
            any_form_opinion(&game, seat, network, &opinion)
            for index in range(opinion.move_count):
                write_real(
                    priors, row * forest.actions + opinion.moves[index], opinion.priors[index]
                )
            for index in range(forest.players):
                write_real(
                    values, row * forest.players + index,
                    opinion.returns[(seat + index) % forest.players],
                )

    def report(self, visits, values):
        cdef Forest* forest = &self.forest
        rows = forest.root_count
        cdef Buffer counts = borrow(visits, "visits", REALS, (rows, forest.actions), True)
        cdef Buffer means = borrow(values, "values", REALS, (rows,), True)
        cdef const Branch* branch
        cdef double total, tries
        cdef uint32_t index
        cdef Py_ssize_t root
        check_apart((counts, means))
        if counts.array.data != NULL:
            memset(counts.array.data, 0, counts.view.len)
        for root in range(forest.root_count):
            total = tries = 0
            index = forest.branches[forest.roots[root].branch].child
            while index:
                branch = &forest.branches[index]
                if counts.array.data != NULL and branch.move < SHARED:
                    write_real(&counts.array, root * forest.actions + branch.move, branch.visits)
                total, tries, index = total + branch.total, tries + branch.visits, branch.sibling
            if means.array.data != NULL:
                write_real(&means.array, root, total / tries if tries else NAN)

    def moves_of(self, unsigned root):
        """Each move's id, visits, total value and prior."""
        if root >= <unsigned>self.forest.root_count:
            raise ValueError("no such root")
        cdef const Branch* branch = &self.forest.branches[self.forest.roots[root].branch]
        cdef uint32_t index = branch.child
        found = []
        while index:
            branch = &self.forest.branches[index]
            if branch.move < SHARED:
                found.append((branch.move, branch.visits, branch.total, branch.prior))
            index = branch.sibling
        return sorted(found)


cdef void* allocate_each(size_t items, size_t size) except NULL:
    if items > (<size_t>-1 >> 1) // size:
        raise MemoryError(f"no room for {items} items of {size} bytes")
    return allocate(items * size)


cdef Array scratch(list held, size_t items, int size) except *:
    cdef bytearray block = bytearray(items * <object>size)
    held.append(block)
    return Array(<char*>block, size, False)
