# Counting move sequences. The plies near the root are walked here, on copies and from lists.
# The last ones are left to a quicker way, if the game has one.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.rng cimport absorb
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.calls cimport call_legal_moves, call_position_key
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


cdef inline bint count_rest(
    const Position* game, int depth, Perft* job, Stop* stop
) noexcept nogil:
    """False if it was stopped."""
    if depth == 0:
        job.leaves += 1
        if job.with_checksum:
            job.checksum += leaf_digest(game)
    elif depth == 1:
        job.leaves += move_count(game)
    elif not is_over(game):
        return count_in_frontiers(game, depth, job.bulk, job.frontiers, stop, &job.leaves)
    return True


cdef inline void run_perft(const Position* root, Perft* job, Stop* stop) noexcept nogil:
    cdef Position* line = <Position*>job.line
    cdef int left_over = job.bulk, ply = 0
    cdef Position* game = line
    cdef Untried* untried
    if job.depth > 1 and not job.with_checksum and suits_frontiers(root, job.bulk):
        left_over = min(job.depth, <int>FRONTIER_PLIES)
    game[0] = root[0]
    while not must_stop(stop, 1):
        if ply < job.depth - left_over:
            job.untried[ply].left = call_legal_moves(game, game.turn, job.untried[ply].moves)
        elif count_rest(game, left_over, job, stop):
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
        play(game, game.turn, untried.moves[untried.left])
