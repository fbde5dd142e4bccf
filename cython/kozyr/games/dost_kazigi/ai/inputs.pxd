# What Dost Kazığı's network is told. Ranks differ only in being cheap or dear.

from libc.limits cimport INT_MAX
from libc.stdint cimport uint64_t

from kozyr.base.ai.inputs cimport Inputs, one_if, one_of, set_input, up_to
from kozyr.base.bits cimport count, lowest, without_lowest
from kozyr.base.cards cimport (
    Cards, of_suit, paired_ranks, rank_counts, rank_of, ranks_in, same_rank,
)
from kozyr.base.packets cimport PACKET, PACKET_SEATS
from kozyr.base.seats cimport seat_after, side_count, side_of, steps_to
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_pile_penalty, dost_side_score, dost_top


cdef enum:
    FIRST_DEAR_RANK = 5  # Seven.


cdef inline const char* dost_network_name(const DostKazigi* game) noexcept nogil:
    return "dost-kazigi"


cdef inline void dost_put_piles(
    Inputs* inputs, const DostKazigi* game, int seat, Cards hand, Cards unseen
) noexcept nogil:
    """Round from the seat's own: what each pile is worth, and who could still move it."""
    cdef Cards tops = 0, top
    cdef int steps, penalty, movers, last = game.stock.size == 0
    for steps in range(PACKET_SEATS):
        penalty = dost_pile_penalty(game, seat) if steps < game.rules.players else 0
        top = same_rank(dost_top(game, seat))
        movers = ((top & hand) != 0) * 4 + min(count(top & unseen), 3)
        one_if(inputs, penalty > 0, penalty >> 3, 20)
        one_if(inputs, penalty > 0, min(penalty // 24, 4) * 8 + movers, 40)
        one_if(inputs, penalty > 0 and last, (penalty >= 48) * 8 + movers, 16)
        one_if(inputs, penalty > 0 and (top & tops) != 0, 0, 1)
        tops |= top
        seat = seat_after(seat, game.rules.players)


cdef inline void dost_put_ranks(
    Inputs* inputs, const DostKazigi* game, Cards hand, Cards unseen
) noexcept nogil:
    cdef uint64_t held = rank_counts(hand), laid = rank_counts(game.table)
    cdef uint64_t live = rank_counts(unseen), ranks = ranks_in(hand | game.table) & of_suit(0)
    cdef int place, state, last = game.stock.size == 0
    while ranks:
        place = lowest(ranks)
        ranks = without_lowest(ranks)
        state = min(<int>(held >> place & 7), 2) * 3 + min(<int>(laid >> place & 7), 2) - 1
        state = (state * 4 + (live >> place & 3)) * 2 + (rank_of(place) >= FIRST_DEAR_RANK)
        set_input(inputs, state * 2 + last, True)
    inputs.total += 128
    up_to(inputs, count(paired_ranks(unseen)) >> 2, 13)


cdef inline void dost_put_inputs(
    const DostKazigi* game, int seat, Cards unseen, Inputs* inputs
) noexcept nogil:
    cdef int players = game.rules.players, sides = side_count(players, game.rules.teams)
    cdef int side = side_of(seat, game.rules.teams), own = dost_side_score(game, side, 0)
    cdef int steps, score, others = 0, least = INT_MAX, leader = 0
    cdef int rounds = game.stock.size // (PACKET * players)
    cdef Cards hand = game.hands[seat] & ~unseen
    for steps in range(1, sides):
        side = seat_after(side, sides)
        score = dost_side_score(game, side, 0)
        others += score
        if score < least:
            least, leader = score, steps
    inputs.centre, inputs.reach = <float>others / (sides - 1) - own, 300
    one_of(inputs, (players - 2 + game.rules.teams) * 2 + game.rules.came_from, 8)
    one_of(inputs, min(rounds, 2) * 4 + steps_to(seat, game.dealer, players), 12)
    one_of(inputs, rounds * 5 + count(hand), 30)
    one_of(inputs, (rounds > 0) * 25 + max(min((own - least + 99) >> 3, 24), 0), 50)
    one_of(inputs, (leader - 1) * 3 + (own > least) + (own >= least), 9)
    dost_put_piles(inputs, game, seat, hand, unseen)
    dost_put_ranks(inputs, game, hand, unseen)
