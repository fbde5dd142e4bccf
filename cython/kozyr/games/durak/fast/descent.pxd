# Making each of a position's moves straight from the masks, for perft. It states no rule.
# Within a bout a move changes little, so it is made in place. A bout ends on a copy.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

from kozyr.base.bits cimport bit, lowest, without_lowest
from kozyr.base.cards cimport Cards
from kozyr.base.noinline cimport noinline
from kozyr.base.perft cimport Descent
from kozyr.base.seats cimport NOBODY
from kozyr.games.durak.groups cimport next_group
from kozyr.games.durak.moves cimport durak_answers, durak_move_count, durak_plain_defence
from kozyr.games.durak.rules cimport (
    Durak, durak_advance_turn, durak_at_once, durak_attack, durak_beat, durak_end_bout,
    durak_may_exchange, durak_must_answer, durak_oldest_open, durak_pass, durak_take,
    durak_throw_ins,
)


# All that an attack, a beat, a take or a pass changes, but for entries that then mean nothing.
cdef struct Undo:
    Cards hand
    Cards table
    Cards open
    uint32_t ply
    uint8_t turn
    uint8_t holding
    uint8_t passed
    uint8_t attack_count
    uint8_t taking


cdef inline uint64_t leaves_from(Durak* game, Descent below) noexcept nogil:
    return durak_move_count(game) if below.depth == 1 else below.count(game, below.depth, below.job)


cdef inline uint64_t leaves_after_bout(const Durak* game, const Descent* below) noexcept nogil:
    cdef Durak child = game[0]
    durak_end_bout(&child)
    return 0 if child.turn == NOBODY else leaves_from(&child, below[0])


cdef inline uint64_t count_and_undo(
    Durak* game, Undo undo, Descent below, bint often_ends_bout
) noexcept nogil:
    cdef uint64_t (*call)(const Durak*, const Descent*) noexcept nogil
    cdef Descent lent
    cdef uint64_t leaves
    if durak_advance_turn(game):
        leaves = leaves_from(game, below)
    elif often_ends_bout:
        leaves = leaves_after_bout(game, &below)
    else:
        call, lent = leaves_after_bout, below
        noinline(&call)
        leaves = call(game, &lent)
    game.hands[undo.turn], game.table, game.open = undo.hand, undo.table, undo.open
    game.ply, game.turn, game.holding = undo.ply, undo.turn, undo.holding
    game.passed, game.attack_count, game.taking = undo.passed, undo.attack_count, undo.taking
    return leaves


cdef inline bint durak_has_descent(const Durak* game) noexcept nogil:
    return True


cdef inline bint durak_may_descend(const Durak* game) noexcept nogil:
    if durak_may_exchange(game, game.turn):
        return False
    return not durak_must_answer(game) or durak_plain_defence(game)


cdef inline uint64_t durak_descend(Durak* game, Descent below) noexcept nogil:
    cdef Undo undo = Undo(
        game.hands[game.turn], game.table, game.open, game.ply, game.turn, game.holding,
        game.passed, game.attack_count, game.taking,
    )
    cdef uint64_t leaves = 0
    cdef Cards cards
    cdef int index
    if not game.table:
        undo.open = undo.attack_count = undo.taking = 0  # As they are, but now the compiler knows.
        cards = bit(lowest(undo.hand))
        while cards:
            durak_attack(game, undo.turn, cards)
            leaves += count_and_undo(game, undo, below, False)
            cards = next_group(undo.hand, cards, durak_at_once(game, game.limit))
    elif durak_must_answer(game):
        index = durak_oldest_open(game)
        cards = durak_answers(game, game.attacks[index])
        durak_take(game)
        leaves = count_and_undo(game, undo, below, False)
        while cards:
            durak_beat(game, index, lowest(cards))
            leaves += count_and_undo(game, undo, below, False)
            cards = without_lowest(cards)
    else:
        cards = durak_throw_ins(game, undo.turn)
        durak_pass(game, undo.turn)
        leaves = count_and_undo(game, undo, below, True)
        while cards:
            durak_attack(game, undo.turn, bit(lowest(cards)))
            leaves += count_and_undo(game, undo, below, False)
            cards = without_lowest(cards)
    return leaves
