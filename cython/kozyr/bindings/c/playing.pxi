# kozyr.h's functions for timeouts, matches, features and perft.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.ai.arrays cimport Array
from kozyr.base.ai.features cimport count_features
from kozyr.base.header cimport (
    KOZYR_BAD_ARGUMENT, KOZYR_GAME_OVER, KOZYR_NOT_OVER, KOZYR_NOT_YOUR_TURN, KOZYR_OK, kozyr_match,
    kozyr_position, or_none,
)
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.c.positions cimport (
    compile_only_if, game_error, room_error, seat_or, tagged, view_error,
)
from kozyr.bindings.twins.any_features cimport any_describe_features, any_encode
from kozyr.bindings.twins.any_playouts cimport any_run_perft
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_seat_score, any_turn
from kozyr.dispatch.matches cimport (
    MAX_MATCH_OPTIONS, any_ends_match, any_next_dealer, any_next_leader,
)
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.dispatch.tagged cimport HOLDS_VIEW, Tagged
from kozyr.observation.facts cimport timeout_move
from kozyr.search.perft.perft cimport Perft, perft_bytes, perft_in
from kozyr.search.stop cimport Stop, stop_when


cdef enum:
    MAX_PERFT_DEPTH = 1000


cdef public int kozyr_timeout_move(const kozyr_position* position, int seat) noexcept nogil:
    cdef uint16_t moves[MAX_MOVES]
    cdef int size = kozyr_legal_moves(position, seat, moves)
    if size <= 0:
        return size or KOZYR_NOT_YOUR_TURN
    cdef Tagged* held = tagged(position)
    cdef int own = held.viewer if held.holds == HOLDS_VIEW else any_turn(&held.game)
    return timeout_move(&held.game, seat_or(&held.game, seat, own))


cdef public int kozyr_score_deal(kozyr_match* match, const kozyr_position* game) noexcept nogil:
    cdef AnyGame* outcome = &tagged(game).game
    cdef int seat, error = game_error(game, match)
    if error or match.game != outcome.kind:
        return error or KOZYR_BAD_ARGUMENT
    if match.over or any_turn(outcome) != NOBODY:
        return KOZYR_GAME_OVER if match.over else KOZYR_NOT_OVER
    compile_only_if(MAX_MATCH_OPTIONS * sizeof(match.options[0]) <= sizeof(match.options))
    for seat in range(any_common(outcome).players):
        match.totals[seat] += any_seat_score(outcome, seat, 0)
    match.deals += 1
    match.over = any_ends_match(outcome, match.options, match.deals, match.totals)
    match.dealer = any_next_dealer(outcome)
    match.leader = or_none(any_next_leader(outcome, match.options), NOBODY)
    return KOZYR_OK


cdef public int kozyr_features(
    const kozyr_position* view, float* features, size_t* size
) noexcept nogil:
    cdef Tagged* held = tagged(view)
    cdef Array out = Array(features, sizeof(float), False)
    cdef int total = 0, error = view_error(view)
    if error:
        return error
    any_describe_features(&held.game, count_features, &total)
    error = room_error(features, size, total)
    if not error:
        any_encode(&held.game, held.viewer, held.unseen, &out, 0)
    return error or total


cdef public int kozyr_perft(
    const kozyr_position* game, int depth, bint bulk, void* memory, size_t* size, uint64_t* leaves
) noexcept nogil:
    cdef Stop stop = stop_when(NULL, NULL)
    cdef int error = game_error(game, leaves)
    if error or not 0 <= depth <= MAX_PERFT_DEPTH:
        return error or KOZYR_BAD_ARGUMENT
    error = room_error(memory, size, perft_bytes(depth))
    if error:
        return error
    cdef Perft job = perft_in(memory, depth, bulk != 0, False)
    any_run_perft(&tagged(game).game, &job, &stop)
    leaves[0] = job.leaves
    return KOZYR_OK
