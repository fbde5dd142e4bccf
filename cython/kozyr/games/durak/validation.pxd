# Checking Durak's options, and finishing a composed position: working out what follows from
# the given facts, and finding what the rules could never produce. The caller has already made
# sure that seats exist and that no card is in two places.

from kozyr.base.bits cimport bit, count, has
from kozyr.base.cards cimport Cards, ranks_in, suit_of, union_of
from kozyr.base.seats cimport NOBODY, only, seats_with_cards, teams_conflict
from kozyr.base.verdicts cimport (
    ATTACKER_FIRST_NEEDS_FREE_ORDER, ATTACKER_OUT, BAD_TEAMS, BEATEN_OUT_OF_ORDER, BOUT_FLAGS,
    BOUT_OVER, COMPATIBLE, DECK_TOO_SMALL, EXCHANGE_FLAG, EXCHANGE_NEEDS_TURNED_TRUMP,
    FIRST_LIMIT_TOO_HIGH, IN_WITHOUT_CARDS, KNOWN_NOT_HELD, NOT_BEATEN, NO_OPPONENT, OUT_WITH_CARDS,
    PROTECTION_NEEDS_TRUMPS, RANK_UNSUPPORTED, REDEAL_NEEDS_SIX, SHOWING_NEEDS_TRUMPS,
    SHOW_NEEDS_TRANSFER, SOUND, STALEMATE_COUNT, STOCK_NOT_TRUMP, TOO_MANY_ATTACKS, WRONG_SEATS,
    WRONG_TRUMP, Conflict, Fault,
)
from kozyr.games.durak.deal cimport durak_fixed_trump
from kozyr.games.durak.declared cimport TRUMPS_NONE, TRUMPS_TURNED, DurakRules
from kozyr.games.durak.rules cimport (
    NO_TRUMP, Durak, durak_aim, durak_beaters, durak_cap, durak_decided, durak_finish,
    durak_must_answer, durak_stalemate, durak_throwers, durak_turn_in_bout,
)


cdef inline Conflict durak_conflict(const DurakRules* rules) noexcept nogil:
    if teams_conflict(rules.players, rules.teams):
        return BAD_TEAMS
    if rules.players * rules.hand_size > rules.deck_size:
        return DECK_TOO_SMALL
    if rules.show_transfer and not rules.transfer:
        return SHOW_NEEDS_TRANSFER
    if rules.attacker_first and not rules.free_order:
        return ATTACKER_FIRST_NEEDS_FREE_ORDER
    if rules.first_discard_limit > rules.attack_limit:
        return FIRST_LIMIT_TOO_HIGH
    if rules.trumps == TRUMPS_NONE and rules.protected_suit:
        return PROTECTION_NEEDS_TRUMPS
    if rules.trumps == TRUMPS_NONE and rules.show_lowest_trump:
        return SHOWING_NEEDS_TRUMPS
    if rules.trumps != TRUMPS_TURNED and rules.trump_exchange:
        return EXCHANGE_NEEDS_TURNED_TRUMP
    return REDEAL_NEEDS_SIX if rules.redeal_five and rules.hand_size != 6 else COMPATIBLE


cdef inline Fault durak_table_fault(const Durak* game) noexcept nogil:
    cdef Cards earlier = bit(game.attacks[0])
    cdef bint after_open = False
    cdef int index, attack
    for index in range(game.attack_count):
        attack = game.attacks[index]
        if not has(ranks_in(earlier), attack):
            return RANK_UNSUPPORTED
        if has(game.open, attack):
            after_open = True
        elif not has(durak_beaters(game, attack), game.defences[index]):
            return NOT_BEATEN
        elif after_open and not game.rules.free_order:
            return BEATEN_OUT_OF_ORDER
        else:
            earlier |= bit(game.defences[index])
    return SOUND


cdef inline Fault durak_complete_bout(Durak* game) noexcept nogil:
    cdef Fault fault = durak_table_fault(game)
    cdef int beaten = game.attack_count - count(game.open)
    if fault != SOUND:
        return fault
    game.holding |= only(game.defender)
    game.limit = min(durak_cap(game), count(game.hands[game.defender]) + beaten)
    if game.attack_count > game.limit:
        return TOO_MANY_ATTACKS
    if not has(game.playing, game.leader) or (
        game.leader != game.attacker and not game.rules.transfer
    ):
        return WRONG_SEATS
    if (
        (game.taking and not game.open)
        or (game.shown and not game.rules.show_transfer)
        or (game.bout_open and not game.rules.attacker_first)
        or game.passed & ~durak_throwers(game)
        or (game.passed and durak_must_answer(game) and not beaten)
    ):
        return BOUT_FLAGS
    game.bout_open |= game.rules.attacker_first & (game.passed != 0)
    game.turn = durak_turn_in_bout(game)
    return BOUT_OVER if game.turn == NOBODY else SOUND


cdef inline Fault durak_complete(Durak* game, int position) noexcept nogil:
    """`position` has the attack; NOBODY says that the game is over."""
    cdef Cards held = union_of(game.hands, game.rules.players)
    game.holding = seats_with_cards(game.hands, game.rules.players)
    if game.exchange_barred and not game.rules.trump_exchange:
        return EXCHANGE_FLAG
    if game.rules.trumps != TRUMPS_TURNED:
        if game.trump != NO_TRUMP and game.trump != durak_fixed_trump(game):
            return WRONG_TRUMP
        game.trump = durak_fixed_trump(game)
    elif game.trump == NO_TRUMP:
        return WRONG_TRUMP
    elif game.stock.size:
        if suit_of(game.stock.cards[0]) != game.trump:
            return STOCK_NOT_TRUMP
        held |= bit(game.stock.cards[0])
        game.known |= bit(game.stock.cards[0])
    if game.known & ~held:
        return KNOWN_NOT_HELD
    if game.holding & ~game.playing:
        return OUT_WITH_CARDS
    if not game.table and game.holding != game.playing:
        return IN_WITHOUT_CARDS
    if not game.table and (game.taking or game.shown or game.passed or game.bout_open):
        return BOUT_FLAGS
    if game.idle_bouts > game.rules.stalemate_bouts:
        return STALEMATE_COUNT
    if position == NOBODY:
        if game.table or not (durak_decided(game) or durak_stalemate(game)):
            return WRONG_SEATS
        durak_finish(game)
        return SOUND
    if durak_decided(game):
        return NO_OPPONENT
    if durak_stalemate(game):
        return STALEMATE_COUNT
    if not game.rules.teams and not has(game.playing, position):
        return ATTACKER_OUT
    durak_aim(game, position)
    if game.leader == NOBODY:
        game.leader = game.attacker
    if game.table:
        return durak_complete_bout(game)
    game.turn = game.attacker
    return SOUND if game.leader == game.attacker else WRONG_SEATS


cdef inline Fault durak_complete_with(
    Durak* game, int position, int attacker, int defender
) noexcept nogil:
    """The same, checked against the seats that were given. The defender may be left as NOBODY."""
    game.defender = defender
    cdef Fault fault = durak_complete(game, position)
    if fault != SOUND:
        return fault
    if attacker != NOBODY and not has(game.playing, attacker):
        return ATTACKER_OUT
    if game.attacker != attacker or game.defender == NOBODY:
        return WRONG_SEATS
    return SOUND if defender == NOBODY or defender == game.defender else WRONG_SEATS
