# Durak's positions and moves in the forms that perft's frontier takes. It states no rule.

from libc.stdint cimport uint16_t, uint64_t, uint8_t

from kozyr.base.bits cimport bit, lowest, without_lowest
from kozyr.base.cards cimport Cards
from kozyr.base.perft cimport Choice
from kozyr.base.seats cimport only
from kozyr.games.durak.groups cimport next_group
from kozyr.games.durak.moves cimport durak_answers
from kozyr.games.durak.rules cimport (
    Durak, durak_assume_usual_position, durak_at_once, durak_attack, durak_beat, durak_end_move,
    durak_must_answer, durak_oldest_open, durak_pass, durak_take, durak_throw_ins,
)


cdef enum:
    LEADING
    THROWING
    GIVING
    ANSWERING
    ANSWERING_SEVERAL


# All that the moves to come depend on, under the usual rules. The attacker becomes seat 0.
cdef struct DurakNode:
    Cards attacker
    Cards defender
    Cards table
    Cards open
    uint16_t idle_bouts
    uint8_t stock_size
    uint8_t limit
    uint8_t attack_count


cdef inline int durak_last_phase(const Durak* game) noexcept nogil:
    return ANSWERING


cdef inline int durak_phase(const Durak* game) noexcept nogil:
    if not game.table:
        return LEADING
    if durak_must_answer(game):
        return ANSWERING + (without_lowest(game.open) != 0)
    return THROWING + game.taking


cdef inline Choice durak_first_choice(const Durak* game, int phase) noexcept nogil:
    """To take or to pass. Then come the cards that may be played, or the first group to lead."""
    if phase == LEADING:
        return Choice(0, 0, bit(lowest(game.hands[game.turn])))
    if phase == ANSWERING:
        return Choice(0, 1, durak_answers(game, game.attacks[durak_oldest_open(game)]))
    return Choice(0, 1, durak_throw_ins(game, game.turn))


cdef inline Choice durak_next_choice(const Durak* game, int phase, uint64_t word) noexcept nogil:
    cdef int most = durak_at_once(game, game.limit)
    if phase == LEADING:
        return Choice(word, 1, next_group(game.hands[game.turn], word, most))
    return Choice(bit(lowest(word)), 1, without_lowest(word))


cdef inline void durak_play_choice(
    Durak* game, int phase, bint first, uint64_t word, int variant
) noexcept nogil:
    if phase == ANSWERING and first:
        durak_take(game)
    elif phase == ANSWERING:
        durak_beat(game, durak_oldest_open(game), lowest(word))
    elif first:
        durak_pass(game, game.turn)
    else:
        durak_attack(game, game.turn, word)
    durak_end_move(game)


cdef inline size_t durak_node_size(const Durak* game, bint usual) noexcept nogil:
    cdef int index
    if durak_must_answer(game):  # In play the open cards ascend, but a line may give any order.
        for index in range(durak_oldest_open(game) + 1, game.attack_count):
            usual &= game.attacks[index - 1] < game.attacks[index]
    return sizeof(DurakNode) if usual else 0


cdef inline void durak_pack(const Durak* game, void* node, bint usual) noexcept nogil:
    (<DurakNode*>node)[0] = DurakNode(
        game.hands[game.attacker], game.hands[game.defender], game.table, game.open,
        game.idle_bouts, game.stock.size, game.limit, game.attack_count,
    )


cdef inline void durak_mend(Durak* game) noexcept nogil:
    if durak_must_answer(game):
        game.attacks[durak_oldest_open(game)] = lowest(game.open)


cdef inline void durak_unpack(Durak* game, const void* place, int phase, bint usual) noexcept nogil:
    cdef const DurakNode* node = <const DurakNode*>place
    cdef bint led = phase != LEADING
    game.defender, game.turn, game.taking = 1, phase == ANSWERING, phase == GIVING
    durak_assume_usual_position(game)
    game.hands[0], game.hands[1] = node.attacker, node.defender
    # An attacker who is on turn has a card.
    game.holding = only(1) | (node.attacker != 0 or phase != ANSWERING)
    game.table = node.table if led else 0
    game.open = node.open if led and phase != THROWING else 0
    game.attack_count = node.attack_count if led else 0
    game.idle_bouts, game.stock.size, game.limit = node.idle_bouts, node.stock_size, node.limit
    game.ply = game.known = game.discard = game.passed = 0
    if phase == ANSWERING:
        game.attacks[durak_oldest_open(game)] = lowest(game.open)
