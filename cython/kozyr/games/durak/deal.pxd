# Dealing Durak: the hands, the trump suit and the first lead.

from kozyr.base.bits cimport all_if, bit, count, rarely, without_lowest
from kozyr.base.cards cimport Cards, of_suit, suit_of
from kozyr.base.seats cimport NOBODY, all_seats, seat_after
from kozyr.base.stock cimport Stock, stock_draw
from kozyr.base.verdicts cimport FIVE_OF_A_SUIT, SOUND, Fault
from kozyr.games.durak.declared cimport TRUMPS_CLUBS, TRUMPS_NONE, TRUMPS_TURNED
from kozyr.games.durak.rules cimport NO_TRUMP, Durak, durak_begin_bout


cdef inline int durak_deck_size(const Durak* game) noexcept nogil:
    return game.rules.deck_size


cdef inline bint durak_takes_leader(const Durak* game) noexcept nogil:
    return True


cdef inline int durak_fixed_trump(const Durak* game) noexcept nogil:
    """Where none is turned."""
    return NO_TRUMP if game.rules.trumps == TRUMPS_NONE else game.rules.trumps - TRUMPS_CLUBS


cdef inline Cards durak_lowest_trump(const Durak* game) noexcept nogil:
    """Of those in hands, if there is one."""
    cdef Cards trumps = 0
    cdef int seat
    for seat in range(game.rules.players):
        trumps |= game.hands[seat] & of_suit(game.trump)
    return trumps ^ without_lowest(trumps)


cdef inline int durak_first_leader(const Durak* game, Cards lowest_trump) noexcept nogil:
    cdef int seat, leader = seat_after(game.dealer, game.rules.players)
    for seat in range(game.rules.players):
        leader = seat if game.hands[seat] & lowest_trump else leader
    return leader


cdef inline bint five_of_a_suit(Cards hand) noexcept nogil:
    cdef int suit, most = 0
    for suit in range(4):
        most = max(most, count(hand & of_suit(suit)))
    return most >= 5


cdef inline Fault durak_deck_fault(const Durak* game) noexcept nogil:
    cdef Stock deck
    if rarely(game.rules.redeal_five):
        deck = game.stock
        for _ in range(game.rules.players):
            if five_of_a_suit(stock_draw(&deck, game.rules.hand_size)):
                return FIVE_OF_A_SUIT
    return SOUND


cdef inline bint durak_bars_first_transfer(const Durak* game) noexcept nogil:
    return game.rules.transfer and not game.rules.first_bout_transfer


cdef inline bint durak_lowers_first_limit(const Durak* game) noexcept nogil:
    return 0 < game.rules.first_discard_limit < game.rules.attack_limit


cdef inline void durak_deal(Durak* game, int leader) noexcept nogil:
    """Deal a blank position whose stock holds the deck. With NOBODY, the lowest trump leads."""
    cdef Cards lowest_trump
    cdef int seat = game.dealer
    for _ in range(game.rules.players):
        seat = seat_after(seat, game.rules.players)
        game.hands[seat] = stock_draw(&game.stock, game.rules.hand_size)
    if game.rules.trumps == TRUMPS_TURNED:
        game.trump = suit_of(game.stock.cards[0])
        game.known = bit(game.stock.cards[0])
    else:
        game.trump = durak_fixed_trump(game)
    game.playing = game.holding = all_seats(game.rules.players)
    game.transfer_barred = durak_bars_first_transfer(game)
    game.lower_limit = durak_lowers_first_limit(game)
    if leader == NOBODY:
        lowest_trump = durak_lowest_trump(game)
        game.known |= lowest_trump & all_if(game.rules.show_lowest_trump)
        leader = durak_first_leader(game, lowest_trump)
    durak_begin_bout(game, leader)
