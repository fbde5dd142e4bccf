# The rules of Durak: who may act, what each act does, and how bouts and games end.
# moves.pxd numbers the acts and lists them.

from libc.stdint cimport uint16_t, uint32_t, uint8_t

from kozyr.base.bits cimport all_if, bit, count, has, lowest, rarely, without_lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards, of_suit, ranks_in, same_rank, suit_of
from kozyr.base.seats cimport (
    MAX_SEATS, NOBODY, Seats, all_seats, first_from, only, seat_after, seat_before, side_of,
    team_of,
)
from kozyr.base.stock cimport Stock, stock_draw_few
from kozyr.base.verdicts cimport (
    EXCHANGE_NOT_HELD, EXCHANGE_NO_STOCK, EXCHANGE_PICKED_UP, LEGAL, NOT_YOUR_TURN,
    TRANSFER_AFTER_BEAT, TRANSFER_IN_FIRST_BOUT, TRANSFER_OFF, Refusal,
)
from kozyr.games.durak.declared cimport (
    PROTECTED_SUIT_CLUBS, THROWERS_ATTACKER, THROWERS_NEIGHBOURS, THROWERS_NOBODY, DurakRules,
)


cdef enum:
    NO_TRUMP = 60  # As a suit, it has no card.
    # The defender held a card for each attack card, so they are at most half the deck.
    MAX_ATTACKS = 26


cdef struct Durak:
    DurakRules rules
    Cards hands[MAX_SEATS]
    Cards table
    Cards open  # The attack cards that are not beaten.
    Cards discard
    Cards known  # Cards in hands or the stock that all have seen. Bits of `table` mean nothing.
    uint32_t ply
    uint16_t idle_bouts  # In a row, with no discard, no draw and nobody out.
    uint8_t dealer
    uint8_t turn
    uint8_t trump
    uint8_t playing  # Seats still in the game.
    uint8_t holding  # Those of them who have not attacked with their last card in this bout.
    uint8_t passed
    uint8_t leader  # Who led the bout's first card.
    uint8_t attacker
    uint8_t defender  # At the end, the last defender.
    uint8_t target  # The position under attack. Without teams, the defender's seat.
    uint8_t limit
    uint8_t attack_count
    uint8_t taking
    uint8_t shown  # A trump has been shown in this bout.
    uint8_t transfer_barred  # It is the first bout, and the rules allow no transfer in it.
    uint8_t lower_limit  # Nothing is discarded yet, and the rules lower the limit till then.
    uint8_t exchange_barred  # Under trump_exchange: the exchange card has been picked up.
    uint8_t bout_open  # Under attacker_first: the attacker has passed, so all may throw in.
    uint8_t attacks[MAX_ATTACKS + 2]  # In the order played, with room for `durak_attack`.
    uint8_t defences[MAX_ATTACKS]  # Meaningful where the attack card is not open.
    Stock stock


cdef inline int durak_seat_at(const Durak* game, int position) noexcept nogil:
    """The seat that plays a position, which may be one past the last seat."""
    if game.rules.players == 2:
        return position & 1
    if game.rules.teams:
        return first_from(game.playing & team_of(position), position)
    return first_from(game.playing, position)


cdef inline int durak_cap(const Durak* game) noexcept nogil:
    return game.rules.first_discard_limit if game.lower_limit else game.rules.attack_limit


cdef inline int durak_limit_for(const Durak* game, int seat) noexcept nogil:
    return min(durak_cap(game), count(game.hands[seat]))


cdef inline void durak_aim(Durak* game, int position) noexcept nogil:
    """Give the attack to a position."""
    cdef int attacker = durak_seat_at(game, position)
    cdef int target = seat_after(
        position if game.rules.teams else attacker, game.rules.players
    )
    cdef int defender = durak_seat_at(game, target)
    game.attacker = attacker
    game.defender = defender
    game.target = target if game.rules.teams else defender
    game.limit = durak_limit_for(game, defender)


cdef inline void durak_begin_bout(Durak* game, int position) noexcept nogil:
    durak_aim(game, position)
    game.leader = game.attacker
    game.turn = game.attacker


cdef inline bint durak_may_trump(const Durak* game, int card) noexcept nogil:
    return suit_of(card) + PROTECTED_SUIT_CLUBS != game.rules.protected_suit


cdef inline Cards durak_beaters(const Durak* game, int card) noexcept nogil:
    """Every card that beats `card`."""
    cdef Cards suit = of_suit(suit_of(card))
    return suit & ~1ULL << card | of_suit(game.trump) & ~suit & all_if(durak_may_trump(game, card))


cdef inline Cards below_in_suit(Cards cards) noexcept nogil:
    cards >>= 4
    cards |= cards >> 4
    cards |= cards >> 8
    cards |= cards >> 16
    return cards | cards >> 32


cdef inline Cards beaten_by(const Durak* game, Cards hand) noexcept nogil:
    """Every card that some card of `hand` beats."""
    cdef Cards trumps = of_suit(game.trump)
    cdef Cards immune = trumps
    if rarely(game.rules.protected_suit):
        immune |= of_suit(game.rules.protected_suit - PROTECTED_SUIT_CLUBS)
    return below_in_suit(hand) | ~immune & all_if((hand & trumps) != 0)


cdef inline bint durak_must_answer(const Durak* game) noexcept nogil:
    return game.open != 0 and not game.taking


cdef inline int durak_oldest_open(const Durak* game) noexcept nogil:
    """The index in `attacks` of the oldest open card. There must be one."""
    cdef int index = 0
    if not game.rules.free_order:
        return game.attack_count - count(game.open)
    while not has(game.open, game.attacks[index]):
        index += 1
    return index


cdef inline Seats durak_throwers(const Durak* game) noexcept nogil:
    cdef Seats seats = game.playing & ~only(game.defender)
    cdef int seat
    if game.rules.throwers == THROWERS_NOBODY:
        return 0
    if game.rules.throwers == THROWERS_ATTACKER:
        return only(game.attacker)
    if game.rules.throwers == THROWERS_NEIGHBOURS:
        seat = seat_before(game.defender, game.rules.players)
        while not has(seats, seat):
            seat = seat_before(seat, game.rules.players)
        seats = only(game.attacker) | only(seat) | only(first_from(seats, game.defender))
    return seats & team_of(game.attacker) if game.rules.teams else seats


cdef inline Seats durak_askable(const Durak* game) noexcept nogil:
    """The throwers who could add a card to a bout that is led, by public facts alone."""
    if game.attack_count >= game.limit or (game.taking and not game.rules.throw_in_after_take):
        return 0
    return durak_throwers(game) & game.holding & ~game.passed


cdef inline Seats durak_awaited(const Durak* game) noexcept nogil:
    if not game.rules.free_order or not game.table:
        return only(game.turn)
    if game.rules.attacker_first and not game.bout_open and has(game.holding, game.attacker):
        return only(game.turn) | durak_askable(game) & only(game.attacker)
    return only(game.turn) | durak_askable(game)


cdef inline int durak_turn_in_bout(const Durak* game) noexcept nogil:
    """Who is next in a bout that is led, or NOBODY if it is over."""
    if durak_must_answer(game):
        return game.defender
    cdef Seats askable = durak_askable(game)
    if not askable:
        return NOBODY
    if game.rules.players == 2 or has(askable, game.attacker):
        return game.attacker
    return first_from(askable, game.defender)


cdef inline int durak_at_once(const Durak* game, int room) noexcept nogil:
    """How many cards a lead or a transfer may have, given the room for them."""
    return room if game.rules.multi_card else min(room, 1)


cdef inline Cards durak_throw_ins(const Durak* game, int seat) noexcept nogil:
    return game.hands[seat] & ranks_in(game.table)


cdef inline Refusal durak_transfer_bar(const Durak* game) noexcept nogil:
    """What forbids any transfer to a defender with something to answer."""
    if not game.rules.transfer:
        return TRANSFER_OFF
    if game.transfer_barred:
        return TRANSFER_IN_FIRST_BOUT
    return LEGAL if game.table == game.open else TRANSFER_AFTER_BEAT


cdef inline Cards durak_transfer_cards(const Durak* game) noexcept nogil:
    return game.hands[game.defender] & same_rank(game.attacks[0])


cdef inline int durak_transfer_room(const Durak* game) noexcept nogil:
    """How many more attack cards the next defender's limit has room for. It may be negative."""
    return durak_limit_for(game, durak_seat_at(game, game.target + 1)) - game.attack_count


cdef inline void durak_attack(Durak* game, int seat, Cards cards) noexcept nogil:
    """Lead, throw in, or lay down the cards of a transfer."""
    cdef int laid = game.attack_count
    game.hands[seat] ^= cards
    game.holding &= ~((game.hands[seat] == 0) << seat)
    game.table |= cards
    game.open |= cards
    game.attack_count += count(cards)
    # Two are written whatever their number, since a loop would often be mispredicted.
    game.attacks[laid] = lowest(cards | bit(NO_CARD))
    cards = without_lowest(cards)
    while True:
        laid += 1
        game.attacks[laid] = lowest(cards | bit(NO_CARD))
        cards = without_lowest(cards)
        if not cards:
            return


cdef inline void durak_beat(Durak* game, int index, int card) noexcept nogil:
    game.hands[game.defender] ^= bit(card)
    game.table |= bit(card)
    game.open ^= bit(game.attacks[index])
    game.defences[index] = card
    game.passed = 0


cdef inline void durak_take(Durak* game) noexcept nogil:
    game.taking = True
    game.passed = 0


cdef inline void durak_pass(Durak* game, int seat) noexcept nogil:
    game.passed |= only(seat)
    game.bout_open = game.rules.attacker_first


cdef inline void durak_transfer(Durak* game, Cards cards) noexcept nogil:
    durak_attack(game, game.defender, cards)
    durak_aim(game, game.target)
    game.passed = game.bout_open = 0


cdef inline void durak_show(Durak* game, int card) noexcept nogil:
    game.known |= bit(card)
    game.shown = True
    durak_transfer(game, 0)


cdef inline int durak_exchange_card(const Durak* game) noexcept nogil:
    return DECK_SIZE - game.rules.deck_size + game.trump


cdef inline Refusal durak_exchange_bar(const Durak* game, int seat) noexcept nogil:
    """What forbids a seat to exchange, under trump_exchange."""
    if seat != game.turn:
        return NOT_YOUR_TURN
    if not game.stock.size:
        return EXCHANGE_NO_STOCK
    if not has(game.hands[seat], durak_exchange_card(game)):
        return EXCHANGE_NOT_HELD
    return EXCHANGE_PICKED_UP if game.exchange_barred else LEGAL


cdef inline bint durak_may_exchange(const Durak* game, int seat) noexcept nogil:
    return rarely(game.rules.trump_exchange) and durak_exchange_bar(game, seat) == LEGAL


cdef inline void durak_exchange(Durak* game) noexcept nogil:
    """A whole move: the same seat stays on turn."""
    cdef int card = durak_exchange_card(game)
    game.hands[game.turn] ^= bit(card) | bit(game.stock.cards[0])
    game.stock.cards[0] = card
    game.known |= bit(card)
    game.ply += 1


cdef inline void durak_fill_hand(Durak* game, int seat) noexcept nogil:
    cdef int wanted = max(game.rules.hand_size - count(game.hands[seat]), 0)
    game.hands[seat] |= stock_draw_few(&game.stock, min(wanted, <int>game.stock.size))


cdef inline void durak_refill(Durak* game) noexcept nogil:
    cdef Seats waiting = game.playing & ~only(game.defender)
    cdef int seat
    if game.rules.players == 2:
        durak_fill_hand(game, game.attacker)
        waiting = 0
    while waiting:
        seat = first_from(waiting, game.leader)
        waiting ^= only(seat)
        durak_fill_hand(game, seat)
    if count(game.hands[game.defender]) < game.rules.hand_size:  # Seldom after a take.
        durak_fill_hand(game, game.defender)


cdef inline bint durak_decided(const Durak* game) noexcept nogil:
    """No seat that is still in has an opponent."""
    if game.rules.teams:
        return not (game.playing & team_of(0) and game.playing & team_of(1))
    return not without_lowest(game.playing)


cdef inline bint durak_stalemate(const Durak* game) noexcept nogil:
    return game.idle_bouts >= game.rules.stalemate_bouts


cdef inline void durak_finish(Durak* game) noexcept nogil:
    game.turn = game.leader = game.attacker = game.target = NOBODY
    game.limit = 0


cdef inline void durak_clear_table(Durak* game) noexcept nogil:
    game.table = game.open = game.bout_open = 0
    game.attack_count = game.passed = game.taking = game.shown = game.transfer_barred = 0


cdef inline void durak_end_bout(Durak* game) noexcept nogil:
    cdef bint taken = game.taking
    cdef int seat, stock_before = game.stock.size, position = game.target
    cdef Seats holding = 0
    if taken:
        game.hands[game.defender] |= game.table
        game.known |= game.table
        if rarely(game.rules.trump_exchange):
            game.exchange_barred |= has(game.table, durak_exchange_card(game))
        position = seat_after(position, game.rules.players)
    else:
        game.discard |= game.table
        game.known &= ~game.table
        game.lower_limit = False
    if stock_before:
        durak_refill(game)
    for seat in range(game.rules.players):
        holding |= (game.hands[seat] != 0) << seat
    game.idle_bouts = (game.idle_bouts + 1) * (
        taken & (game.stock.size == stock_before) & (holding == game.playing)
    )
    game.playing = game.holding = holding
    durak_clear_table(game)
    if durak_decided(game) or durak_stalemate(game):
        durak_finish(game)
    else:
        durak_begin_bout(game, position)


cdef inline bint durak_advance_turn(Durak* game) noexcept nogil:
    """After an act: whether the bout goes on."""
    game.ply += 1
    game.turn = durak_turn_in_bout(game)
    return game.turn != NOBODY


cdef inline void durak_end_move(Durak* game) noexcept nogil:
    """All that happens by itself after an act."""
    if not durak_advance_turn(game):
        durak_end_bout(game)


cdef inline bint durak_concede(Durak* game, int seat) noexcept nogil:
    """The seat is left as the last one in."""
    if not game.playing & only(seat):
        return False
    game.playing = only(seat)
    durak_finish(game)
    return True


cdef inline int durak_fool(const Durak* game) noexcept nogil:
    """The fool, or the seat that deals for a losing team. NOBODY in a draw or before the end."""
    if not durak_decided(game):
        return NOBODY
    if game.playing:
        return first_from(game.playing, game.dealer + 1)
    return NOBODY if game.rules.draws else game.defender


cdef inline int durak_side_score(const Durak* game, int side, Cards unseen) noexcept nogil:
    cdef int fool = durak_fool(game)
    return fool != NOBODY and side_of(fool, game.rules.teams) == side


cdef inline bint durak_high_score_wins(const Durak* game) noexcept nogil:
    return False


cdef inline void durak_assume_usual_position(Durak* game) noexcept nogil:
    """Once the compiler knows these, they need no registers of their own."""
    game.playing = all_seats(2)
    game.target = game.defender = game.defender & 1
    game.leader = game.attacker = game.defender ^ 1
    game.lower_limit = game.transfer_barred = game.shown = game.bout_open = False
