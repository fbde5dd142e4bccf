# Counting move sequences. The plies near the root are walked here, on copies and from lists.
# The last ones are left to frontiers, where the rules suit those.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport absorb
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.calls cimport call_legal_moves, call_play, call_position_key
from kozyr.dispatch.game cimport is_over, sides
from kozyr.dispatch.rules cimport MAX_MOVES, Position, move_count, play, side_score
from kozyr.search.perft.frontier cimport FRONTIER_PLIES, count_in_frontiers, suits_frontiers
from kozyr.search.perft.sweep cimport Frontier
from kozyr.search.stop cimport Stop, must_stop


cdef struct Untried:
    int left
    uint16_t moves[MAX_MOVES]


cdef struct Perft:
    int depth
    bint bulk  # The last ply, which there must be, is counted and not played.
    bint with_checksum  # Not in bulk.
    Untried* untried  # For each ply, as is the next.
    void* line
    Frontier* frontiers
    uint64_t leaves
    uint64_t checksum


cdef inline size_t perft_bytes(int depth) noexcept nogil:
    cdef size_t frontiers = (min(depth, <int>FRONTIER_PLIES) + 1) * sizeof(Frontier)
    return frontiers + (depth + 1) * (sizeof(AnyGame) + sizeof(Untried)) + 7


cdef inline Perft perft_in(void* memory, int depth, bint bulk, bint with_checksum) noexcept nogil:
    """It works in `perft_bytes` of memory, which need not be aligned."""
    cdef Frontier* frontiers = <Frontier*>(<char*>memory + (-<size_t>memory & 7))
    cdef AnyGame* line = <AnyGame*>(frontiers + min(depth, <int>FRONTIER_PLIES) + 1)
    bulk = bulk and depth != 0 and not with_checksum
    return Perft(depth, bulk, with_checksum, <Untried*>(line + depth + 1), line, frontiers, 0, 0)


cdef inline uint64_t leaf_digest(const Position* game) noexcept nogil:
    cdef uint64_t digest = call_position_key(game)
    cdef int side
    for side in range(sides(game)):
        digest = absorb(digest, side_score(game, side, 0))
    return digest


cdef inline void count_last_ply(Position* game, Perft* job) noexcept nogil:
    """The last that is played, which in bulk is followed by one that is only counted.

    Each child is made in `game[1]`.
    """
    cdef uint16_t moves[MAX_MOVES]
    cdef Position* child = game + 1
    cdef uint64_t leaves = 0
    cdef int index
    for index in range(call_legal_moves(game, game.turn, moves)):
        child[0] = game[0]
        play(child, game.turn, moves[index])
        if not job.bulk:
            leaves += 1
            if job.with_checksum:
                job.checksum += leaf_digest(child)
        elif not is_over(child):
            leaves += move_count(child)
    job.leaves += leaves


cdef inline bint count_rest(
    Position* game, int depth, bint in_frontiers, Perft* job, Stop* stop
) noexcept nogil:
    """False if it was stopped."""
    cdef void (*last_ply)(Position*, Perft*) noexcept nogil
    if depth == 0:
        job.leaves += 1
        if job.with_checksum:
            job.checksum += leaf_digest(game)
    elif is_over(game):
        pass
    elif in_frontiers:
        return count_in_frontiers(game, depth, job.bulk, job.frontiers, stop, &job.leaves)
    elif job.bulk and depth == 1:
        job.leaves += call_legal_moves(game, game.turn, job.untried.moves)
    else:
        last_ply = count_last_ply[Position]
        noinline(&last_ply)
        last_ply(game, job)
    return True


cdef inline void run_perft(const Position* root, Perft* job, Stop* stop) noexcept nogil:
    cdef Position* line = <Position*>job.line
    cdef int left_over = min(job.depth, 1 + job.bulk), ply = 0
    cdef Position* game = line
    cdef Untried* untried
    cdef bint in_frontiers = (
        job.depth > 1 and not job.with_checksum and suits_frontiers(root, job.bulk)
    )
    if in_frontiers:
        left_over = min(job.depth, <int>FRONTIER_PLIES)
    game[0] = root[0]
    while not must_stop(stop, 1):
        if ply < job.depth - left_over:
            job.untried[ply].left = call_legal_moves(game, game.turn, job.untried[ply].moves)
        elif count_rest(game, left_over, in_frontiers, job, stop):
            ply -= 1
        else:
            return
        while ply >= 0 and not job.untried[ply].left:
            ply -= 1
        if ply < 0:
            return
        untried = &job.untried[ply]
        untried.left -= 1
        ply += 1
        game = &line[ply]
        game[0] = line[ply - 1]
        call_play(game, game.turn, untried.moves[untried.left])
