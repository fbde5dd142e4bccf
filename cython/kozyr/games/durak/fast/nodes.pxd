# Durak's positions, packed for perft's frontier. It states no rule.

from libc.stdint cimport uint16_t, uint64_t, uint8_t
from libc.string cimport memcpy

from kozyr.base.bits cimport assume, bit, count, lowest
from kozyr.base.cards cimport DECK_SIZE, Cards, same_rank
from kozyr.base.perft cimport NO_FORM, UNSETTLED
from kozyr.base.seats cimport MAX_SEATS, NOBODY, all_seats, only
from kozyr.games.durak.declared cimport (
    THROWERS_ALL, THROWERS_NOBODY, durak_assume_usual_options, durak_is_usual,
)
from kozyr.games.durak.rules cimport (
    Durak, durak_assume_usual_position, durak_must_answer, durak_oldest_open, durak_throwers,
)


cdef enum:  # The phases.
    LEADING
    THROWING
    GIVING
    ANSWERING


cdef enum:  # The forms.
    USUAL_RULES
    TWO_SEATS
    TWO_WITH_TRANSFERS
    MORE_SEATS


cdef enum:
    TAKING = 16  # In `transfer`.
    LOWER_LIMIT = 1 << 14  # In `order`, as is the next.
    TRANSFER_BARRED = 1 << 15


# All that the moves to come depend on. With two seats the attacker becomes seat 0, and the node
# ends after their hands.
cdef struct DurakNode:
    Cards table
    Cards open
    uint8_t attack_count
    uint8_t transfer  # Only while it is unsettled: the suits that are laid down, if any.
    uint8_t limit
    uint8_t stock_size
    uint16_t idle_bouts
    uint16_t order  # The suits of the oldest open card, of the oldest two, and of three.
    Cards hands[MAX_SEATS]  # They may still have cards that are on the table.
    uint8_t turn
    uint8_t passed
    uint8_t throwers  # Those who hold a card.
    uint8_t playing
    uint8_t attacker
    uint8_t defender
    uint8_t target
    uint8_t leader


cdef inline Cards in_rank_of(Cards cards, uint64_t suits) noexcept nogil:
    return suits << (lowest(cards) & ~3)


cdef inline int oldest_of(Cards cards, unsigned order) noexcept nogil:
    """Open cards are of one rank. Without transfers, the lowest is the oldest."""
    cdef int club = lowest(cards) & ~3
    return club | lowest((order | 0xF000) & (cards >> club) * 0x1111) & 3


cdef inline int durak_node_forms(const Durak* game) noexcept nogil:
    return 4


cdef inline int durak_node_form(const Durak* game) noexcept nogil:
    cdef int index
    if durak_must_answer(game):  # A line may have open cards that no play leads to.
        if game.open & ~same_rank(lowest(game.open)):
            return NO_FORM
        for index in range(durak_oldest_open(game) + 1, game.attack_count):
            if game.attacks[index - 1] > game.attacks[index] and not game.rules.transfer:
                return NO_FORM
    if game.rules.players > 2:
        return MORE_SEATS
    return USUAL_RULES if durak_is_usual(&game.rules) else TWO_SEATS + game.rules.transfer


cdef inline size_t durak_node_size(const Durak* game, int form) noexcept nogil:
    return sizeof(DurakNode) if form == MORE_SEATS else 5 * sizeof(Cards)


cdef inline void pack_roles(const Durak* game, DurakNode* node, int form) noexcept nogil:
    """What stays the same until the node is next settled."""
    cdef unsigned suits = 0, order = 0
    cdef int index
    node.limit, node.stock_size, node.idle_bouts = game.limit, game.stock.size, game.idle_bouts
    if game.rules.transfer and durak_must_answer(game):
        for index in range(min(count(game.open), 3)):
            suits |= bit(game.attacks[durak_oldest_open(game) + index] & 3)
            order |= suits << (4 * index)
    node.order = order | LOWER_LIMIT * game.lower_limit | TRANSFER_BARRED * game.transfer_barred
    if form == MORE_SEATS:
        for index in range(MAX_SEATS):
            node.hands[index] = game.hands[index]
        node.playing, node.attacker, node.defender = game.playing, game.attacker, game.defender
        node.target, node.leader = game.target, game.leader
        node.throwers = durak_throwers(game) & game.holding
    else:
        node.hands[0], node.hands[1] = game.hands[game.attacker], game.hands[game.defender]


cdef inline void durak_pack(
    const Durak* game, void* place, const void* parent, uint64_t word, int phase, int form
) noexcept nogil:
    cdef DurakNode* node = <DurakNode*>place
    if parent == NULL:
        pack_roles(game, node, form)
    else:
        memcpy(node, parent, durak_node_size(game, form))
    node.table, node.open, node.attack_count = game.table, game.open, game.attack_count
    if game.turn == NOBODY:
        node.transfer = word >> DECK_SIZE | TAKING * game.taking
    if form == MORE_SEATS:
        node.turn, node.passed = game.turn, game.passed
        if parent != NULL:
            node.throwers = game.holding


cdef inline void mend_oldest(Durak* game, const DurakNode* node) noexcept nogil:
    game.attacks[durak_oldest_open(game)] = (
        oldest_of(game.open, node.order & 0xFFF) if game.rules.transfer else lowest(game.open)
    )


cdef inline void durak_mend(Durak* game, const void* parent, int phase, int form) noexcept nogil:
    cdef const DurakNode* node = <const DurakNode*>parent
    if form == MORE_SEATS and phase != LEADING:
        game.hands[game.turn] = node.hands[game.turn] & ~game.table
    if durak_must_answer(game) and phase != LEADING:
        mend_oldest(game, node)


cdef inline void unpack_more_seats(Durak* game, const DurakNode* node, int phase) noexcept nogil:
    cdef int seat
    assume(game.rules.players > 2)
    game.attacker, game.defender, game.holding = node.attacker, node.defender, node.throwers
    game.turn = node.defender if phase == ANSWERING else node.turn
    game.passed = node.passed if phase != LEADING else 0
    if phase == LEADING or phase == UNSETTLED:
        game.playing, game.target, game.leader = node.playing, node.target, node.leader
        for seat in range(MAX_SEATS):
            game.hands[seat] = node.hands[seat] & ~game.table
    else:  # `holding` then stands for all that says who may throw in.
        game.rules.throwers, game.rules.teams = THROWERS_ALL, False
        game.playing = all_seats(MAX_SEATS)
        game.hands[game.turn] = node.hands[game.turn] & ~game.table


cdef inline void durak_unpack(Durak* game, const void* place, int phase, int form) noexcept nogil:
    cdef const DurakNode* node = <const DurakNode*>place
    cdef bint led = phase != LEADING
    cdef Cards left
    cdef int index
    game.rules.free_order = game.rules.show_transfer = game.rules.trump_exchange = False
    game.rules.attacker_first = False
    game.taking = node.transfer >= TAKING if phase == UNSETTLED else phase == GIVING
    game.table = node.table if led else 0
    game.open = node.open if led and phase != THROWING else 0
    game.attack_count = node.attack_count if led else 0
    game.idle_bouts, game.stock.size, game.limit = node.idle_bouts, node.stock_size, node.limit
    game.ply = game.known = game.discard = 0
    assume(not led or game.table != 0)
    assume(phase != ANSWERING or game.open != 0)
    if form == MORE_SEATS:
        unpack_more_seats(game, node, phase)
    else:
        game.rules.players, game.rules.teams = 2, False
        game.rules.transfer = form == TWO_WITH_TRANSFERS
        if game.rules.throwers != THROWERS_NOBODY:  # Between two, the other choices are alike.
            game.rules.throwers = THROWERS_ALL
        game.defender, game.turn, game.passed = 1, phase == ANSWERING, 0
        durak_assume_usual_position(game)
        game.hands[0], game.hands[1] = node.hands[0] & ~game.table, node.hands[1] & ~game.table
        # An attacker who is on turn has a card.
        game.holding = only(1) | (game.hands[0] != 0 or phase != ANSWERING)
    if form == USUAL_RULES:
        durak_assume_usual_options(&game.rules)
    else:
        game.lower_limit = node.order & LOWER_LIMIT != 0
        game.transfer_barred = node.order & TRANSFER_BARRED != 0
    if phase == ANSWERING:
        mend_oldest(game, node)
    elif phase == UNSETTLED and game.rules.transfer and node.transfer & 15:
        left, game.holding = game.open, 0
        for index in range(game.attack_count):
            game.attacks[index] = oldest_of(left, node.order & 0xFFF)
            left ^= bit(game.attacks[index])
        for index in range(game.rules.players):
            game.holding |= (game.hands[index] != 0) << index
