# Dealing Durak: the hands, the trump suit and the first lead.

from kozyr.base.bits cimport all_if, bit, rarely, without_lowest
from kozyr.base.cards cimport Cards, highest_cards, of_suit, suit_of
from kozyr.base.seats cimport NOBODY, all_seats, seat_after
from kozyr.base.stock cimport RedealRule, stock_draw
from kozyr.base.verdicts cimport FIVE_OF_A_SUIT
from kozyr.games.durak.declared cimport TRUMPS_CLUBS, TRUMPS_NONE, TRUMPS_TURNED
from kozyr.games.durak.rules cimport NO_TRUMP, Durak, durak_begin_bout


cdef inline int durak_deck_size(const Durak* game) noexcept nogil:
    return game.rules.deck_size


cdef inline bint durak_allows_leader(const Durak* game) noexcept nogil:
    return True


cdef inline int durak_fixed_trump(const Durak* game) noexcept nogil:
    """Where none is turned."""
    return NO_TRUMP if game.rules.trumps == TRUMPS_NONE else game.rules.trumps - TRUMPS_CLUBS


cdef inline Cards durak_lead_cards(const Durak* game) noexcept nogil:
    """The lowest trump leads: whoever is dealt the lowest of these."""
    return of_suit(game.trump) & highest_cards(game.rules.deck_size)


cdef inline int durak_default_leader(const Durak* game) noexcept nogil:
    """If none of them is dealt."""
    return seat_after(game.dealer, game.rules.players)


cdef inline Cards durak_lowest_trump(const Durak* game) noexcept nogil:
    """Of those in hands, if there is one."""
    cdef Cards trumps = 0
    cdef int seat
    for seat in range(game.rules.players):
        trumps |= game.hands[seat] & durak_lead_cards(game)
    return trumps ^ without_lowest(trumps)


cdef inline int durak_first_leader(const Durak* game, Cards lowest_trump) noexcept nogil:
    cdef int seat, leader = durak_default_leader(game)
    for seat in range(game.rules.players):
        leader = seat if game.hands[seat] & lowest_trump else leader
    return leader


cdef inline int durak_redeal_rule_count(const Durak* game) noexcept nogil:
    return 4 * game.rules.players if rarely(game.rules.redeal_five) else 0


cdef inline RedealRule durak_redeal_rule(const Durak* game, int number) noexcept nogil:
    """Shuffle again if a hand has five cards of one suit."""
    cdef int size = game.rules.hand_size
    return RedealRule((number >> 2) * size, size, of_suit(number & 3), 4, FIVE_OF_A_SUIT)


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
