# The three games behind one set of operations. `Position` is a fused type, so an algorithm
# written over it is compiled once for each game, with the rules inlined.
#
# Every position has `rules.players`, `rules.teams`, `hands`, `stock`, `dealer`, `turn` and
# `ply`. Copy a position to undo a move.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.core.bits cimport count
from kozyr.core.cards cimport DECK_SIZE, Cards
from kozyr.core.dost_kazigi cimport (
    DOST_ACTIONS, DostKazigi, dost_apply, dost_choices, dost_deal, dost_key, dost_move_of,
    dost_moves, dost_play_random, dost_refusal, dost_rules_key, dost_score,
)
from kozyr.core.durak cimport (
    Durak, durak_awaited, durak_deal, durak_key, durak_rules_key, durak_score,
)
from kozyr.core.durak_moves cimport (
    DURAK_ACTIONS, DURAK_MAX_MOVES, durak_action_count, durak_move_count, durak_moves,
    durak_play, durak_play_random, durak_refusal,
)
from kozyr.core.pisti cimport (
    PISTI_ACTIONS, Pisti, pisti_deal, pisti_deck_fault, pisti_key, pisti_moves, pisti_play,
    pisti_play_random, pisti_refusal, pisti_rules_key, pisti_score,
)
from kozyr.core.rng cimport Rng, shuffle
from kozyr.core.seats cimport MAX_SEATS, NOBODY, Seats, only, side_count, side_of
from kozyr.core.stock cimport stock_fill
from kozyr.core.verdicts cimport GAME_OVER, SOUND, UNKNOWN_MOVE, Fault, Refusal

ctypedef fused Position:
    Pisti
    Durak
    DostKazigi


cdef enum:
    MAX_MOVES = DURAK_MAX_MOVES


cdef inline bint is_over(const Position* game) noexcept nogil:
    return game.turn == NOBODY


cdef inline int sides(const Position* game) noexcept nogil:
    return side_count(game.rules.players, game.rules.teams)


cdef inline int side(const Position* game, int seat) noexcept nogil:
    return side_of(seat, game.rules.teams)


cdef inline int deck_size(const Position* game) noexcept nogil:
    if Position is Durak:
        return game.rules.deck_size
    else:
        return DECK_SIZE


cdef inline int action_count(const Position* game) noexcept nogil:
    """Every legal move's id is below this."""
    if Position is Pisti:
        return PISTI_ACTIONS
    elif Position is Durak:
        return durak_action_count(&game.rules)
    else:
        return DOST_ACTIONS


cdef inline Fault deck_fault(const Position* game) noexcept nogil:
    """Whether the whole deck in a blank position's stock may be dealt."""
    if Position is Pisti:
        return pisti_deck_fault(&game.stock)
    else:
        return SOUND


cdef inline void shuffle_deck(Position* game, Rng* rng) noexcept nogil:
    """Put a shuffled deck in the stock of a blank position: all zeros but rules and dealer."""
    stock_fill(&game.stock, deck_size(game))
    while True:
        shuffle(game.stock.cards, deck_size(game), rng)
        if deck_fault(game) == SOUND:
            return


cdef inline void deal(Position* game, int leader) noexcept nogil:
    """Deal the deck in a blank position's stock. `leader` is for Durak, and may be NOBODY."""
    if Position is Pisti:
        pisti_deal(game)
    elif Position is Durak:
        durak_deal(game, leader)
    else:
        dost_deal(game)


cdef inline Seats awaited(const Position* game) noexcept nogil:
    if is_over(game):
        return 0
    if Position is Durak:
        return durak_awaited(game)
    else:
        return only(game.turn)


cdef inline int legal_moves(const Position* game, int seat, uint16_t* moves) noexcept nogil:
    """Write a seat's moves in ascending order to a buffer of MAX_MOVES, and count them."""
    if is_over(game):
        return 0
    if Position is Pisti:
        return pisti_moves(game, seat, moves)
    elif Position is Durak:
        return durak_moves(game, seat, moves)
    else:
        return dost_moves(game, seat, moves)


cdef inline int move_count(const Position* game) noexcept nogil:
    """How many moves the seat on turn has."""
    if is_over(game):
        return 0
    if Position is Pisti:
        return count(game.hands[game.turn])
    elif Position is Durak:
        return durak_move_count(game)
    else:
        return count(dost_choices(game).ways)


cdef inline Refusal refusal(const Position* game, int seat, int action) noexcept nogil:
    """Check any `action` for a seat at the table."""
    cdef int ids = action_count(game)
    if Position is Durak:
        ids = DURAK_ACTIONS  # A move that an option switches off is refused by that option.
    if not 0 <= action < ids:
        return UNKNOWN_MOVE
    if is_over(game):
        return GAME_OVER
    if Position is Pisti:
        return pisti_refusal(game, seat, action)
    elif Position is Durak:
        return durak_refusal(game, seat, action)
    else:
        return dost_refusal(game, seat, action)


cdef inline void play(Position* game, int seat, int action) noexcept nogil:
    """Play a legal move. Nothing is checked."""
    if Position is Pisti:
        pisti_play(game, action)
    elif Position is Durak:
        durak_play(game, seat, action)
    else:
        dost_apply(game, dost_move_of(action))


cdef inline int play_random(Position* game, Rng* rng) noexcept nogil:
    """Play a uniformly random move for the seat on turn, and return it. The game is not over."""
    if Position is Pisti:
        return pisti_play_random(game, rng)
    elif Position is Durak:
        return durak_play_random(game, rng)
    else:
        return dost_play_random(game, rng)


cdef inline int side_score(const Position* game, int side, Cards unseen) noexcept nogil:
    """A side's score, leaving out cards in `unseen`."""
    if Position is Pisti:
        return pisti_score(game, side, unseen)
    elif Position is Durak:
        return durak_score(game, side)
    else:
        return dost_score(game, side)


cdef inline void side_gains(const Position* game, int* gains) noexcept nogil:
    """Each side's return in a finished game, times `sides - 1` to keep it whole."""
    cdef int scores[MAX_SEATS]
    cdef int index, total = 0, sign = -1
    if Position is Pisti:
        sign = 1
    for index in range(sides(game)):
        scores[index] = side_score(game, index, 0)
        total += scores[index]
    for index in range(sides(game)):
        gains[index] = sign * (scores[index] * sides(game) - total)


cdef inline uint64_t rules_key(const Position* game) noexcept nogil:
    if Position is Pisti:
        return pisti_rules_key(&game.rules)
    elif Position is Durak:
        return durak_rules_key(game)
    else:
        return dost_rules_key(&game.rules)


cdef inline uint64_t position_key(const Position* game) noexcept nogil:
    if Position is Pisti:
        return pisti_key(game)
    elif Position is Durak:
        return durak_key(game)
    else:
        return dost_key(game)
