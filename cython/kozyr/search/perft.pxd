# Counting move sequences.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.rng cimport absorb
from kozyr.dispatch.game cimport sides
from kozyr.dispatch.rules cimport MAX_MOVES, Position, legal_moves, move_count, play, side_score
from kozyr.search.calls cimport call_position_key
from kozyr.search.stop cimport Stop, must_stop


cdef struct Untried:
    int left
    uint16_t moves[MAX_MOVES]


cdef struct Perft:
    int depth  # At least 1, unless there is a checksum.
    bint with_checksum
    Untried* untried  # The caller gives room for `depth + 1` of these, and of positions.
    void* line
    uint64_t leaves
    uint64_t checksum


cdef inline uint64_t leaf_digest(const Position* game) noexcept nogil:
    cdef uint64_t digest = call_position_key(game)
    cdef int side
    for side in range(sides(game)):
        digest = absorb(digest, side_score(game, side, 0))
    return digest


cdef inline void run_perft(const Position* root, Perft* job, Stop* stop) noexcept nogil:
    """Without a checksum the last ply is counted in bulk, and not played."""
    cdef Position* line = <Position*>job.line
    cdef int last = job.depth if job.with_checksum else job.depth - 1
    cdef int ply = 0
    cdef Position* game = line
    cdef Untried* untried
    game[0] = root[0]
    while not must_stop(stop, 1):
        if ply < last:
            job.untried[ply].left = legal_moves(game, game.turn, job.untried[ply].moves)
        else:
            if job.with_checksum:
                job.leaves += 1
                job.checksum += leaf_digest(game)
            else:
                job.leaves += move_count(game)
            ply -= 1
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
