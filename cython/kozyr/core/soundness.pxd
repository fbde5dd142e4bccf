# Finishing a composed position: working out what follows from the given facts, and finding
# what the rules could never produce. The caller has already made sure that seats exist and
# that no card is in two places.

from kozyr.core.bits cimport bit, count, has
from kozyr.core.cards cimport (
    JACK, NO_CARD, Cards, of_rank, paired_ranks, rank_of, ranks_in, suit_of,
)
from kozyr.core.dost_kazigi cimport DostKazigi
from kozyr.core.durak cimport (
    Durak, durak_aim, durak_beaters, durak_cap, durak_decided, durak_finish, durak_must_answer,
    durak_stalemate, durak_throwers, durak_turn_in_bout,
)
from kozyr.core.packets cimport packets_fault, turn_from_hands
from kozyr.core.pisti cimport Pisti
from kozyr.core.seats cimport NOBODY, Seats, only, side_count
from kozyr.core.verdicts cimport (
    ATTACKER_OUT, BEATEN_OUT_OF_ORDER, BOTTOM_CARD, BOUT_FLAGS, BOUT_OVER, FACE_DOWN_CARDS, GIVER,
    IN_WITHOUT_CARDS, JACK_AT_BOTTOM, KNOWN_NOT_HELD, LAST_CAPTURE, NO_OPPONENT, NOT_BEATEN,
    OUT_WITH_CARDS, PILE_LEFT, PISTI_COUNT, RANK_UNSUPPORTED, SOUND, STALEMATE_COUNT,
    STOCK_NOT_TRUMP, TOO_MANY_ATTACKS, WRONG_SEATS, Fault,
)


cdef inline bint pisti_ends_in_jack(const Pisti* game) noexcept nogil:
    """The deck's last card is, or must have been, a jack."""
    if game.stock.size:
        return rank_of(game.stock.cards[0]) == JACK
    return game.hands[game.dealer] == of_rank(JACK)


cdef inline bint pisti_bottom_fits(const Pisti* game) noexcept nogil:
    cdef int seat
    if game.stock.size and game.rules.show_bottom_card:
        return game.bottom == game.stock.cards[0]
    if game.bottom == NO_CARD:
        return True
    for seat in range(game.rules.players):
        if seat != game.dealer and has(game.hands[seat], game.bottom):
            return False
    return game.rules.show_bottom_card and not has(game.face_down, game.bottom)


cdef inline Fault pisti_complete(Pisti* game) noexcept nogil:
    cdef Fault fault = packets_fault(game.hands, &game.stock, game.dealer, game.rules.players)
    cdef bint together = not game.face_down & ~(game.pile & ~bit(game.top))
    cdef Cards face_up
    cdef int side
    if fault != SOUND:
        return fault
    game.turn = turn_from_hands(game.hands, game.dealer, game.rules.players)
    if pisti_ends_in_jack(game) or rank_of(game.bottom) == JACK:
        return JACK_AT_BOTTOM
    if not pisti_bottom_fits(game):
        return BOTTOM_CARD
    for side in range(side_count(game.rules.players, game.rules.teams)):
        together |= not game.face_down & ~game.captured[side]
        face_up = game.captured[side] & ~game.face_down
        if (
            2 * game.jack_pistis[side] > count(face_up & of_rank(JACK))
            or 2 * game.pistis[side] > count(face_up & paired_ranks(face_up) & ~of_rank(JACK))
        ):
            return PISTI_COUNT
        if game.captured[side] and game.last_capture == NOBODY and game.turn != NOBODY:
            return LAST_CAPTURE
    if game.last_capture != NOBODY and not game.captured[game.last_capture]:
        return LAST_CAPTURE
    if game.last_capture != NOBODY and game.face_down & game.pile:
        return FACE_DOWN_CARDS
    if not together or count(game.face_down) > 3:
        return FACE_DOWN_CARDS
    return PILE_LEFT if game.pile and game.turn == NOBODY else SOUND


cdef inline Fault dost_complete(DostKazigi* game) noexcept nogil:
    cdef Fault fault = packets_fault(game.hands, &game.stock, game.dealer, game.rules.players)
    cdef Seats giver
    cdef int seat
    if fault != SOUND:
        return fault
    game.turn = turn_from_hands(game.hands, game.dealer, game.rules.players)
    for seat in range(game.rules.players):
        giver = game.barred >> (4 * seat) & 15
        if giver and (giver == only(seat) or not game.piles[seat] or not game.rules.bar_giver):
            return GIVER
    return SOUND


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
        or game.passed & ~durak_throwers(game)
        or (game.passed and durak_must_answer(game) and not beaten)
    ):
        return BOUT_FLAGS
    game.turn = durak_turn_in_bout(game)
    return BOUT_OVER if game.turn == NOBODY else SOUND


cdef inline Fault durak_complete(Durak* game, int position) noexcept nogil:
    """`position` has the attack; NOBODY says that the game is over."""
    cdef Cards held = 0
    cdef int seat
    for seat in range(game.rules.players):
        held |= game.hands[seat]
        game.holding |= (game.hands[seat] != 0) << seat
    if game.stock.size:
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
    if not game.table and (game.taking or game.shown or game.passed):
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
