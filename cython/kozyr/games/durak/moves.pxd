# Durak's moves: their ids, and listing and playing them.
#
# Move ids:    0 + group                lead or throw in (groups.pxd numbers the groups)
#            195 + card                 beat the oldest open card
#            247, 248                   take, pass
#            249 + group                transfer
#            444 + card                 show a trump
#            496 + target * 52 + card   beat a named card, in free order
#           3200                        exchange
#
# An id means the same under all rules, and the rarer options come last, so the common
# rules have the fewest ids.

from libc.stdint cimport uint16_t

from kozyr.base.bits cimport bit, count, has, lowest, nth, rarely, without_lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards, of_suit
from kozyr.base.moves cimport MoveParts, list_cards
from kozyr.base.rng cimport Rng, rng_below
from kozyr.base.seats cimport NOBODY
from kozyr.base.verdicts cimport (
    ATTACK, BEAT, EXCHANGE, LEGAL, PASS, SHOW, SHOW_OFF, SHOW_USED, TAKE, TRANSFER, MoveKind,
    Refusal,
)
from kozyr.games.durak.groups cimport (
    GROUP_COUNT, group_cards, group_number, group_total, list_groups, random_group, subset_total,
)
from kozyr.games.durak.rules cimport (
    Durak, durak_at_once, durak_attack, durak_awaited, durak_beat, durak_beaters, durak_end_move,
    durak_exchange, durak_may_exchange, durak_must_answer, durak_oldest_open, durak_pass,
    durak_show, durak_take, durak_throw_ins, durak_transfer, durak_transfer_bar,
    durak_transfer_cards, durak_transfer_room,
)


cdef enum:
    FIRST_BEAT = GROUP_COUNT
    TAKE_ID = FIRST_BEAT + DECK_SIZE
    PASS_ID = TAKE_ID + 1
    FIRST_TRANSFER = PASS_ID + 1
    FIRST_SHOW = FIRST_TRANSFER + GROUP_COUNT
    FIRST_NAMED_BEAT = FIRST_SHOW + DECK_SIZE
    EXCHANGE_ID = FIRST_NAMED_BEAT + DECK_SIZE * DECK_SIZE
    DURAK_MAX_IDS = EXCHANGE_ID + 1
    # 26 open cards, each beaten by 26 in the hand, with room for the other answers.
    DURAK_MAX_MOVES = 26 * 26 + 13


cdef struct DurakMove:
    MoveKind kind
    int target  # The card that a beat names, or NO_CARD.
    Cards cards


cdef struct Transfers:
    Cards cards  # Any group of these, up to `most` of them, may be laid down.
    Cards to_show
    int most


cdef inline int durak_checked_ids(const Durak* game) noexcept nogil:
    return EXCHANGE_ID + game.rules.trump_exchange


cdef inline int durak_action_count(const Durak* game) noexcept nogil:
    if game.rules.trump_exchange or game.rules.free_order:
        return durak_checked_ids(game)
    if game.rules.show_transfer:
        return FIRST_NAMED_BEAT
    return FIRST_SHOW if game.rules.transfer else FIRST_TRANSFER


cdef inline int durak_move_id(DurakMove move) noexcept nogil:
    if move.kind == ATTACK:
        return group_number(move.cards)
    if move.kind == BEAT and move.target == NO_CARD:
        return FIRST_BEAT + lowest(move.cards)
    if move.kind == BEAT:
        return FIRST_NAMED_BEAT + move.target * DECK_SIZE + lowest(move.cards)
    if move.kind == TRANSFER:
        return FIRST_TRANSFER + group_number(move.cards)
    if move.kind == SHOW:
        return FIRST_SHOW + lowest(move.cards)
    return TAKE_ID if move.kind == TAKE else PASS_ID


cdef inline DurakMove durak_move_of(unsigned action) noexcept nogil:
    if action < FIRST_BEAT:
        return DurakMove(ATTACK, NO_CARD, group_cards(action))
    if action < TAKE_ID:
        return DurakMove(BEAT, NO_CARD, bit(action - FIRST_BEAT))
    if action < FIRST_TRANSFER:
        return DurakMove(TAKE if action == TAKE_ID else PASS, NO_CARD, 0)
    if action < FIRST_SHOW:
        return DurakMove(TRANSFER, NO_CARD, group_cards(action - FIRST_TRANSFER))
    if action < FIRST_NAMED_BEAT:
        return DurakMove(SHOW, NO_CARD, bit(action - FIRST_SHOW))
    if action == EXCHANGE_ID:
        return DurakMove(EXCHANGE, NO_CARD, 0)
    action -= FIRST_NAMED_BEAT
    return DurakMove(BEAT, action // 52u, bit(action % 52u))


cdef inline MoveParts durak_move_parts(const Durak* game, int action) noexcept nogil:
    cdef DurakMove move = durak_move_of(action)
    return MoveParts(move.kind, move.cards, move.target, NOBODY, NOBODY)


cdef inline Cards durak_answers(const Durak* game, int attack) noexcept nogil:
    return game.hands[game.defender] & durak_beaters(game, attack)


cdef inline bint durak_might_transfer(const Durak* game) noexcept nogil:
    """The defender holds the attack's rank, and nothing but the limit could forbid it."""
    return durak_transfer_bar(game) == LEGAL and durak_transfer_cards(game) != 0


cdef inline Refusal durak_show_bar(const Durak* game) noexcept nogil:
    if not game.rules.show_transfer:
        return SHOW_OFF
    return SHOW_USED if game.shown else LEGAL


cdef inline Transfers durak_transfers(const Durak* game) noexcept nogil:
    """Where `durak_transfer_bar` allows any."""
    cdef Cards cards = durak_transfer_cards(game)
    cdef int room = durak_transfer_room(game)
    cdef bint may_show = room >= 0 and durak_show_bar(game) == LEGAL
    return Transfers(
        cards if room > 0 else 0, cards & of_suit(game.trump) if may_show else 0,
        durak_at_once(game, room),
    )


cdef inline uint16_t* durak_list_answers(const Durak* game, uint16_t* moves) noexcept nogil:
    cdef Cards cards, targets = game.open if game.rules.free_order else 0
    cdef Transfers transfers
    if not game.rules.free_order:
        cards = durak_answers(game, game.attacks[durak_oldest_open(game)])
        moves = list_cards(moves, FIRST_BEAT, cards)
    moves[0] = TAKE_ID
    moves += 1
    if durak_might_transfer(game):
        transfers = durak_transfers(game)
        moves = list_groups(moves, FIRST_TRANSFER, transfers.cards, transfers.most)
        moves = list_cards(moves, FIRST_SHOW, transfers.to_show)
    while targets:
        cards = durak_answers(game, lowest(targets))
        moves = list_cards(moves, FIRST_NAMED_BEAT + lowest(targets) * DECK_SIZE, cards)
        targets = without_lowest(targets)
    return moves


cdef inline int durak_legal_moves(const Durak* game, int seat, uint16_t* moves) noexcept nogil:
    cdef uint16_t* end = moves
    if not has(durak_awaited(game), seat):
        return 0
    if not game.table:
        end = list_groups(moves, 0, game.hands[seat], durak_at_once(game, game.limit))
    elif seat == game.defender:
        end = durak_list_answers(game, moves)
    else:
        end = list_cards(moves, 0, durak_throw_ins(game, seat))
        end[0] = PASS_ID
        end += not durak_must_answer(game)
    if durak_may_exchange(game, seat):
        end[0] = EXCHANGE_ID
        end += 1
    return <int>(end - moves)


cdef inline bint durak_plain_defence(const Durak* game) noexcept nogil:
    """The defender's only choices are to beat the oldest open card and to take."""
    if game.rules.free_order and without_lowest(game.open):
        return False
    return not durak_might_transfer(game)


cdef inline Cards durak_later_targets(const Durak* game, int oldest) noexcept nogil:
    """The open cards that may be beaten ahead of the oldest."""
    return game.open ^ bit(oldest) if game.rules.free_order else 0


cdef inline int durak_answer_count(const Durak* game) noexcept nogil:
    cdef int oldest = game.attacks[durak_oldest_open(game)]
    cdef int total = count(durak_answers(game, oldest)) + 1
    cdef Cards targets = durak_later_targets(game, oldest)
    cdef Transfers transfers
    while targets:
        total += count(durak_answers(game, lowest(targets)))
        targets = without_lowest(targets)
    if durak_transfer_bar(game) == LEGAL:
        transfers = durak_transfers(game)
        total += subset_total(transfers.cards, transfers.most) + count(transfers.to_show)
    return total


cdef inline int durak_act_count(const Durak* game) noexcept nogil:
    if not game.table:
        return group_total(game.hands[game.turn], durak_at_once(game, game.limit))
    if durak_must_answer(game):
        return durak_answer_count(game)
    return count(durak_throw_ins(game, game.turn)) + 1


cdef inline int durak_move_count(const Durak* game) noexcept nogil:
    return durak_act_count(game) + durak_may_exchange(game, game.turn)


cdef inline void durak_act(Durak* game, int seat, DurakMove move) noexcept nogil:
    cdef int index
    if move.kind == ATTACK:
        durak_attack(game, seat, move.cards)
    elif move.kind == BEAT:
        index = durak_oldest_open(game)
        while move.target != NO_CARD and game.attacks[index] != move.target:
            index += 1
        durak_beat(game, index, lowest(move.cards))
    elif move.kind == TAKE:
        durak_take(game)
    elif move.kind == PASS:
        durak_pass(game, seat)
    elif move.kind == TRANSFER:
        durak_transfer(game, move.cards)
    else:
        durak_show(game, lowest(move.cards))


cdef inline void durak_play(Durak* game, int seat, int action) noexcept nogil:
    if rarely(action == EXCHANGE_ID):
        durak_exchange(game)
    else:
        durak_act(game, seat, durak_move_of(action))
        durak_end_move(game)


cdef inline int durak_play_random(Durak* game, Rng* rng) noexcept nogil:
    """Choose on masks and act at once. Only the rarer defences go through a list."""
    cdef uint16_t moves[DURAK_MAX_MOVES]
    cdef int seat = game.turn, index, choice, card, action
    cdef Cards cards
    if durak_may_exchange(game, seat) and not rng_below(rng, durak_move_count(game)):
        durak_exchange(game)
        return EXCHANGE_ID
    if not game.table:
        cards = random_group(game.hands[seat], durak_at_once(game, game.limit), rng)
        durak_attack(game, seat, cards)
        action = group_number(cards)
    elif not durak_must_answer(game):
        cards = durak_throw_ins(game, seat)
        choice = rng_below(rng, count(cards) + 1)
        if not choice:
            durak_pass(game, seat)
            action = PASS_ID
        else:
            action = nth(cards, choice - 1)
            durak_attack(game, seat, bit(action))
    elif durak_plain_defence(game):
        index = durak_oldest_open(game)
        cards = durak_answers(game, game.attacks[index])
        choice = rng_below(rng, count(cards) + 1)
        if not choice:
            durak_take(game)
            action = TAKE_ID
        else:
            card = nth(cards, choice - 1)
            action = durak_move_id(DurakMove(
                BEAT, game.attacks[index] if game.rules.free_order else NO_CARD, bit(card)
            ))
            durak_beat(game, index, card)
    else:
        action = moves[rng_below(rng, <unsigned>(durak_list_answers(game, moves) - &moves[0]))]
        durak_act(game, seat, durak_move_of(action))
    durak_end_move(game)
    return action
