# What Durak tells of a position, and of a move in it.

from kozyr.base.bits cimport count, has
from kozyr.base.cards cimport NO_CARD, Cards, of_rank, of_suit, ranks_in
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport (
    PAIR_ITEM, Sink, begin_list, end_group, put_card, put_card_set, put_flag, put_item, put_number,
    put_seat, put_seat_set, put_suit,
)
from kozyr.base.moves cimport MoveParts
from kozyr.base.seats cimport NOBODY, Seats, all_seats, side_of
from kozyr.base.verdicts cimport ATTACK, BEAT, EXCHANGE, PASS, TAKE, TRANSFER_OVER_LIMIT, Refusal
from kozyr.games.durak.knowledge cimport durak_trump_card
from kozyr.games.durak.rules cimport (
    Durak, durak_decided, durak_exchange_card, durak_fool, durak_limit_for, durak_may_trump,
    durak_oldest_open, durak_seat_at, durak_side_score, durak_stalemate,
)


cdef enum:
    SIX = 4


cdef inline int durak_target(const Durak* game, MoveParts move) noexcept nogil:
    """The card that a move names, or else the oldest open one. NO_CARD if there is none."""
    if move.target != NO_CARD or not game.open:
        return move.target
    return game.attacks[durak_oldest_open(game)]


cdef inline Seats durak_seats_out(const Durak* game) noexcept nogil:
    return all_seats(game.rules.players) & ~game.playing


cdef inline void durak_tell_result(const Durak* outcome, Sink* sink) noexcept nogil:
    put_seat(sink, Key.fool, durak_fool(outcome))
    put_flag(sink, Key.stalemate, durak_stalemate(outcome) and not durak_decided(outcome))


cdef inline void durak_tell_facts(
    const Durak* game, const Durak* outcome, Cards unseen, bint in_full, Sink* sink
) noexcept nogil:
    cdef int index, card
    put_suit(sink, Key.trump, game.trump)
    put_card(sink, Key.trump_card, durak_trump_card(game))
    begin_list(sink, Key.table)
    for index in range(game.attack_count):
        put_item(sink, PAIR_ITEM, 0, 0)
        put_card(sink, 0, game.attacks[index])
        put_card(sink, 0, NO_CARD if has(game.open, game.attacks[index]) else game.defences[index])
        end_group(sink)
    end_group(sink)
    put_card_set(sink, Key.discard, game.discard & ~unseen)
    put_seat(sink, Key.attacker, game.attacker)
    put_seat(sink, Key.defender, NOBODY if game.turn == NOBODY else game.defender)
    put_seat(sink, Key.leader, game.leader)
    put_number(sink, Key.limit, game.limit)
    put_flag(sink, Key.taking, game.taking)
    put_flag(sink, Key.trump_shown, game.shown)
    put_seat_set(sink, Key.passed, game.passed)
    put_seat_set(sink, Key.out, durak_seats_out(game))
    put_number(sink, Key.idle_bouts, game.idle_bouts)
    durak_tell_result(outcome, sink)
    if in_full or game.rules.trump_exchange:
        put_flag(sink, Key.exchange_barred, game.exchange_barred)
    if in_full:
        card = durak_exchange_card(game) if game.rules.trump_exchange else NO_CARD
        put_card(sink, Key.exchange, card)
        put_card(sink, Key.target, game.attacks[durak_oldest_open(game)] if game.open else NO_CARD)


cdef inline void durak_tell_refusal(
    const Durak* game, MoveParts move, Refusal refusal, Sink* sink
) noexcept nogil:
    cdef int target = durak_target(game, move), receiver = durak_seat_at(game, game.target + 1)
    cdef bint over_limit = refusal == TRANSFER_OVER_LIMIT
    put_card(sink, Key.target, target)
    put_seat(sink, Key.defender, game.defender)
    put_number(sink, Key.limit, durak_limit_for(game, receiver) if over_limit else game.limit)
    put_suit(sink, Key.trump, game.trump)
    if target != NO_CARD and not durak_may_trump(game, target):
        put_flag(sink, Key.protected, True)
    if game.rules.trump_exchange:
        put_card(sink, Key.exchange, durak_exchange_card(game))
    if over_limit:
        put_seat(sink, Key.receiver, receiver)


cdef inline bint durak_suits_timeout(
    const Durak* game, MoveParts move, bint at_a_pinch
) noexcept nogil:
    """It takes or passes, or leads its lowest card, which is a trump only if it has no other."""
    if game.table:
        return move.kind == TAKE or move.kind == PASS
    return count(move.cards) == 1 and (at_a_pinch or not move.cards & of_suit(game.trump))


cdef inline bint durak_keeps_meaning(
    const Durak* then, const Durak* later, MoveParts move
) noexcept nogil:
    """A new bout passes through an empty table, and a transfer changes the defender."""
    if then.defender != later.defender or (then.table == 0) != (later.table == 0):
        return False
    if move.kind == BEAT:
        return durak_target(then, move) == durak_target(later, move)
    if move.kind == PASS:
        return then.taking == later.taking and ranks_in(then.table) == ranks_in(later.table)
    # A lead, a throw-in or the exchange is whole in itself. The rest answer the table as it was.
    return move.kind == ATTACK or move.kind == EXCHANGE or then.table == later.table


cdef inline int durak_epaulettes(
    const Durak* before, MoveParts move, const Durak* after
) noexcept nogil:
    """The unbeaten sixes that the loser took in the last bout."""
    cdef int side = side_of(before.defender, before.rules.teams)
    if not (before.taking or move.kind == TAKE) or not durak_side_score(after, side, 0):
        return 0
    return count((before.open | move.cards) & of_rank(SIX))
