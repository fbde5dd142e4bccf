# The simple players of `GreedyBot`. They read only their own hand and what is face up.

from libc.stdint cimport uint64_t

from kozyr.core.bits cimport bit, lowest, without_lowest
from kozyr.core.cards cimport JACK, NO_CARD, Cards, of_rank, of_suit, same_rank
from kozyr.core.dost_kazigi cimport (
    TABLE, DostChoices, DostKazigi, DostMove, dost_carried, dost_choice, dost_choices,
    dost_lay_ways, dost_move_id, dost_score, dost_table_ways, dost_ways_from,
)
from kozyr.core.durak cimport Durak, durak_must_answer, durak_oldest_open, durak_throw_ins
from kozyr.core.durak_moves cimport (
    BEAT, PASS_ID, TAKE_ID, DurakMove, durak_answers, durak_move_id,
)
from kozyr.core.game cimport Position, side
from kozyr.core.pisti cimport Pisti
from kozyr.core.tariff cimport Tariff, tariff_total
from kozyr.search.apart cimport Function, apart


cdef inline int by_price(const Tariff* tariff, Cards cards, bint dearest) noexcept nogil:
    """The cheapest or the dearest card, and of several the lowest."""
    cdef Cards kept
    cdef int digit
    for digit in range(tariff.length - 1, -1, -1):
        kept = cards & (tariff.digits[digit] if dearest else ~tariff.digits[digit])
        cards = kept if kept else cards
    return lowest(cards)


cdef inline int pisti_greedy(const Pisti* game) noexcept nogil:
    cdef Cards hand = game.hands[game.turn]
    cdef Cards capturing = hand & same_rank(game.top)
    if not capturing and game.pile:
        capturing = hand & of_rank(JACK)
    return by_price(&game.rules.card_points, capturing if capturing else hand, capturing != 0)


cdef inline int lowest_plain_first(const Durak* game, Cards cards) noexcept nogil:
    cdef Cards plain = cards & ~of_suit(game.trump)
    return lowest(plain if plain else cards)


cdef inline int durak_greedy(const Durak* game, int seat) noexcept nogil:
    cdef Cards cards
    cdef int target
    if not game.table:
        return lowest_plain_first(game, game.hands[seat])
    if seat == game.defender:
        target = game.attacks[durak_oldest_open(game)]
        cards = durak_answers(game, target)
        if not cards:
            return TAKE_ID
        target = target if game.rules.free_order else NO_CARD
        return durak_move_id(DurakMove(BEAT, target, bit(lowest_plain_first(game, cards))))
    cards = durak_throw_ins(game, seat)
    # Over open cards, in free order, there is no pass to fall back on.
    if (game.stock.size or game.taking) and not durak_must_answer(game):
        cards &= ~of_suit(game.trump)
    return lowest_plain_first(game, cards) if cards else PASS_ID


cdef inline int dost_greedy(const DostKazigi* game) noexcept nogil:
    cdef int seat = game.turn, merit, most = -1
    cdef DostChoices choices = dost_choices(game)
    cdef uint64_t ways = (
        choices.ways & (dost_ways_from(seat) | dost_table_ways(seat)) & ~dost_lay_ways(seat)
    )
    cdef int cheapest = by_price(&game.rules.penalties, game.hands[seat], False)
    cdef DostMove move, best = DostMove(cheapest, TABLE, TABLE)
    while ways:
        move = dost_choice(choices, lowest(ways), seat)
        ways = without_lowest(ways)
        if side(game, move.destination) == side(game, seat):
            continue
        merit = 0x4000  # More than any stake, for shedding its own pile.
        if move.source == TABLE:
            merit = tariff_total(&game.rules.penalties, dost_carried(game, move) | bit(move.card))
        merit = merit << 14 | (0x3FFF - dost_score(game, side(game, move.destination)))
        if merit > most:
            most, best = merit, move
    return dost_move_id(best)


cdef inline int choose_greedily(const Position* game, int seat) noexcept nogil:
    """The move of a seat that has one."""
    if Position is Pisti:
        return pisti_greedy(game)
    elif Position is Durak:
        return durak_greedy(game, seat)
    else:
        return dost_greedy(game)


cdef inline int greedy_move(const Position* game, int seat) noexcept nogil:
    cdef Function choose = apart(<Function>choose_greedily[Position])
    return (<int (*)(const Position*, int) noexcept nogil>choose)(game, seat)
