# What Durak's networks are told. Trumps are one suit and the plain suits are sorted, so positions
# that differ only in the names of suits look alike.

from libc.stdint cimport uint64_t

from kozyr.base.ai.inputs cimport Inputs, each_of, one_if, one_of, set_digits, set_input, up_to
from kozyr.base.bits cimport all_if, count, has, lowest
from kozyr.base.cards cimport (
    DECK_SIZE, NO_CARD, RANK_COUNT, Cards, of_suit, rank_counts, ranks_in, same_rank,
)
from kozyr.base.seats cimport all_seats, only, seat_after, side_count, team_of
from kozyr.base.verdicts cimport LEGAL
from kozyr.games.durak.rules cimport (
    NO_TRUMP, Durak, beaten_by, durak_beaters, durak_cap, durak_must_answer, durak_oldest_open,
    durak_transfer_bar,
)


cdef enum:
    NETWORK_DECK = 36  # Smaller decks share its inputs, and larger ones those of 52 cards.
    FEW_UNSEEN = 14
    MANY_IDLE_BOUTS = 16


# Where a seat knows the cards to be. Those that a defender is taking count as picked up.
cdef struct Holdings:
    Cards mine
    Cards rivals  # The defender's or, for the defender, the attacker's.
    Cards unseen
    int trump  # Without trumps, some suit takes their inputs.
    int ranks


cdef inline const char* durak_network_name(const Durak* game) noexcept nogil:
    if game.rules.deck_size > NETWORK_DECK or game.trump == NO_TRUMP:
        return NULL
    if game.rules.players > 2:
        return "durak-table"
    if game.rules.transfer:
        return "perevodnoy"
    return "durak"


cdef inline void put_ranks(
    Inputs* inputs, Cards cards, const Holdings* deck, int stage, int stages
) noexcept nogil:
    """For each rank, how many plain cards there are and whether the trump is."""
    cdef uint64_t states = rank_counts(cards & ~of_suit(deck.trump))
    states = (states | (cards >> deck.trump & of_suit(0)) << 2) >> (DECK_SIZE - 4 * deck.ranks)
    set_digits(inputs, stage * deck.ranks * 7, states, deck.ranks)
    inputs.total += stages * deck.ranks * 7


cdef inline uint64_t suit_order(const Holdings* cards, int suit) noexcept nogil:
    cdef Cards others = (cards.rivals | cards.unseen) & of_suit(suit)
    return (cards.mine >> suit & of_suit(0)) << 8 | count(others) << 2 | suit


cdef inline uint64_t by_suit(Cards cards, int first, int second, int third) noexcept nogil:
    """The plain cards, as three bits of each rank's four."""
    return (
        cards >> first & of_suit(0) | (cards >> second & of_suit(0)) << 1
        | (cards >> third & of_suit(0)) << 2
    )


cdef inline void put_suits(Inputs* inputs, const Durak* game, const Holdings* cards) noexcept nogil:
    cdef uint64_t a = suit_order(cards, cards.trump ^ 1), b = suit_order(cards, cards.trump ^ 2)
    cdef uint64_t c = suit_order(cards, cards.trump ^ 3)
    cdef int first = max(a, b, c) & 3, third = min(a, b, c) & 3
    cdef int second = cards.trump ^ first ^ third, size = 4 * cards.ranks, below = DECK_SIZE - size
    cdef Cards unseen = cards.unseen & all_if(count(cards.unseen) <= FEW_UNSEEN)
    cdef Cards attacks = game.open & all_if(not game.taking)
    each_of(inputs, by_suit(cards.mine, first, second, third) >> below, size)
    each_of(inputs, by_suit(cards.rivals, first, second, third) >> below, size)
    each_of(inputs, by_suit(unseen, first, second, third) >> below, size)
    attacks = by_suit(attacks, first, second, third) | (attacks >> cards.trump & of_suit(0)) << 3
    each_of(inputs, attacks >> below, size)


cdef inline void put_split(Inputs* inputs, Cards cards, int trump, int most) noexcept nogil:
    up_to(inputs, count(cards & ~of_suit(trump)), most)
    up_to(inputs, count(cards & of_suit(trump)), min(most, 6))


cdef inline void put_bout(
    Inputs* inputs, const Durak* game, int seat, const Holdings* cards
) noexcept nogil:
    """What the defender could answer with, and what could be thrown in."""
    cdef bint defending = seat == game.defender, answering = durak_must_answer(game)
    cdef int attack = game.attacks[durak_oldest_open(game)] if answering else NO_CARD
    cdef Cards beaters = durak_beaters(game, attack) if answering else 0
    cdef Cards defence = cards.mine if defending else cards.rivals
    cdef Cards ranks = ranks_in(game.table) & ~game.table & all_if(game.attack_count < game.limit)
    cdef Cards transfers = same_rank(attack) & ranks & all_if(durak_transfer_bar(game) == LEGAL)
    cdef int role = 2 if defending else seat == game.attacker
    cdef int phase = 3 if game.taking else 2 if answering else game.table != 0
    one_of(inputs, (role * 4 + phase) * 2 + (seat == game.turn), 24)
    one_if(inputs, game.table != 0, game.limit - game.attack_count, 6)
    up_to(inputs, count(game.table), 11)
    up_to(inputs, count(game.open) * answering, 3)
    up_to(inputs, count(game.open & ~beaten_by(game, defence)) * answering, 2)
    put_split(inputs, defence & beaters, game.trump, 2)
    put_split(inputs, cards.unseen & beaters, game.trump, 6)
    put_split(inputs, cards.mine & ranks, game.trump, 3)
    put_split(inputs, cards.rivals & ranks, game.trump, 3)
    put_split(inputs, cards.unseen & ranks, game.trump, 7)
    up_to(inputs, count(defence & transfers), 2)
    up_to(inputs, count(cards.unseen & transfers), 3)
    put_ranks(inputs, game.table, cards, 0, 1)


cdef inline void put_strengths(
    Inputs* inputs, const Durak* game, const Holdings* cards
) noexcept nogil:
    cdef Cards unanswered = ~beaten_by(game, cards.mine)
    up_to(inputs, count(cards.mine & of_suit(game.trump)), 7)
    up_to(inputs, count(cards.rivals & of_suit(game.trump)), 5)
    up_to(inputs, count(cards.unseen & of_suit(game.trump)), 8)
    up_to(inputs, count(ranks_in(cards.mine)) >> 2, 8)
    up_to(inputs, count(cards.rivals & unanswered), 4)
    up_to(inputs, count(cards.unseen & unanswered), 8)
    up_to(inputs, count(cards.mine & ~beaten_by(game, cards.rivals)), 6)
    up_to(inputs, count(cards.mine & ~beaten_by(game, cards.rivals | cards.unseen)), 4)


cdef inline int durak_hand_after_bout(const Durak* game, int seat) noexcept nogil:
    return count(game.hands[seat] | game.table & all_if(game.taking and seat == game.defender))


cdef inline void put_table(
    Inputs* inputs, const Durak* game, int seat, const Holdings* cards
) noexcept nogil:
    """The other seats that are still in, counted round from this one."""
    cdef Cards known = 0
    cdef int place = 0, defender = 0, attacker = 0, other = seat
    cdef int rivals = count(game.playing & ~only(seat))
    for _ in range(game.rules.players - 1):
        other = seat_after(other, game.rules.players)
        if has(game.playing, other):
            place += 1
            known |= game.hands[other]
            defender += place * (other == game.defender)
            attacker += place * (other == game.attacker)
            set_input(
                inputs,
                (0 if place == 1 else 1 if place == rivals else 2) * 12
                + min(durak_hand_after_bout(game, other), 11),
                True,
            )
    inputs.total += 3 * 12
    one_of(inputs, (rivals - 1) * 6 + defender, 30)
    one_of(inputs, game.rules.players - 3 + 4 * game.rules.teams, 8)
    one_if(inputs, game.rules.teams, count(game.playing & team_of(seat)) * 3 + rivals, 15)
    one_if(inputs, game.rules.teams, (game.defender ^ seat) & 1, 2)
    up_to(inputs, attacker, 5)
    up_to(inputs, count(game.passed), 3)
    up_to(inputs, has(game.passed, seat) + 2 * game.rules.transfer, 3)
    put_ranks(inputs, known & ~cards.unseen & ~cards.rivals, cards, 0, 1)


cdef inline void durak_put_inputs(
    const Durak* game, int seat, Cards unseen, Inputs* inputs
) noexcept nogil:
    cdef int rival = game.attacker if seat == game.defender else game.defender
    cdef int stock = game.stock.size, bottom = game.stock.cards[0]
    cdef int size = durak_hand_after_bout(game, seat)
    cdef int rival_size = durak_hand_after_bout(game, rival)
    cdef int stage = (stock > 0) + (stock > 6)
    cdef int ranks = <int>RANK_COUNT if game.rules.deck_size > NETWORK_DECK else NETWORK_DECK >> 2
    cdef Cards taken = game.table & all_if(game.taking)
    # Once the rival alone has unseen cards, the rest tell which they are.
    cdef Cards hidden = unseen & all_if((unseen & ~game.hands[rival]) != 0)
    cdef Holdings cards = Holdings(
        game.hands[seat] & ~hidden | taken & all_if(seat == game.defender),
        game.hands[rival] & ~hidden | taken & all_if(seat != game.defender), hidden,
        game.trump & 3, ranks,
    )
    cdef float best = 1 / <float>(side_count(game.rules.players, game.rules.teams) - 1)
    inputs.centre, inputs.reach = (best - 1) / 2, (best + 1) / 2
    one_of(inputs, stock, 25)
    one_of(inputs, stage * 14 + min(size, 13), 42)
    one_of(inputs, stage * 14 + min(rival_size, 13), 42)
    one_of(inputs, (size - rival_size + 16) >> 1, 17)
    up_to(inputs, size - count(cards.mine), 6)
    up_to(inputs, rival_size - count(cards.rivals), 6)
    # What is left once both have drawn decides who gets the last trump, and who runs out first.
    one_if(
        inputs, stock > 0, stock + 6 - max(6 - size, 0) - max(6 - rival_size, 0), 14
    )
    one_if(
        inputs, stock > 0 and not has(unseen, bottom), (bottom >> 2) - RANK_COUNT + cards.ranks,
        cards.ranks,
    )
    up_to(inputs, (not game.rules.multi_card) + 2 * (not game.rules.throw_in_after_take), 3)
    up_to(inputs, (not game.rules.draws) + 2 * (durak_cap(game) > 6), 3)
    put_ranks(inputs, cards.mine, &cards, stage, 3)
    put_ranks(inputs, cards.rivals, &cards, 0, 1)
    put_ranks(inputs, cards.unseen, &cards, 0, 1)
    put_suits(inputs, game, &cards)
    put_bout(inputs, game, seat, &cards)
    put_strengths(inputs, game, &cards)
    if game.rules.players > 2:
        put_table(inputs, game, seat, &cards)
    elif game.rules.transfer:  # Without this, two networks can pass cards to and fro for ever.
        up_to(inputs, game.idle_bouts, MANY_IDLE_BOUTS)


cdef inline bint durak_is_out(const Durak* game, int seat) noexcept nogil:
    """It cannot be the fool. A partner still could."""
    return not has(game.playing, seat) and not game.rules.teams


cdef inline bint durak_make_duel(Durak* game) noexcept nogil:
    if count(game.playing) != 2 or game.stock.size:
        return False
    cdef int first = game.turn, second = lowest(game.playing & ~only(first))
    game.hands[0], game.hands[1] = game.hands[first], game.hands[second]
    game.holding = has(game.holding, first) | has(game.holding, second) << 1
    game.passed = has(game.passed, first) | has(game.passed, second) << 1
    game.leader = game.attacker = game.defender == first
    game.target = game.defender = game.attacker ^ 1
    game.rules.players, game.playing, game.dealer, game.turn = 2, all_seats(2), 0, 0
    return True
