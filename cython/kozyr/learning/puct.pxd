# PUCT over many trees at once, with the leaves evaluated by the caller in batches.
#
# Each descent plays in a fresh sample. A position is a leaf while one of its legal moves has no
# branch, so a move that only some samples allow still gets its prior from a position that does.
# What follows a secret move hangs from a branch that all its like share.

from libc.math cimport INFINITY, sqrtf
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t

from kozyr.base.ai.arrays cimport Array, write_integer
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng, rng_stream
from kozyr.base.seats cimport MAX_SEATS, NOBODY, seat_after
from kozyr.dispatch.any_game cimport any_legal_moves
from kozyr.dispatch.calls cimport call_legal_moves, call_play
from kozyr.dispatch.game cimport is_over, seat_returns
from kozyr.dispatch.knowledge cimport unseen_by
from kozyr.dispatch.rules cimport MAX_IDS, MAX_MOVES, Position, secret_as
from kozyr.learning.features cimport encode, write_mask
from kozyr.search.stop cimport Stop, must_stop
from kozyr.tracking.sampler cimport Source, draw_from


cdef enum:
    MAX_DEPTH = 128
    SHARED = 0x8000  # Marks the id of such a branch.


cdef struct Branch:
    double total  # For the seat that makes the move.
    float prior
    uint32_t visits
    uint32_t virtual_losses  # One for each descent whose leaf is not yet evaluated.
    uint32_t child  # 0, which is never used, ends a list.
    uint32_t sibling
    uint16_t move
    uint8_t seat


cdef struct Root:
    Source source
    uint32_t branch
    uint32_t left  # Simulations yet to be started.
    uint64_t descents
    bint is_open  # Every seat sees all. A view that can place every card is not so.
    bint has_priors
    bint waiting  # For its priors.
    float least  # Of the values so far, which set the scale of exploration.
    float most


cdef struct Leaf:
    Root* root
    uint32_t branch
    int seat
    int depth
    int move_count
    uint32_t path[MAX_DEPTH]
    uint16_t moves[MAX_MOVES]


cdef struct Forest:
    Root* roots
    Branch* branches  # When it is full, the trees stop growing and go on learning.
    Leaf* leaves
    int root_count
    int next_root
    int leaf_count
    int players
    int actions
    uint32_t size
    uint32_t capacity
    uint64_t seed
    float exploration
    float noise
    float noise_alpha
    bint sampler_failed
    uint8_t marks[MAX_IDS]  # All clear between uses.


cdef struct LeafOutputs:
    int room
    ptrdiff_t features
    Array observations
    Array masks
    Array turns
    Array hands
    void* games  # The positions themselves, or NULL.


cdef inline uint32_t add_branch(
    Forest* forest, uint32_t parent, int move, int seat, float prior
) noexcept nogil:
    if forest.size == forest.capacity:
        return 0
    forest.branches[forest.size] = Branch(
        0, prior, 0, 0, 0, forest.branches[parent].child, move, seat
    )
    forest.branches[parent].child = forest.size
    forest.size += 1
    return forest.size - 1


cdef inline int root_moves(const Root* root, uint16_t* moves) noexcept nogil:
    if root.source.seat == NOBODY:
        return 0
    return any_legal_moves(&root.source.position, root.source.seat, moves)


cdef inline void plant_root(Forest* forest, Root* root, uint32_t simulations) noexcept nogil:
    """Every root gets its branches before any tree grows, so a full pool starves none."""
    cdef uint16_t moves[MAX_MOVES]
    cdef int index, size = root_moves(root, moves)
    root.branch, root.least, root.most = root - forest.roots + 1, INFINITY, -INFINITY
    root.left, root.has_priors = simulations if size else 0, size == 1
    for index in range(size - 1, -1, -1):
        add_branch(forest, root.branch, moves[index], root.source.seat, 1)


cdef inline uint32_t branch_for(Forest* forest, uint32_t parent, int move, int seat) noexcept nogil:
    cdef uint32_t index = forest.branches[parent].child
    while index and (forest.branches[index].move != move or forest.branches[index].seat != seat):
        index = forest.branches[index].sibling
    return index or add_branch(forest, parent, move, seat, 1)


cdef inline int find_branches(Forest* forest, const Leaf* at, uint32_t* found) noexcept nogil:
    """List the branches of the legal moves. The moves that have none are left marked."""
    cdef uint32_t index = forest.branches[at.branch].child
    cdef int number, move, size = 0
    for number in range(at.move_count):
        forest.marks[at.moves[number]] = True
    while index:
        move = forest.branches[index].move
        if move < SHARED and forest.marks[move] and forest.branches[index].seat == at.seat:
            forest.marks[move] = False
            found[size] = index
            size += 1
        index = forest.branches[index].sibling
    return size


cdef inline uint32_t best_branch(Forest* forest, const Leaf* at) noexcept nogil:
    """0 if the position is a leaf."""
    cdef uint32_t found[MAX_MOVES]
    cdef const Branch* branch
    cdef int index, size = find_branches(forest, at, found)
    cdef double total = 0
    cdef float priors = 0, tries = 0, visits = 0, score, highest = 0
    cdef float least = at.root.least if at.root.most >= at.root.least else 0
    cdef float scale = 1 / (at.root.most - least) if at.root.most > least + <float>1e-9 else 0
    cdef uint32_t best = 0
    if size < at.move_count:
        for index in range(at.move_count):
            forest.marks[at.moves[index]] = False
        if forest.size < forest.capacity:
            return 0
    for index in range(size):
        branch = &forest.branches[found[index]]
        priors += branch.prior
        tries += branch.visits + branch.virtual_losses
        visits += branch.visits
        total += branch.total
    # An untried move is taken to be as good as those that were tried.
    cdef float usual = (total / visits - least) * scale if visits else 0.5
    cdef float reach = forest.exploration * sqrtf(tries + 1) / priors if size else 0
    for index in range(size):
        branch = &forest.branches[found[index]]
        tries = branch.visits + branch.virtual_losses
        score = (branch.total - branch.visits * least) * scale / tries if tries else usual
        score += reach * branch.prior / (1 + tries)
        if not best or score > highest:
            best, highest = found[index], score
    return best


cdef inline uint32_t call_best_branch(Forest* forest, const Leaf* at) noexcept nogil:
    cdef uint32_t (*call)(Forest*, const Leaf*) noexcept nogil
    call = best_branch
    noinline(&call)
    return call(forest, at)


cdef inline void back_up(Forest* forest, const Leaf* leaf, const double* values) noexcept nogil:
    """`values` is by seat."""
    cdef Branch* branch
    cdef Root* root = leaf.root
    cdef int depth
    cdef float value
    for depth in range(leaf.depth):
        branch = &forest.branches[leaf.path[depth]]
        value = values[branch.seat]
        branch.virtual_losses -= 1
        branch.visits += 1
        branch.total += values[branch.seat]
        root.least, root.most = min(root.least, value), max(root.most, value)


cdef inline bint descend(Position* game, Forest* forest, Leaf* at) noexcept nogil:
    """Play from the root to a leaf. False if the game ends first, and that has been backed up."""
    cdef double values[MAX_SEATS]
    cdef uint32_t chosen, shared
    cdef int move
    at.branch, at.seat, at.depth = at.root.branch, at.root.source.seat, 0
    while not is_over(game):
        at.move_count = call_legal_moves(game, at.seat, at.moves)
        if at.depth == MAX_DEPTH or not at.root.has_priors:
            return True
        if at.move_count == 1:
            chosen = branch_for(forest, at.branch, at.moves[0], at.seat)
        else:
            chosen = call_best_branch(forest, at)
        if not chosen:
            return True
        move = forest.branches[chosen].move
        forest.branches[chosen].virtual_losses += 1
        at.path[at.depth] = chosen
        at.depth += 1
        if not at.root.is_open and secret_as(game, move) != NO_MOVE:
            shared = branch_for(forest, at.branch, SHARED | secret_as(game, move), at.seat)
            chosen = shared or chosen
        call_play(game, at.seat, move)
        at.branch, at.seat = chosen, game.turn
    seat_returns(game, values)
    back_up(forest, at, values)
    return False


cdef inline void write_leaf(
    const Position* game, const Leaf* leaf, const LeafOutputs* out, ptrdiff_t row
) noexcept nogil:
    cdef int steps, seat = leaf.seat, players = game.rules.players
    if out.observations.data != NULL:
        encode(game, seat, unseen_by(game, seat), &out.observations, row * out.features)
    if out.masks.data != NULL:
        write_mask(game, leaf.moves, leaf.move_count, &out.masks, row)
    if out.games != NULL:
        (<Position*>out.games)[row] = game[0]
    if out.turns.data != NULL:
        write_integer(&out.turns, row, seat)
    for steps in range(players * (out.hands.data != NULL)):
        (<uint64_t*>out.hands.data)[row * players + steps] = game.hands[seat]
        seat = seat_after(seat, players)


cdef inline void select_leaves(
    const Position* blank, Forest* forest, const LeafOutputs* out, Stop* stop
) noexcept nogil:
    """Take the roots in turn, until the arrays are full or no root can go on."""
    cdef Position game
    cdef Leaf* leaf
    cdef Root* root
    cdef Rng rng
    cdef int idle = 0
    while forest.leaf_count < out.room and idle < forest.root_count and not must_stop(stop, 32):
        root, leaf = &forest.roots[forest.next_root], &forest.leaves[forest.leaf_count]
        forest.next_root = forest.next_root + 1 if forest.next_root + 1 < forest.root_count else 0
        idle += 1
        if root.waiting or not root.left:
            continue
        idle, leaf.root = 0, root
        rng = rng_stream(rng_stream(forest.seed, root - forest.roots).state, root.descents)
        root.descents += 1
        if not draw_from(&game, &root.source, &rng):
            forest.sampler_failed = True
            return
        if descend(&game, forest, leaf):
            write_leaf(&game, leaf, out, forest.leaf_count)
            forest.leaf_count += 1
        root.waiting = not leaf.depth
        root.left -= leaf.depth != 0
