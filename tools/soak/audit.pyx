# cython: language_level=3, cdivision=True
"""Random games that are checked after every move, at native speed."""

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from kozyr.api cimport (
    DOST_KAZIGI, DURAK, LEGAL, MAX_MOVES, MAX_SEATS, NOBODY, PISTI, AnyGame, Cards, DostKazigi,
    Durak, Pisti, Position, Rng, awaited, bit, count, is_over, legal_moves, load, move_count, play,
    refusal, rng_below, side_gains, side_score, sides,
)
from kozyr.base.cards cimport NO_CARD, highest_cards, of_suit
from kozyr.base.points cimport points_of
from kozyr.base.rng cimport rng_pick, rng_stream
from kozyr.base.stock cimport stock_cards
from kozyr.dispatch.game cimport shuffle_deck
from kozyr.dispatch.rules cimport deal, deck_size
from kozyr.games.dost_kazigi.declared cimport CARRY_RUN
from kozyr.games.dost_kazigi.order cimport arrival, order_top
from kozyr.games.dost_kazigi.rules cimport dost_top
from kozyr.games.durak.moves cimport EXCHANGE_ID
from kozyr.games.durak.rules cimport durak_stalemate
from kozyr.games.pisti.moves cimport BELIEVE_ID

ctypedef const char* Complaint  # NULL when all is well.


cdef inline bint add_place(Cards* placed, Cards cards) noexcept nogil:
    cdef bint overlaps = placed[0] & cards != 0
    placed[0] |= cards
    return overlaps


cdef inline bint conserved(const Position* game, Cards stock) noexcept nogil:
    """Every card of the deck is in exactly one place."""
    cdef Cards placed = stock
    cdef bint twice = count(stock) != game.stock.size
    cdef int seat
    for seat in range(game.rules.players):
        twice |= add_place(&placed, game.hands[seat])
        if Position is Pisti:
            twice |= add_place(&placed, game.captured[seat])
        elif Position is DostKazigi:
            twice |= add_place(&placed, game.piles[seat])
    if Position is Pisti:
        twice |= add_place(&placed, game.pile)
        twice |= add_place(&placed, 0 if game.bluff == NO_CARD else bit(game.bluff))
    else:
        twice |= add_place(&placed, game.table)
    if Position is Durak:
        twice |= add_place(&placed, game.discard)
    elif Position is DostKazigi:
        twice |= add_place(&placed, game.stack)
    return not twice and placed == highest_cards(deck_size(game))


cdef inline bint in_order(const DostKazigi* game) noexcept nogil:
    """The list of arrivals has each card whose order matters once, and agrees with the tops."""
    cdef Cards listed = 0, wanted = game.stack
    cdef int index
    for index in range(game.ordered):
        listed |= bit(arrival(game, index)[0])
    for index in range(game.rules.players * (game.rules.carry == CARRY_RUN)):
        wanted |= game.piles[index]
    if listed != wanted or count(listed) != game.ordered:
        return False
    for index in range(game.rules.players * (game.rules.carry == CARRY_RUN)):
        if order_top(game, game.piles[index]) != dost_top(game, index):
            return False
    return order_top(game, game.stack) == game.stack_top


cdef inline bint well_dealt(const Durak* game) noexcept nogil:
    cdef int seat, suit
    for seat in range(game.rules.players):
        for suit in range(4 * game.rules.redeal_five):
            if count(game.hands[seat] & of_suit(suit)) >= 5:
                return False
        if count(game.hands[seat]) != game.rules.hand_size:
            return False
    return True


cdef inline Complaint house_complaint(const Position* game, int cardless) noexcept nogil:
    """`cardless` counts the exchanges, or the answers to bluffs."""
    cdef int seat
    cdef Cards captured = 0
    if Position is Durak:
        if not game.ply and not well_dealt(game):
            return "a hand has the wrong size, or should have been dealt again"
        for seat in range(0 if game.table else game.rules.players):
            if game.stock.size and count(game.hands[seat]) < game.rules.hand_size:
                return "a hand was not filled"
        if cardless > game.rules.trump_exchange:
            return "there was an exchange too many"
    elif Position is Pisti:
        for seat in range(sides(game)):
            captured |= game.captured[seat]
        if game.believed & ~captured or count(game.believed) > cardless:
            return "a believed bluff is astray"
        if game.bluff != NO_CARD and (count(game.pile) != 1 or is_over(game)):
            return "a bluff lies on no lone card, or is left unanswered"
    elif not in_order(game):
        return "the order of a pile is lost"
    return NULL


cdef inline uint64_t most_moves(const Position* game) noexcept nogil:
    if Position is Durak:
        # Progress discards, draws or puts a seat out, and only so many bouts pass without any.
        # A bout has at most 26 attacks and answers, and each may be followed by every seat's pass.
        return (2 * 52 + MAX_SEATS) * (game.rules.stalemate_bouts + 1) * 54 * (MAX_SEATS + 1)
    elif Position is Pisti:
        return 48 + 46 * game.rules.bluff
    else:
        return 48


cdef inline Complaint ending_complaint(const Position* game, int cardless) noexcept nogil:
    cdef int gains[MAX_SEATS]
    cdef int side, scores = 0, gained = 0, expected = 0, holding = 0, largest = 0, ties = 0
    side_gains(game, gains)
    for side in range(sides(game)):
        scores += side_score(game, side, 0)
        gained += gains[side]
    for side in range(game.rules.players):
        holding |= (game.hands[side] != 0) << (side & 1 if game.rules.teams else side)
    if Position is Durak:
        expected = count(holding) == 1 or (not holding and not game.rules.draws)
        if count(holding) > 1 and not durak_stalemate(game):
            return "it ended while two sides held cards"
    elif holding or game.stock.size or game.ply != 48u + cardless:
        return "it ended with cards to play"
    if Position is Pisti:
        expected = points_of(&game.rules.card_points, highest_cards(52))
        for side in range(sides(game)):
            expected += game.pistis[side] * game.rules.pisti_points
            expected += game.jack_pistis[side] * game.rules.jack_pisti_points
            largest = max(largest, count(game.captured[side]))
        for side in range(sides(game)):
            ties += count(game.captured[side]) == largest
        expected += game.rules.majority_points * (ties == 1)
    elif Position is DostKazigi:
        expected = points_of(&game.rules.penalties, highest_cards(52) & ~(game.table | game.stack))
    if scores != expected:
        return "the scores do not add up"
    if gained:
        return "the returns do not sum to zero"
    return NULL


cdef inline Complaint audit_game(Position* game, Rng* rng) noexcept nogil:
    cdef uint16_t moves[MAX_MOVES]
    cdef Cards stock = 0
    cdef Complaint complaint
    cdef int seat, size, move, cardless = 0
    while True:
        if count(stock) != game.stock.size:
            stock = stock_cards(&game.stock)
        if not conserved(game, stock):
            return "a card is lost or doubled"
        complaint = house_complaint(game, cardless)
        if complaint != NULL:
            return complaint
        if is_over(game):
            return ending_complaint(game, cardless)
        if game.ply >= most_moves(game):
            return "it does not end"
        seat = rng_pick(rng, awaited(game))
        size = legal_moves(game, seat, moves)
        if seat == game.turn and (not size or size != move_count(game)):
            return "the seat on turn has no moves, or they are miscounted"
        if size:  # In free order, a seat may be awaited and have nothing to throw in.
            move = moves[rng_below(rng, size)]
            if refusal(game, seat, move) != LEGAL:
                return "a listed move is refused"
            play(game, seat, move)
            if Position is Pisti:
                cardless += move >= BELIEVE_ID
            elif Position is Durak and move == EXCHANGE_ID:
                cardless += 1
                stock = stock_cards(&game.stock)


cdef object audit_games(const Position* model, uint64_t seed, uint64_t games):
    cdef Position game
    cdef Rng rng
    cdef Complaint complaint = NULL
    cdef uint64_t number, moves = 0, longest = 0
    with nogil:
        for number in range(games):
            rng = rng_stream(seed, number)
            memset(&game, 0, sizeof(game))
            game.rules, game.dealer = model.rules, rng_below(&rng, model.rules.players)
            shuffle_deck(&game, &rng)
            deal(&game, NOBODY)
            complaint = audit_game(&game, &rng)
            if complaint != NULL:
                break
            moves += game.ply
            longest = max(longest, game.ply)
    if complaint != NULL:
        raise AssertionError(f"game {number}, ply {game.ply}: {complaint.decode()}")
    return moves, longest


def audit(rules, uint64_t seed, uint64_t games):
    """The moves played in all, and in the longest game."""
    cdef AnyGame model
    load(rules.deal(0), &model)
    if model.kind == PISTI:
        return audit_games(&model.of.pisti, seed, games)
    if model.kind == DURAK:
        return audit_games(&model.of.durak, seed, games)
    if model.kind == DOST_KAZIGI:
        return audit_games(&model.of.dost, seed, games)
    raise NotImplementedError(f"there is no audit of {rules.name}")
