# Timeouts, late moves, matches and perft.

from libc.stdint cimport int64_t, uint64_t, uint8_t
from libc.stdlib cimport malloc

from kozyr.base.header cimport KOZYR_NONE, kozyr_position
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport put_seat
from kozyr.base.rng cimport Rng, rng_next, rng_stream
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.c.positions cimport tagged
from kozyr.bindings.twins.any_knowledge cimport any_hash_after_move, any_hash_of_deal
from kozyr.bindings.twins.any_playouts cimport any_run_perft
from kozyr.dispatch.any_game cimport AnyGame, any_concede, any_copy, any_turn
from kozyr.dispatch.matches cimport any_ends_match, any_next_dealer, any_next_leader
from kozyr.observation.cursors cimport cursor_check
from kozyr.observation.facts cimport timeout_move
from kozyr.observation.history cimport History, Step, is_too_late
from kozyr.search.perft.perft cimport Perft, perft_bytes, perft_in
from kozyr.search.stop cimport Stop, stop_when
from kozyr.tracking.decks cimport stack_deck


cdef public int wasm_deck_fault(kozyr_position* blank, const uint8_t* deck) noexcept nogil:
    return stack_deck(&tagged(blank).game, deck)


cdef public int wasm_timeout_move(const kozyr_position* position, int seat) noexcept nogil:
    cdef const AnyGame* game = &tagged(position).game
    return timeout_move(game, any_turn(game) if seat == KOZYR_NONE else seat)


cdef public int wasm_is_late(
    const kozyr_position* positions, int moves, int endings, int seat, int action
) noexcept nogil:
    """From the position in which it was chosen, and each one since. -1 if there is no memory."""
    cdef Step* steps = <Step*>malloc(moves * sizeof(Step))
    cdef History since = History(steps, moves, &tagged(positions + moves).game, endings_of(endings))
    cdef int index
    if steps == NULL:
        return -1
    for index in range(moves):
        any_copy(&steps[index].before, &tagged(positions + index).game)
    return is_too_late(&since, seat, action)


cdef public uint64_t wasm_start_hash(const kozyr_position* start) noexcept nogil:
    """A spectator's, as is the next."""
    return any_hash_of_deal(&tagged(start).game, NOBODY)


cdef public uint64_t wasm_move_hash(
    const kozyr_position* after, uint64_t digest, int seat, int action
) noexcept nogil:
    return any_hash_after_move(&tagged(after).game, digest, NOBODY, seat, action)


cdef public int wasm_cursor_check(uint64_t digest, int endings, int passed) noexcept nogil:
    return cursor_check(digest, endings_of(endings), passed)


cdef public bint wasm_concede(kozyr_position* position, int seat) noexcept nogil:
    return any_concede(&tagged(position).game, seat)


cdef public bint wasm_ends_match(
    const kozyr_position* outcome, const int64_t* options, int deals, const int64_t* totals
) noexcept nogil:
    return any_ends_match(&tagged(outcome).game, options, deals, totals)


cdef public void wasm_next_seats(
    const kozyr_position* outcome, const int64_t* options
) noexcept nogil:
    put_seat(empty_sink(), Key.dealer, any_next_dealer(&tagged(outcome).game))
    put_seat(&told.sink, Key.leader, any_next_leader(&tagged(outcome).game, options))


cdef public uint64_t wasm_derive_seed(uint64_t seed, int index) noexcept nogil:
    cdef Rng rng = rng_stream(seed, index)
    return rng_next(&rng)


cdef public double wasm_perft(const kozyr_position* game, int depth) noexcept nogil:
    """The number of leaves, or -1 if there is no memory."""
    cdef Stop stop = stop_when(NULL, NULL)
    cdef void* memory = malloc(perft_bytes(depth))
    if memory == NULL or not depth:
        return -1 if depth else 1
    cdef Perft job = perft_in(memory, depth, True, False)
    any_run_perft(&tagged(game).game, &job, &stop)
    return job.leaves
