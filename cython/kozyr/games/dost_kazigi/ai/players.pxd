# Dost Kazığı's quick player, and the bots' settings.

from libc.stdint cimport int64_t, uint16_t, uint64_t

from kozyr.base.ai.bot_settings cimport RANDOM_STYLE, BotSettings, DealModel
from kozyr.base.bits cimport bit, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, highest_cards
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.points cimport by_price, points_of
from kozyr.base.seats cimport side_count, side_of, steps_to
from kozyr.games.dost_kazigi.choices cimport (
    DostChoices, dost_choice, dost_choices, dost_lay_ways, dost_table_ways, dost_ways_from,
)
from kozyr.games.dost_kazigi.declared cimport DostKazigiMatchRules
from kozyr.games.dost_kazigi.moves cimport (
    DOST_MAX_MOVES, dost_legal_moves, dost_move_id, dost_move_of,
)
from kozyr.games.dost_kazigi.play cimport dost_carried
from kozyr.games.dost_kazigi.rules cimport (
    TABLE, DostKazigi, DostMove, dost_is_plain, dost_side_score,
)


cdef inline int merit_of(const DostKazigi* game, int seat, DostMove move) noexcept nogil:
    """For giving cards to another side: the more the better, then the leader, then the nearest."""
    cdef int merit = 0x4000  # More than any stake, for shedding its own pile.
    if move.source != seat:
        merit = points_of(&game.rules.penalties, dost_carried(game, move) | bit(move.card))
    cdef int side = side_of(move.destination, game.rules.teams)
    cdef int nearness = steps_to(move.destination, seat, game.rules.players)
    return merit << 16 | (0x3FFF - dost_side_score(game, side, 0)) << 2 | nearness


cdef inline int dost_house_greedy_move(const DostKazigi* game, int seat) noexcept nogil:
    """Under house rules, where no lay may be allowed. Then it harms its own side least."""
    cdef uint16_t moves[DOST_MAX_MOVES]
    cdef DostMove move
    cdef int index, merit, most = 0, best = NO_MOVE
    for index in range(dost_legal_moves(game, seat, moves)):
        move = dost_move_of(moves[index])
        if move.destination == TABLE:
            merit = -1 - points_of(&game.rules.penalties, bit(move.card))
        elif side_of(move.destination, game.rules.teams) == side_of(seat, game.rules.teams):
            merit = -0x4000 - merit_of(game, seat, move)
        elif move.source < TABLE and move.source != seat:
            merit = -0x1000
        else:
            merit = merit_of(game, seat, move)
        if best == NO_MOVE or merit > most:
            most, best = merit, moves[index]
    return best


cdef inline int dost_greedy_move(const DostKazigi* game, int seat) noexcept nogil:
    if not dost_is_plain(game):
        return dost_house_greedy_move(game, seat)
    cdef int merit, most = -1
    cdef DostChoices choices = dost_choices(game)
    cdef uint64_t ways = (
        choices.ways & (dost_ways_from(seat) | dost_table_ways(seat)) & ~dost_lay_ways(seat)
    )
    cdef int cheapest = by_price(&game.rules.penalties, game.hands[seat], False)
    cdef DostMove move, best = DostMove(cheapest, TABLE, TABLE)
    while ways:
        move = dost_choice(choices, lowest(ways), seat)
        ways = without_lowest(ways)
        if side_of(move.destination, game.rules.teams) == side_of(seat, game.rules.teams):
            continue
        merit = merit_of(game, seat, move)
        if merit > most:
            most, best = merit, move
    return dost_move_id(best)


cdef inline BotSettings dost_bot_settings(const DostKazigi* game) noexcept nogil:
    """No player that was tried guides a search better than chance does.
    Among three or four, coming first counts extra."""
    cdef int rivals = side_count(game.rules.players, game.rules.teams) - 1
    cdef int all_penalties = points_of(&game.rules.penalties, highest_cards(DECK_SIZE))
    return BotSettings(
        rollout_style=RANDOM_STYLE, resolution=1.5, look_ahead=1,
        win_bonus=all_penalties * rivals >> 2 if rivals > 1 else 0, solve_cards=8,
        solves_endings=False,
    )


cdef inline DealModel dost_deal_model(const DostKazigi* game) noexcept nogil:
    """Piles change hands so often that nothing is settled until the last sixteen cards or so."""
    cdef float penalties = points_of(&game.rules.penalties, highest_cards(DECK_SIZE))
    cdef float lateness = game.ply / <float>31
    for _ in range(3):
        lateness *= lateness
    return DealModel(
        (0.5 if game.rules.teams else 0.4) * penalties,
        0.025 * penalties * (game.rules.players < 4), 1 / (1 + lateness),
        1 - 0.75 / (1 + lateness), 0,
    )


cdef inline float dost_deals_left(
    const DostKazigi* game, const int64_t* options, int64_t deals, const float* totals
) noexcept nogil:
    return (<const DostKazigiMatchRules*>options).hands - deals
