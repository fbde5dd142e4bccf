# A position of whichever game, for callers that learn the game at run time. A loop should
# branch on `kind` once and then use game.pxd.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from kozyr.core.bits cimport quotient
from kozyr.core.cards cimport Cards
from kozyr.core.dost_kazigi cimport DostKazigi
from kozyr.core.durak cimport Durak
from kozyr.core.game cimport (
    Position, action_count, awaited, deal, deck_fault, deck_size, legal_moves, play, position_key,
    refusal, shuffle_deck, side, side_gains, side_score, sides,
)
from kozyr.core.knowledge cimport conceal, exposed, redeal, tidy
from kozyr.core.pisti cimport Pisti
from kozyr.core.rng cimport Rng
from kozyr.core.seats cimport MAX_SEATS, NOBODY, Seats
from kozyr.core.stock cimport Stock
from kozyr.core.verdicts cimport Fault, Refusal


cdef enum GameKind:
    NO_GAME
    PISTI
    DURAK
    DOST_KAZIGI


cdef union OneOfThree:
    Pisti pisti
    Durak durak
    DostKazigi dost


cdef struct AnyGame:
    OneOfThree of
    uint8_t kind


# Where a position keeps what all three have. It is never stored.
cdef struct Common:
    int players
    int teams
    int turn
    int deck_size
    int action_count
    uint8_t* dealer
    uint32_t* ply
    Cards* hands
    Stock* stock


cdef inline Common common_of(Position* game) noexcept nogil:
    return Common(
        game.rules.players, game.rules.teams, game.turn, deck_size(game), action_count(game),
        &game.dealer, &game.ply, &game.hands[0], &game.stock,
    )


cdef inline Common common(AnyGame* game) noexcept nogil:
    if game.kind == PISTI:
        return common_of(&game.of.pisti)
    if game.kind == DURAK:
        return common_of(&game.of.durak)
    return common_of(&game.of.dost)


cdef inline void any_copy(AnyGame* copy, const AnyGame* game) noexcept nogil:
    """Unlike an assignment, this is sure to carry the zeros in the padding."""
    memcpy(copy, game, sizeof(AnyGame))


cdef inline void any_shuffle(AnyGame* game, Rng* rng) noexcept nogil:
    if game.kind == PISTI:
        shuffle_deck(&game.of.pisti, rng)
    elif game.kind == DURAK:
        shuffle_deck(&game.of.durak, rng)
    else:
        shuffle_deck(&game.of.dost, rng)


cdef inline Fault any_deck_fault(AnyGame* game) noexcept nogil:
    if game.kind == PISTI:
        return deck_fault(&game.of.pisti)
    if game.kind == DURAK:
        return deck_fault(&game.of.durak)
    return deck_fault(&game.of.dost)


cdef inline void any_deal(AnyGame* game, int leader) noexcept nogil:
    if game.kind == PISTI:
        deal(&game.of.pisti, leader)
    elif game.kind == DURAK:
        deal(&game.of.durak, leader)
    else:
        deal(&game.of.dost, leader)


cdef inline Seats any_awaited(AnyGame* game) noexcept nogil:
    if game.kind == PISTI:
        return awaited(&game.of.pisti)
    if game.kind == DURAK:
        return awaited(&game.of.durak)
    return awaited(&game.of.dost)


cdef inline int any_moves(AnyGame* game, int seat, uint16_t* moves) noexcept nogil:
    if game.kind == PISTI:
        return legal_moves(&game.of.pisti, seat, moves)
    if game.kind == DURAK:
        return legal_moves(&game.of.durak, seat, moves)
    return legal_moves(&game.of.dost, seat, moves)


cdef inline Refusal any_refusal(AnyGame* game, int seat, int action) noexcept nogil:
    if game.kind == PISTI:
        return refusal(&game.of.pisti, seat, action)
    if game.kind == DURAK:
        return refusal(&game.of.durak, seat, action)
    return refusal(&game.of.dost, seat, action)


cdef inline void any_play(AnyGame* game, int seat, int action) noexcept nogil:
    if game.kind == PISTI:
        play(&game.of.pisti, seat, action)
    elif game.kind == DURAK:
        play(&game.of.durak, seat, action)
    else:
        play(&game.of.dost, seat, action)


cdef inline int any_score(AnyGame* game, int seat, Cards unseen) noexcept nogil:
    if game.kind == PISTI:
        return side_score(&game.of.pisti, side(&game.of.pisti, seat), unseen)
    if game.kind == DURAK:
        return side_score(&game.of.durak, side(&game.of.durak, seat), unseen)
    return side_score(&game.of.dost, side(&game.of.dost, seat), unseen)


cdef inline void seat_returns(const Position* game, double* returns) noexcept nogil:
    cdef int gains[MAX_SEATS]
    cdef int seat
    cdef double share = sides(game) - 1
    if game.turn == NOBODY:
        side_gains(game, gains)
    for seat in range(game.rules.players):
        returns[seat] = quotient(gains[side(game, seat)], share) if game.turn == NOBODY else 0


cdef inline void any_returns(AnyGame* game, double* returns) noexcept nogil:
    if game.kind == PISTI:
        seat_returns(&game.of.pisti, returns)
    elif game.kind == DURAK:
        seat_returns(&game.of.durak, returns)
    else:
        seat_returns(&game.of.dost, returns)


cdef inline uint64_t any_key(AnyGame* game) noexcept nogil:
    if game.kind == PISTI:
        return position_key(&game.of.pisti)
    if game.kind == DURAK:
        return position_key(&game.of.durak)
    return position_key(&game.of.dost)


cdef inline Cards any_exposed(AnyGame* game) noexcept nogil:
    if game.kind == PISTI:
        return exposed(&game.of.pisti)
    if game.kind == DURAK:
        return exposed(&game.of.durak)
    return exposed(&game.of.dost)


cdef inline void any_tidy(AnyGame* game) noexcept nogil:
    if game.kind == PISTI:
        tidy(&game.of.pisti)
    elif game.kind == DURAK:
        tidy(&game.of.durak)
    else:
        tidy(&game.of.dost)


cdef inline Cards any_conceal(AnyGame* game, int seat) noexcept nogil:
    if game.kind == PISTI:
        return conceal(&game.of.pisti, seat)
    if game.kind == DURAK:
        return conceal(&game.of.durak, seat)
    return conceal(&game.of.dost, seat)


cdef inline void any_redeal(AnyGame* game, Cards unseen, Rng* rng) noexcept nogil:
    if game.kind == PISTI:
        redeal(&game.of.pisti, unseen, rng)
    elif game.kind == DURAK:
        redeal(&game.of.durak, unseen, rng)
    else:
        redeal(&game.of.dost, unseen, rng)
