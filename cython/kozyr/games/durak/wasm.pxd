# Durak in JavaScript: the facts of its games and views, and composing a position.

from kozyr.base.bits cimport bit, has
from kozyr.base.cards cimport NO_CARD, Cards
from kozyr.base.host cimport (
    begin_list, end_group, given, given_or, given_set, tell_card, tell_cards, tell_flag, tell_none,
    tell_number, tell_seat, tell_seats, tell_suit,
)
from kozyr.base.seats cimport NOBODY, all_seats, only, seat_before
from kozyr.base.verdicts cimport TOO_MANY_ATTACKS, Fault
from kozyr.games.durak.deal cimport (
    durak_bars_first_transfer, durak_lowers_first_limit, durak_lowest_trump,
)
from kozyr.games.durak.knowledge cimport durak_trump_card
from kozyr.games.durak.rules cimport (
    MAX_ATTACKS, NO_TRUMP, Durak, durak_decided, durak_exchange_card, durak_fool, durak_limit_for,
    durak_seat_at, durak_stalemate,
)
from kozyr.games.durak.validation cimport durak_complete_with


cdef inline void durak_tell_facts(const Durak* game, Cards unseen) noexcept nogil:
    cdef int index
    if game.trump == NO_TRUMP:
        tell_none("trump")
    else:
        tell_suit("trump", game.trump)
    tell_card("trump_card", durak_trump_card(game))
    begin_list("table")
    for index in range(game.attack_count):
        begin_list(NULL)
        tell_card(NULL, game.attacks[index])
        tell_card(NULL, NO_CARD if has(game.open, game.attacks[index]) else game.defences[index])
        end_group()
    end_group()
    tell_cards("discard", game.discard)
    tell_seat("attacker", game.attacker)
    tell_seat("defender", NOBODY if game.turn == NOBODY else game.defender)
    tell_seat("leader", game.leader)
    tell_number("limit", game.limit)
    tell_flag("taking", game.taking)
    tell_flag("trump_shown", game.shown)
    tell_seats("passed", game.passed)
    tell_seats("out", all_seats(game.rules.players) & ~game.playing)
    tell_number("idle_bouts", game.idle_bouts)
    tell_seat("fool", durak_fool(game))
    tell_flag("stalemate", durak_stalemate(game) and not durak_decided(game))
    if game.rules.trump_exchange:
        tell_flag("exchange_barred", game.exchange_barred)


cdef inline void durak_tell_details(const Durak* game) noexcept nogil:
    cdef int receiver, position = game.attacker
    if game.turn != NOBODY:
        if game.rules.teams:
            position = seat_before(game.target, game.rules.players)
        receiver = durak_seat_at(game, game.target + 1)
        tell_seat("receiver", receiver)
        tell_number("receiver_limit", durak_limit_for(game, receiver))
        if game.rules.show_lowest_trump:
            tell_cards("shown", durak_lowest_trump(game) & game.known & game.hands[game.turn])
    if game.rules.trump_exchange:
        tell_card("exchange", durak_exchange_card(game))
    tell_seat("position", position)
    tell_seat("last_defender", game.defender)
    tell_flag("first_bout", game.transfer_barred)
    tell_flag("first_discard", game.lower_limit)


cdef inline bint durak_lay_bout(Durak* game) noexcept nogil:
    """Each group is an attack card, and its defence if it has one. False if there are too many."""
    cdef int index, attack, defence
    for index in range(MAX_ATTACKS):
        attack, defence = given("table", index, 0), given("table", index, 1)
        if attack < 0:
            break
        game.table |= given_set("table", index)
        game.attacks[index], game.attack_count = attack, index + 1
        if defence < 0:
            game.open |= bit(attack)
        else:
            game.defences[index] = defence
    return given("table", MAX_ATTACKS, 0) < 0


cdef inline Fault durak_compose(Durak* game, Cards elsewhere) noexcept nogil:
    """Without an attacker the game is over, and `defender` is its last defender."""
    cdef int seat, attacker = given_or("attacker", 0, NOBODY)
    cdef int defender = given_or("defender", 0, NOBODY)
    if not durak_lay_bout(game):
        return TOO_MANY_ATTACKS
    game.trump = given_or("trump", 0, NO_TRUMP)
    game.discard, game.known = elsewhere & ~game.table, given_set("known", 0)
    game.playing = all_seats(game.rules.players) & ~given_set("out", 0)
    if not game.table and given("out", 0, 0) < 0:
        for seat in range(game.rules.players):
            game.playing &= ~(only(seat) * (game.hands[seat] == 0))
    game.passed = given_set("passed", 0)
    game.leader = given_or("leader", 0, NOBODY)
    game.taking, game.shown = given_or("taking", 0, False), given_or("trump-shown", 0, False)
    game.transfer_barred = given_or("first-bout", 0, False) and durak_bars_first_transfer(game)
    game.lower_limit = given_or("first-discard", 0, False) and durak_lowers_first_limit(game)
    game.exchange_barred = given_or("exchange-barred", 0, False)
    game.idle_bouts = given_or("idle-bouts", 0, 0)
    return durak_complete_with(game, given_or("position", 0, attacker), attacker, defender)
