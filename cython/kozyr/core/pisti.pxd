# The rules of Pişti. A move's id is the card played.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from kozyr.core.bits cimport all_if, bit, count, has, lowest, without_lowest
from kozyr.core.cards cimport DECK_SIZE, JACK, NO_CARD, Cards, of_rank, rank_of
from kozyr.core.packets cimport PACKET, PACKET_SEATS, turn_after
from kozyr.core.rng cimport Rng, absorb, rng_pick
from kozyr.core.seats cimport NOBODY, side_count, side_of
from kozyr.core.stock cimport Stock, absorb_sequence, stock_draw, stock_peek, stock_top
from kozyr.core.tariff cimport Tariff, absorb_tariff, tariff_total
from kozyr.core.verdicts cimport (
    JACK_AT_BOTTOM, JACKS_IN_CENTRE, LEGAL, NOT_IN_HAND, NOT_YOUR_TURN, SOUND, Fault, Refusal,
)


cdef enum:
    PISTI_ACTIONS = DECK_SIZE


cdef struct PistiRules:
    Tariff card_points
    uint8_t players
    uint8_t teams
    uint8_t last_card_pisti
    uint8_t show_bottom_card
    uint8_t pisti_points
    uint8_t jack_pisti_points
    uint8_t majority_points


cdef struct Pisti:
    PistiRules rules
    Cards hands[PACKET_SEATS]
    Cards captured[PACKET_SEATS]  # By side, as are the two counts of piştis.
    Cards pile
    Cards face_down  # Centre cards that were never turned: in the pile, or captured together.
    uint32_t ply
    uint8_t pistis[PACKET_SEATS]
    uint8_t jack_pistis[PACKET_SEATS]
    uint8_t dealer
    uint8_t turn
    uint8_t top  # NO_CARD on an empty pile.
    uint8_t bottom  # The deck's last card if it was shown, else NO_CARD.
    uint8_t last_capture  # A side, or NOBODY.
    Stock stock


cdef inline Fault pisti_deck_fault(const Stock* deck) noexcept nogil:
    if rank_of(deck.cards[0]) == JACK:
        return JACK_AT_BOTTOM
    return JACKS_IN_CENTRE if stock_top(deck, PACKET) == of_rank(JACK) else SOUND


cdef inline void pisti_deal(Pisti* game) noexcept nogil:
    """Deal a blank position whose stock holds a sound deck."""
    cdef int depth = 0
    while rank_of(stock_peek(&game.stock, depth)) == JACK:
        depth += 1
    game.top = stock_peek(&game.stock, depth)
    cdef Cards turned = stock_top(&game.stock, depth + 1)
    game.pile = stock_draw(&game.stock, PACKET)
    game.face_down = game.pile ^ turned
    game.bottom = game.stock.cards[0] if game.rules.show_bottom_card else NO_CARD
    game.last_capture = NOBODY
    game.turn = turn_after(game.dealer, game.hands, &game.stock, game.rules.players)


cdef inline bint pisti_captures(const Pisti* game, int card) noexcept nogil:
    return (rank_of(card) == rank_of(game.top)) | ((rank_of(card) == JACK) & (game.pile != 0))


cdef inline int pisti_sweeper(const Pisti* game) noexcept nogil:
    """The side that gets what is left after the last play."""
    if game.last_capture == NOBODY:
        return side_of(game.dealer, game.rules.teams)
    return game.last_capture


cdef inline void pisti_play(Pisti* game, int card) noexcept nogil:
    cdef int seat = game.turn, side = side_of(seat, game.rules.teams)
    cdef bint pisti = (rank_of(card) == rank_of(game.top)) & (without_lowest(game.pile) == 0)
    # Captures come at random, so masks are cheaper here than a branch.
    cdef Cards capture = all_if(pisti_captures(game, card)), pile = game.pile | bit(card)
    game.hands[seat] ^= bit(card)
    game.captured[side] |= pile & capture
    game.pile = pile & ~capture
    game.top = card | (NO_CARD & capture)
    game.last_capture ^= (game.last_capture ^ side) & capture
    game.ply += 1
    game.turn = turn_after(seat, game.hands, &game.stock, game.rules.players)
    if pisti and (game.turn != NOBODY or game.rules.last_card_pisti):
        if rank_of(card) == JACK:
            game.jack_pistis[side] += 1
        else:
            game.pistis[side] += 1
    if game.turn == NOBODY:
        game.captured[pisti_sweeper(game)] |= game.pile
        game.pile = 0
        game.top = NO_CARD


cdef inline int pisti_play_random(Pisti* game, Rng* rng) noexcept nogil:
    cdef int card = rng_pick(rng, game.hands[game.turn])
    pisti_play(game, card)
    return card


cdef inline int pisti_moves(const Pisti* game, int seat, uint16_t* moves) noexcept nogil:
    cdef Cards cards = game.hands[seat] if seat == game.turn else 0
    cdef int found = 0
    while cards:
        moves[found] = lowest(cards)
        found += 1
        cards = without_lowest(cards)
    return found


cdef inline Refusal pisti_refusal(const Pisti* game, int seat, int card) noexcept nogil:
    if seat != game.turn:
        return NOT_YOUR_TURN
    return LEGAL if has(game.hands[seat], card) else NOT_IN_HAND


cdef inline int pisti_card_points(const Pisti* game, int side, Cards unseen) noexcept nogil:
    return tariff_total(&game.rules.card_points, game.captured[side] & ~unseen)


cdef inline int pisti_bonus(const Pisti* game, int side) noexcept nogil:
    return (
        game.pistis[side] * game.rules.pisti_points
        + game.jack_pistis[side] * game.rules.jack_pisti_points
    )


cdef inline int pisti_majority(const Pisti* game, int side) noexcept nogil:
    cdef int other, cards = count(game.captured[side])
    cdef bint most = game.turn == NOBODY
    for other in range(side_count(game.rules.players, game.rules.teams)):
        most &= (other == side) | (count(game.captured[other]) < cards)
    return game.rules.majority_points * most


cdef inline int pisti_score(const Pisti* game, int side, Cards unseen) noexcept nogil:
    return (
        pisti_card_points(game, side, unseen) + pisti_bonus(game, side)
        + pisti_majority(game, side)
    )


cdef inline uint64_t pisti_rules_key(const PistiRules* rules) noexcept nogil:
    cdef uint64_t key = absorb(
        1,
        rules.players | rules.teams << 3 | rules.last_card_pisti << 4
        | rules.pisti_points << 5 | rules.jack_pisti_points << 13 | rules.majority_points << 21,
    )
    return absorb_tariff(key, &rules.card_points)


cdef inline uint64_t pisti_key(const Pisti* game) noexcept nogil:
    cdef uint64_t key = pisti_rules_key(&game.rules)
    cdef int seat
    for seat in range(game.rules.players):
        key = absorb(key, game.hands[seat] | <uint64_t>game.pistis[seat] << 56)
        key = absorb(key, game.captured[seat] | <uint64_t>game.jack_pistis[seat] << 56)
    if game.turn == NOBODY:
        return key
    key = absorb(
        key,
        game.pile
        | <uint64_t>(rank_of(game.top) | game.turn << 4 | pisti_sweeper(game) << 6) << 52,
    )
    return absorb_sequence(key, game.stock.cards, game.stock.size)
