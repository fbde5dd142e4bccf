# Taking the caller's priors and values back into the trees of puct.pxd.

from libc.math cimport INFINITY, NAN, cos, log, pow, sqrt
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint32_t

from kozyr.base.ai.arrays cimport Array, read_real
from kozyr.base.rng cimport Rng, rng_fraction, rng_stream
from kozyr.base.seats cimport MAX_SEATS, seat_after
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.learning.puct cimport Forest, Leaf, Root, add_branch, back_up, find_branches


cdef inline double rng_gamma(Rng* rng, double shape) noexcept nogil:
    """By Marsaglia and Tsang's method, for `shape + 1`, and then brought down to `shape`."""
    cdef double d = shape + 2.0 / 3, normal, cube, bar
    while True:
        normal = sqrt(-2 * log(1 - rng_fraction(rng))) * cos(6.283185307179586 * rng_fraction(rng))
        cube = pow(1 + normal / sqrt(9 * d), 3)
        bar = normal * normal / 2 + d * (1 - cube + log(cube)) if cube > 0 else -INFINITY
        if log(1 - rng_fraction(rng)) < bar:
            return d * cube * pow(1 - rng_fraction(rng), 1 / shape)


cdef inline void add_noise(Forest* forest, const Root* root) noexcept nogil:
    """Mix a draw from a Dirichlet distribution into the root's priors."""
    cdef double shares[MAX_MOVES]
    cdef double total = 1e-300
    cdef Rng rng = rng_stream(~forest.seed, root - forest.roots)
    cdef uint32_t index
    cdef int size, summed
    for summed in range(2):
        index, size = forest.branches[root.branch].child, 0
        while index:
            if summed:
                forest.branches[index].prior *= 1 - forest.noise
                forest.branches[index].prior += forest.noise * shares[size] / total + 1e-9
            else:
                shares[size] = rng_gamma(&rng, forest.noise_alpha)
                total += shares[size]
            index, size = forest.branches[index].sibling, size + 1


cdef inline void blank_answers(const Forest* forest, float* priors, float* values) noexcept nogil:
    """ctypes and numba swallow an exception, so only the values left unwritten can tell of it."""
    cdef int row, index
    for row in range(forest.leaf_count):
        for index in range(forest.leaves[row].move_count):
            priors[<ptrdiff_t>row * forest.actions + forest.leaves[row].moves[index]] = 0
    for index in range(forest.leaf_count * forest.players):
        values[index] = NAN


cdef inline int first_bad_prior(const Forest* forest, const Array* priors) noexcept nogil:
    """The first leaf with a legal move whose prior is negative or not finite, or -1."""
    cdef const Leaf* leaf
    cdef ptrdiff_t start
    cdef int row, index
    for row in range(forest.leaf_count):
        leaf, start = &forest.leaves[row], <ptrdiff_t>row * forest.actions
        for index in range(leaf.move_count):
            if not 0 <= read_real(priors, start + leaf.moves[index]) < 1e30:
                return row
    return -1


cdef inline int first_bad_value(const Forest* forest, const Array* values) noexcept nogil:
    cdef int index
    for index in range(forest.leaf_count * forest.players):
        if not -1e20 < read_real(values, index) < 1e20:
            return index // forest.players
    return -1


cdef inline void grow_leaf(
    Forest* forest, const Leaf* leaf, const Array* priors, ptrdiff_t start
) noexcept nogil:
    """A prior is the move's share among the legal ones. If all are 0, they are alike."""
    cdef uint32_t found[MAX_MOVES]
    cdef double total = 0, prior
    cdef int index, move
    find_branches(forest, leaf, found)
    for index in range(leaf.move_count):
        total += read_real(priors, start + leaf.moves[index])
    for index in range(leaf.move_count - 1, -1, -1):
        move = leaf.moves[index]
        prior = read_real(priors, start + move) / total if total else 1.0 / leaf.move_count
        if forest.marks[move]:
            forest.marks[move] = False
            add_branch(forest, leaf.branch, move, leaf.seat, prior + 1e-9)
        elif not leaf.depth:  # A root's branches were planted, in the order of its moves.
            forest.branches[found[index]].prior = prior + 1e-9


cdef inline void judge_leaves(
    Forest* forest, const Array* priors, const Array* values
) noexcept nogil:
    """A row of `values` starts with the leaf's mover, and goes round the table."""
    cdef double by_seat[MAX_SEATS]
    cdef Leaf* leaf
    cdef int row, steps, seat
    for row in range(forest.leaf_count):
        leaf = &forest.leaves[row]
        seat = leaf.seat
        for steps in range(forest.players):
            by_seat[seat] = read_real(values, row * forest.players + steps)
            seat = seat_after(seat, forest.players)
        grow_leaf(forest, leaf, priors, <ptrdiff_t>row * forest.actions)
        back_up(forest, leaf, by_seat)
        if not leaf.depth and forest.noise:
            add_noise(forest, leaf.root)
        leaf.root.has_priors, leaf.root.waiting = True, False
    forest.leaf_count = 0


cdef inline void abandon_leaves(Forest* forest) noexcept nogil:
    """Take back the descents that await their evaluation."""
    cdef Leaf* leaf
    cdef int row, depth
    for row in range(forest.leaf_count):
        leaf = &forest.leaves[row]
        for depth in range(leaf.depth):
            forest.branches[leaf.path[depth]].virtual_losses -= 1
        leaf.root.left += leaf.depth != 0
        leaf.root.waiting = False
    forest.leaf_count = 0
