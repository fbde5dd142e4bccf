# Dost Kazığı's quick player, and the bots' settings.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport bit, lowest, without_lowest
from kozyr.base.bot_settings cimport RANDOM_STYLE, BotSettings
from kozyr.base.cards cimport DECK_SIZE, highest_cards
from kozyr.base.points cimport by_price, points_of
from kozyr.base.seats cimport side_count, side_of
from kozyr.games.dost_kazigi.choices cimport (
    DostChoices, dost_choice, dost_choices, dost_lay_ways, dost_table_ways, dost_ways_from,
)
from kozyr.games.dost_kazigi.moves cimport dost_move_id
from kozyr.games.dost_kazigi.rules cimport (
    TABLE, DostKazigi, DostMove, dost_carried, dost_side_score,
)


cdef inline int dost_greedy_move(const DostKazigi* game, int seat) noexcept nogil:
    cdef int side, merit, most = -1
    cdef DostChoices choices = dost_choices(game)
    cdef uint64_t ways = (
        choices.ways & (dost_ways_from(seat) | dost_table_ways(seat)) & ~dost_lay_ways(seat)
    )
    cdef int cheapest = by_price(&game.rules.penalties, game.hands[seat], False)
    cdef DostMove move, best = DostMove(cheapest, TABLE, TABLE)
    while ways:
        move = dost_choice(choices, lowest(ways), seat)
        ways = without_lowest(ways)
        side = side_of(move.destination, game.rules.teams)
        if side == side_of(seat, game.rules.teams):
            continue
        merit = 0x4000  # More than any stake, for shedding its own pile.
        if move.source == TABLE:
            merit = points_of(&game.rules.penalties, dost_carried(game, move) | bit(move.card))
        merit = merit << 14 | (0x3FFF - dost_side_score(game, side, 0))
        if merit > most:
            most, best = merit, move
    return dost_move_id(best)


cdef inline BotSettings dost_bot_settings(const DostKazigi* game) noexcept nogil:
    """No player that was tried guides a search better than chance does, and imagining greedy
    rivals more often loses to searching ones. Among three or four, coming first counts extra."""
    cdef int rivals = side_count(game.rules.players, game.rules.teams) - 1
    cdef int all_penalties = points_of(&game.rules.penalties, highest_cards(DECK_SIZE))
    return BotSettings(
        rollout_style=RANDOM_STYLE, greedy_odds=112,
        win_bonus=all_penalties * rivals >> 2 if rivals > 1 else 0, solve_cards=8,
        solves_endings=False,
    )
