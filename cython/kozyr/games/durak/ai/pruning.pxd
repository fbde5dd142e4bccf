# What the solver knows about Durak beyond its rules: which positions are alike, which moves
# need no search of their own, and which to try first. None of it changes a value.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.ai.pruning cimport StockKeys
from kozyr.base.ai.ranking cimport Ranked, Weights, rank_move
from kozyr.base.bits cimport bit, count, gather, lowest, rarely, without_lowest
from kozyr.base.cards cimport (
    DECK_SIZE, Cards, highest_cards, of_suit, paired_ranks, ranks_in, same_rank,
)
from kozyr.base.rng cimport absorb, scramble
from kozyr.base.verdicts cimport EXCHANGE
from kozyr.games.durak.ai.move_ordering cimport (
    beat_cost, lead_cost, lead_or_answer_cost, throw_cost,
)
from kozyr.games.durak.ai.weights cimport DURAK_ORDERING_WEIGHTS, DURAK_WEIGHTS_A_STAGE
from kozyr.games.durak.declared cimport THROWERS_NOBODY, durak_known_to_solver
from kozyr.games.durak.moves cimport (
    DURAK_MAX_MOVES, EXCHANGE_ID, FIRST_BEAT, PASS_ID, TAKE_ID, DurakMove, durak_answer_count,
    durak_answers, durak_legal_moves, durak_move_of, durak_plain_defence,
)
from kozyr.games.durak.rules cimport (
    Durak, beaten_by, durak_cap, durak_end_move, durak_exchange_card, durak_may_exchange,
    durak_may_trump, durak_must_answer, durak_oldest_open, durak_pass, durak_take, durak_throw_ins,
)


cdef inline int durak_idle_limit(const Durak* game) noexcept nogil:
    return game.rules.stalemate_bouts


cdef inline int durak_idle_count(const Durak* game) noexcept nogil:
    return game.idle_bouts


cdef inline int durak_checkpoints_since_progress(const Durak* game) noexcept nogil:
    # Without transfers, a take between two players only ever shrinks one hand.
    if game.rules.transfer or game.rules.teams or not durak_known_to_solver(&game.rules):
        return game.idle_bouts
    return 0


cdef inline int durak_greatest_gain(const Durak* game) noexcept nogil:
    return 1


cdef inline bint durak_favours_narrow_proofs(const Durak* game) noexcept nogil:
    return game.stock.size > 2


cdef inline bint durak_needs_wider_choice(const Durak* game) noexcept nogil:
    return game.stock.size != 0


cdef inline bint durak_play_if_forced(Durak* game) noexcept nogil:
    if not game.table or durak_may_exchange(game, game.turn):
        return False
    if durak_must_answer(game):
        if durak_answer_count(game) > 1:
            return False
        durak_take(game)
    elif durak_throw_ins(game, game.turn):
        return False
    else:
        durak_pass(game, game.turn)
    durak_end_move(game)
    return True


cdef inline bint durak_is_checkpoint(const Durak* game) noexcept nogil:
    return not game.table


cdef inline uint64_t durak_duel_key(const Durak* game, uint64_t key) noexcept nogil:
    """Two hands and no stock, up to the names of suits that are alike and of the ranks.

    All that matters is the order of the cards within each suit, and which cards share a rank.
    """
    cdef Cards mine = game.hands[game.attacker], live = mine | game.hands[game.defender]
    cdef Cards linked = paired_ranks(live), held
    cdef uint64_t shape, total = 0
    cdef int suit
    for suit in range(4):
        held = live & of_suit(suit)
        shape = (
            gather(mine, held) | gather(linked, held) << 13
            | gather(live, linked & of_suit(suit)) << 26 | <uint64_t>count(held) << 39
            | <uint64_t>(suit == game.trump) << 43
            | <uint64_t>(not durak_may_trump(game, suit)) << 44
        )
        total += scramble(shape ^ key)
    return total


cdef inline uint64_t durak_future_key(const Durak* game, const StockKeys* stocks) noexcept nogil:
    cdef uint64_t key = stocks.keys[game.stock.size]
    cdef int seat
    if game.lower_limit or game.transfer_barred:
        key = absorb(key, game.lower_limit | game.transfer_barred << 1)
    if game.rules.players == 2 and not game.stock.size:
        return durak_duel_key(game, key)
    key = absorb(key, game.trump)
    if rarely(game.rules.trump_exchange) and game.stock.size:
        key = absorb(key, game.stock.cards[0] << 1 | game.exchange_barred)
    if game.rules.players == 2:
        return absorb(absorb(key, game.hands[game.attacker]), game.hands[game.defender])
    for seat in range(game.rules.players):
        key = absorb(key, game.hands[seat] | <uint64_t>game.target << 56)
    return key


cdef inline bint throws_in_freely(const Durak* game) noexcept nogil:
    """The attacker can add cards one by one whatever the defender does, short of a transfer."""
    return (
        not game.rules.transfer and game.rules.throw_in_after_take
        and game.rules.throwers != THROWERS_NOBODY
    )


cdef inline bint durak_mover_wins_outright(const Durak* game) noexcept nogil:
    """At the start of a bout: the attacker of two is sure to be out first, and alone.

    It leads what cannot be beaten from the bottom up, trumps last, and throws in the cards of
    the same ranks. Nothing so picked up beats a later lead. One more rank can then go last.
    """
    if game.rules.players != 2 or game.stock.size or not throws_in_freely(game):
        return False
    cdef Cards hand = game.hands[game.attacker], other = game.hands[game.defender]
    cdef Cards shed = hand & ~beaten_by(game, other)
    if game.idle_bouts + count(hand) >= game.rules.stalemate_bouts:
        return False
    if game.limit >= min(4, count(hand) - 1):
        shed = hand & ranks_in(shed)
    cdef Cards rest = hand ^ shed
    if rest & ~same_rank(lowest(rest | bit(60))):
        return False
    return count(rest) < count(other) + count(shed) and count(rest) <= durak_cap(game)


cdef inline Cards without_twins(const Durak* game, Cards hand) noexcept nogil:
    """Leave out a card if the next lower one of its suit is held too, and both are the last of
    their ranks: the two differ in nothing."""
    cdef Cards live = highest_cards(game.rules.deck_size) & ~game.discard, gaps = ~live
    cdef Cards lone = hand & ~paired_ranks(live)
    if rarely(game.rules.trump_exchange) and game.stock.size:
        lone &= ~bit(durak_exchange_card(game))
    cdef Cards above = lone << 4
    above |= (above & gaps) << 4
    gaps &= gaps >> 4
    above |= (above & gaps) << 8
    gaps &= gaps >> 8
    above |= (above & gaps) << 16
    return hand & ~(lone & above)


cdef inline int rank_from_list(
    const Durak* game, Cards other, Weights weights, Ranked* moves
) noexcept nogil:
    """Leads and defences under the options that the masks below do not cover."""
    cdef uint16_t actions[DURAK_MAX_MOVES]
    cdef Cards hand = game.hands[game.turn], distinct = without_twins(game, hand)
    cdef DurakMove move
    cdef int index, cost, size = 0
    for index in range(durak_legal_moves(game, game.turn, actions)):
        move = durak_move_of(actions[index])
        if not move.cards & ~distinct and move.kind != EXCHANGE:
            cost = lead_or_answer_cost(game, move, hand, other, weights)
            size = rank_move(moves, size, actions[index], cost)
    return size


cdef inline int rank_candidates(
    const Durak* game, int previous, Weights weights, Ranked* moves
) noexcept nogil:
    cdef bint defending = game.turn == game.defender
    cdef Cards hand = game.hands[game.turn], cards
    cdef Cards other = game.hands[game.attacker if defending else game.defender]
    cdef int card, size = 0
    if not game.table and throws_in_freely(game):
        # Cards led together could as well follow one by one.
        cards = without_twins(game, hand)
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            size = rank_move(moves, size, card, lead_cost(game, card, hand, other, weights))
    elif game.table and not defending:
        cards = durak_throw_ins(game, game.turn)
        if game.taking and 0 <= previous < DECK_SIZE:
            cards &= ~1ULL << previous  # They are all picked up, so one order is enough.
        size = rank_move(moves, size, PASS_ID, 0)
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            size = rank_move(moves, size, card, throw_cost(game, card, hand, other, weights))
    elif defending and not game.rules.free_order and durak_plain_defence(game):
        cards = durak_answers(game, game.attacks[durak_oldest_open(game)])
        if without_lowest(cards):
            cards &= without_twins(game, hand)
        size = rank_move(moves, size, TAKE_ID, 0)
        while cards:
            card = lowest(cards)
            cards = without_lowest(cards)
            size = rank_move(
                moves, size, FIRST_BEAT + card, beat_cost(game, card, hand, other, weights)
            )
    else:
        size = rank_from_list(game, other, weights, moves)
    if durak_may_exchange(game, game.turn):
        size = rank_move(moves, size, EXCHANGE_ID, -10_000)
    return size


cdef inline int durak_candidates(
    const Durak* game, int previous, Weights weights, Ranked* moves
) noexcept nogil:
    """The weights' stages are no stock, and any."""
    if weights == NULL and not game.stock.size:  # Most nodes: the weights are compiled in.
        return rank_candidates(game, previous, DURAK_ORDERING_WEIGHTS, moves)
    weights = DURAK_ORDERING_WEIGHTS if weights == NULL else weights
    weights += DURAK_WEIGHTS_A_STAGE * (game.stock.size != 0)
    return rank_candidates(game, previous, weights, moves)
