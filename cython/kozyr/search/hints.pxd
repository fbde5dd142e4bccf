# The solver's view of a game, over the fused type. A gain is side 0's return.

from libc.stdint cimport uint64_t

from kozyr.core.bits cimport bit
from kozyr.core.cards cimport DECK_SIZE, Cards
from kozyr.core.durak cimport Durak
from kozyr.core.game cimport Position, rules_key, side_gains
from kozyr.core.pisti cimport Pisti
from kozyr.core.rng cimport absorb
from kozyr.core.seats cimport MAX_SEATS
from kozyr.search.durak_hints cimport durak_bout_key, durak_candidates, durak_runs_out
from kozyr.search.durak_taste cimport Weights
from kozyr.search.fishing_hints cimport (
    dost_candidates, dost_future_key, pisti_banked, pisti_candidates, pisti_future_key,
)
from kozyr.search.ranking cimport Ranked
from kozyr.search.table cimport INFINITE


# A search only draws from the root's stock, so what is left of it is known by its size.
cdef struct Stocks:
    uint64_t keys[DECK_SIZE + 1]  # These stand for the rules too.
    Cards cards[DECK_SIZE + 1]


cdef inline void prepare_root(Position* game, Stocks* stocks) noexcept nogil:
    cdef int size
    if Position is Durak:
        # No line that the solver can hold is this long, so the counter is out of the way.
        game.rules.stalemate_bouts = 0xFFFF
        game.idle_bouts = 0
    stocks.keys[0] = rules_key(game)
    stocks.cards[0] = 0
    for size in range(game.stock.size):
        stocks.keys[size + 1] = absorb(stocks.keys[size], game.stock.cards[size])
        stocks.cards[size + 1] = stocks.cards[size] | bit(game.stock.cards[size])


cdef inline int greatest_gain(const Position* game) noexcept nogil:
    if Position is Durak:
        return 1
    else:
        return INFINITE


cdef inline bint favours_narrow_proofs(const Position* game) noexcept nogil:
    """Only wins matter, and the position is large enough for a wrong try to cost dear."""
    if Position is Durak:
        return game.stock.size > 2
    else:
        return False


cdef inline int mover_sign(const Position* game) noexcept nogil:
    """1 if side 0 is on turn, else -1. With two sides, a seat's side is its parity."""
    return 1 - 2 * (game.turn & 1)


cdef inline int final_gain(const Position* game) noexcept nogil:
    cdef int gains[MAX_SEATS]
    side_gains(game, gains)
    return gains[0]


cdef inline bint is_checkpoint(const Position* game) noexcept nogil:
    """Whether the position is worth a place in the table."""
    if Position is Durak:
        return not game.table
    else:
        return game.stock.size or game.hands[game.dealer] & (game.hands[game.dealer] - 1)


cdef inline bint mover_wins_outright(const Position* game) noexcept nogil:
    """At a checkpoint: the side on turn gets `greatest_gain`, with no search needed."""
    if Position is Durak:
        return durak_runs_out(game)
    else:
        return False


cdef inline int checkpoints_since_progress(const Position* game) noexcept nogil:
    """How far back a repetition could lie."""
    if Position is Durak:
        # Without transfers, a take between two players only ever shrinks one hand.
        return game.idle_bouts if game.rules.transfer or game.rules.teams else 0
    else:
        return 0


cdef inline uint64_t future_key(const Position* game, const Stocks* stocks) noexcept nogil:
    """Checkpoints with one key offer the side on turn the same gain, beyond `banked_gain`."""
    cdef uint64_t key = stocks.keys[game.stock.size]
    if Position is Pisti:
        key = pisti_future_key(game, key)
    elif Position is Durak:
        key = durak_bout_key(game, key)
    else:
        key = dost_future_key(game, key, stocks.cards[game.stock.size])
    return key | 1


cdef inline int banked_gain(const Position* game) noexcept nogil:
    if Position is Pisti:
        return pisti_banked(game)
    else:
        return 0


cdef inline int candidates(
    const Position* game, int previous, Weights weights, Ranked* moves
) noexcept nogil:
    """Enough of the legal moves to include a best one, the likeliest first."""
    if Position is Pisti:
        return pisti_candidates(game, moves)
    elif Position is Durak:
        return durak_candidates(game, previous, weights, moves)
    else:
        return dost_candidates(game, moves)
