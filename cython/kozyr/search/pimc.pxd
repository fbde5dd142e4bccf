# Determinized search: deal the unseen cards, try every move on that one deal, and repeat.

from libc.stdint cimport int64_t, uint16_t, uint64_t

from kozyr.core.cards cimport Cards
from kozyr.core.game cimport MAX_MOVES, Position, side
from kozyr.core.rng cimport Rng, rng_stream
from kozyr.core.seats cimport MAX_SEATS
from kozyr.search.apart cimport call_play, call_redeal
from kozyr.search.rollout cimport Rollout, cast_rivals, roll_out
from kozyr.search.table cimport NO_MOVE
from kozyr.search.watch cimport Watch, must_stop


# What a seat asks of a search from its view, and what it gets back for each of its moves.
cdef struct Inquiry:
    Cards unseen
    int seat
    uint64_t seed
    uint64_t first  # Iteration `i` draws on stream `i` alone.
    uint64_t wanted
    uint64_t done
    int move_count
    uint16_t moves[MAX_MOVES]
    uint64_t visits[MAX_MOVES]
    int64_t gains[MAX_MOVES]


cdef inline void run_pimc(
    const Position* view, Inquiry* inquiry, Rollout* rollout, Watch* watch
) noexcept nogil:
    """With NO_MOVE for a move, the rollout's own player moves first."""
    cdef Position sample = view[0], game
    cdef Rng dealing, rng
    cdef int gains[MAX_SEATS]
    cdef int outcomes[MAX_MOVES]
    cdef int index
    while inquiry.done < inquiry.wanted:
        dealing = rng_stream(inquiry.seed, inquiry.first + inquiry.done)
        call_redeal(&sample, inquiry.unseen, &dealing)
        cast_rivals(view, inquiry.seat, rollout, &dealing)
        for index in range(inquiry.move_count):
            # The same luck for every move leaves less noise in their differences.
            game, rng = sample, dealing
            if inquiry.moves[index] != NO_MOVE:
                call_play(&game, inquiry.seat, inquiry.moves[index])
            roll_out(&game, rollout, &rng, gains)
            if rollout.search.stopped or must_stop(watch, 8 * (game.ply - view.ply) + 1):
                return
            outcomes[index] = gains[side(view, inquiry.seat)]
        for index in range(inquiry.move_count):
            inquiry.visits[index] += 1
            inquiry.gains[index] += outcomes[index]
        inquiry.done += 1
