# What kozyr.h leaves to Python: composed positions, matches and perft.

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport malloc

from kozyr.base.bits cimport count
from kozyr.base.cards cimport Cards, highest_cards
from kozyr.base.header cimport kozyr_position
from kozyr.base.host cimport given, given_or, given_set, tell_seat
from kozyr.base.rng cimport Rng, rng_next, rng_stream
from kozyr.bindings.c.positions cimport tagged
from kozyr.bindings.twins.any_search cimport any_run_perft
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_concede, any_deck_fault
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.matches cimport any_ends_match, any_next_dealer, any_next_leader
from kozyr.dispatch.wasm cimport any_compose
from kozyr.search.perft.frontier cimport FRONTIER_PLIES
from kozyr.search.perft.perft cimport Perft, Untried
from kozyr.search.perft.sweep cimport Frontier
from kozyr.search.stop cimport Stop, stop_when


cdef Cards lay_stock(Common shared) noexcept nogil:
    cdef Cards cards = given_set("stock", 0)
    cdef int index
    shared.stock.size = count(cards)
    for index in range(shared.stock.size):
        shared.stock.cards[shared.stock.size - 1 - index] = given("stock", 0, index)
    return cards


cdef public int wasm_deck_fault(kozyr_position* blank) noexcept nogil:
    lay_stock(any_common(&tagged(blank).game))
    return any_deck_fault(&tagged(blank).game)


cdef public int wasm_compose(kozyr_position* blank) noexcept nogil:
    """Fill in the clauses of a position line. Returns 0, or the number of a fault."""
    cdef Common shared = any_common(&tagged(blank).game)
    cdef Cards elsewhere = highest_cards(shared.deck_size) & ~lay_stock(shared)
    cdef int seat
    shared.dealer[0], shared.ply[0] = given_or("dealer", 0, shared.dealer[0]), given_or("ply", 0, 0)
    for seat in range(shared.players):
        shared.hands[seat] = given_set("hands", seat)
        elsewhere &= ~shared.hands[seat]
    return any_compose(&tagged(blank).game, elsewhere)


cdef public bint wasm_concede(kozyr_position* position, int seat) noexcept nogil:
    return any_concede(&tagged(position).game, seat)


cdef public bint wasm_ends_match(
    const kozyr_position* outcome, const int64_t* options, int deals, const int64_t* totals
) noexcept nogil:
    return any_ends_match(&tagged(outcome).game, options, deals, totals)


cdef public void wasm_next_seats(
    const kozyr_position* outcome, const int64_t* options
) noexcept nogil:
    tell_seat("dealer", any_next_dealer(&tagged(outcome).game))
    tell_seat("leader", any_next_leader(&tagged(outcome).game, options))


cdef public uint64_t wasm_derive_seed(uint64_t seed, int index) noexcept nogil:
    cdef Rng rng = rng_stream(seed, index)
    return rng_next(&rng)


cdef public double wasm_perft(const kozyr_position* game, int depth) noexcept nogil:
    """The number of leaves, or -1 if there is no memory."""
    cdef Perft job = Perft(depth, depth != 0, False, NULL, NULL, NULL, 0, 0)
    cdef Stop stop = stop_when(NULL, NULL)
    job.untried = <Untried*>malloc((depth + 1) * sizeof(Untried))
    job.line = malloc((depth + 1) * sizeof(AnyGame))
    job.frontiers = <Frontier*>malloc(FRONTIER_PLIES * sizeof(Frontier))
    if job.untried == NULL or job.line == NULL or job.frontiers == NULL:
        return -1
    any_run_perft(&tagged(game).game, &job, &stop)
    return job.leaves
