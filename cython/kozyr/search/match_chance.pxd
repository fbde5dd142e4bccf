# A side's chance of winning a match. The sides' final totals are taken to be spread about their
# expectations, more widely the more play is left, and the chance is a softmax of those.

from libc.math cimport sqrtf
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from kozyr.base.ai.bot_settings cimport DealModel
from kozyr.base.cards cimport Cards
from kozyr.base.noinline cimport noinline
from kozyr.base.seats cimport MAX_SEATS
from kozyr.base.standing cimport Standing
from kozyr.dispatch.game cimport is_over, side, sides
from kozyr.dispatch.matches cimport ends_match, next_dealer
from kozyr.dispatch.players cimport deal_model, deals_left
from kozyr.dispatch.rules cimport Position, high_score_wins, side_score


cdef enum:
    CERTAIN = 1 << 24


cdef inline float decay(float number) noexcept nogil:
    """About e to the minus that, by operations that round alike everywhere."""
    number = 1 + min(number, 64) / 16
    for _ in range(4):
        number *= number
    return 1 / number


cdef inline float deals_after(
    const Position* game, Cards unseen, const Standing* match, const DealModel* model,
    const float* returns, float* totals,
) noexcept nogil:
    """How many deals will follow this one. It writes each side's expected total after it."""
    cdef int64_t exact[MAX_SEATS]
    cdef int index, size = sides(game)
    cdef float scores = model.points_to_come, sign = 1 if high_score_wins(game) else -1
    for index in range(size):
        scores += side_score(game, index, unseen)
    for index in range(size):
        totals[index] = match.totals[index] + (scores + sign * returns[index] * (size - 1)) / size
    if not is_over(game):
        return max(deals_left(game, match.options, match.deals + 1, totals), 0)
    memcpy(exact, match.totals, sizeof(exact))
    for index in range(game.rules.players):
        exact[index] += side_score(game, side(game, index), 0)
        totals[index] = exact[index]
    if ends_match(game, match.options, match.deals + 1, exact):
        return 0
    return max(deals_left(game, match.options, match.deals + 1, totals), 1)


cdef inline void estimate_chances(
    const Position* game, Cards unseen, const Standing* match, const float* returns, bint is_exact,
    float* chances,
) noexcept nogil:
    cdef DealModel model = deal_model(game)
    cdef float totals[MAX_SEATS]
    cdef int index, size = sides(game), dealer = side(game, next_dealer(game))
    cdef float deals = deals_after(game, unseen, match, &model, returns, totals), whole = 0
    # A logistic distribution's scale is 0.55 of its standard deviation.
    cdef float scale = 0.55 * model.spread * sqrtf(deals + (0 if is_exact else model.share_to_come))
    cdef float best = -1e30, extra = deals - size * <int64_t>(deals / size)
    for index in range(size):
        totals[index] *= 1 if high_score_wins(game) else -1
        # The deal goes round, so only the turns beyond the last full round count.
        totals[index] += model.dealer_edge * max(min(extra - (index - dealer + size) % size, 1), 0)
        best = max(best, totals[index])
    for index in range(size):
        if scale:
            chances[index] = decay((best - totals[index]) / max(scale, 0.05))
        else:
            chances[index] = best - totals[index] < 0.5
        whole += chances[index]
    for index in range(size):
        chances[index] /= whole


cdef inline void match_chances(
    const Position* game, Cards unseen, const Standing* match, const float* returns, bint is_exact,
    float* chances,
) noexcept nogil:
    """Each side's chance, given each side's expected return in this deal. Tied sides share it."""
    cdef void (*call)(
        const Position*, Cards, const Standing*, const float*, bint, float*
    ) noexcept nogil
    call = estimate_chances[Position]
    noinline(&call)
    call(game, unseen, match, returns, is_exact, chances)


cdef inline void weigh_by_match(
    const Position* game, const Standing* match, int* gains
) noexcept nogil:
    """Turn a deal's gains into chances, out of CERTAIN. The gains are left in, too small to matter
    until the match is decided."""
    cdef float returns[MAX_SEATS]
    cdef float chances[MAX_SEATS]
    cdef int index
    if not match.counts:
        return
    for index in range(sides(game)):
        returns[index] = <float>gains[index] / (sides(game) - 1)
    match_chances(game, 0, match, returns, True, chances)
    for index in range(sides(game)):
        gains[index] += <int>(chances[index] * CERTAIN)
