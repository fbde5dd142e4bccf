# How often the bots bluff and challenge: close to the equilibrium of that one showdown.
#
# A match is always played face down, since a challenge only doubles it. The answerer challenges
# just often enough that a false bluff gains nothing, and does so when it holds most of the rank.
# The bluffer lies just often enough that, on the hand where the answer turns, both answers are
# worth the same. Both work from what the whole table has seen.

from kozyr.base.bits cimport bit, count, has
from kozyr.base.cards cimport JACK, Cards, of_rank, rank_of, same_rank
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.points cimport by_price, points_of
from kozyr.base.rng cimport Rng, rng_next, rng_stream
from kozyr.base.seats cimport NOBODY, seat_after
from kozyr.base.unseen cimport held_by_others
from kozyr.games.pisti.bluffs cimport pisti_awaits_answer, pisti_bluffer, pisti_may_bluff
from kozyr.games.pisti.knowledge cimport pisti_all_unseen, pisti_exposed
from kozyr.games.pisti.moves cimport BELIEVE_ID, CHALLENGE_ID, FIRST_BLUFF
from kozyr.games.pisti.rules cimport Pisti


cdef struct Showdown:
    int hidden  # Cards that the table has not seen, and how many of them match the lone card.
    int matches
    int bluffers  # How many of the hidden cards each of the two holds.
    int answerers
    float bonus
    float prize  # What else a capture is worth.


# The answerer challenges with more than `matches` matches, and with that many at these odds.
cdef struct Margin:
    int matches
    float odds


cdef inline float odds_of_holding(int wanted, int matches, int hand, int hidden) noexcept nogil:
    """That a hand drawn from the hidden cards has exactly so many of the matches."""
    cdef float odds = 1
    cdef int index
    if not 0 <= hand - wanted <= hidden - matches:
        return 0
    for index in range(wanted):
        odds *= <float>((matches - index) * (hand - index)) / ((index + 1) * (hidden - index))
    for index in range(hand - wanted):
        odds *= <float>(hidden - matches - index) / (hidden - wanted - index)
    return odds


cdef inline Margin margin_of(const Showdown* at) noexcept nogil:
    cdef float odds, wanted = (at.bonus + at.prize) / (2 * at.bonus + at.prize)
    cdef int held
    for held in range(at.matches, -1, -1):
        odds = odds_of_holding(held, at.matches, at.answerers, at.hidden - at.bluffers)
        if odds >= wanted:
            return Margin(held, wanted / odds)
        wanted -= odds
    return Margin(0, 1)


cdef inline float odds_of_lying(const Showdown* at) noexcept nogil:
    """A fifth short of the equilibrium, since a lie that is caught also leaves a pile to take."""
    cdef int others = at.matches - margin_of(at).matches
    cdef float empty = odds_of_holding(0, others, at.bluffers, at.hidden - at.answerers)
    cdef float lies = 4 * (1 - empty) * at.bonus
    return lies / (5 * max(empty, <float>1e-6) * (2 * at.bonus + at.prize))


cdef inline Showdown showdown_of(const Pisti* game, int bluffer, Cards hidden) noexcept nogil:
    cdef int answerer = seat_after(bluffer, game.rules.players)
    cdef bint jack = rank_of(game.top) == JACK
    return Showdown(
        count(hidden), count(hidden & same_rank(game.top)),
        count((game.hands[bluffer] | bit(game.bluff)) & hidden),
        count(game.hands[answerer] & hidden),
        game.rules.jack_pisti_points if jack else game.rules.pisti_points,
        1 + points_of(&game.rules.card_points, game.pile),
    )


cdef inline Cards hidden_from(const Pisti* game, int seat) noexcept nogil:
    cdef Cards held = held_by_others(seat, game.hands, game.rules.players, &game.stock)
    return pisti_all_unseen(game, seat, held & ~pisti_exposed(game))


cdef inline int pisti_guessing_move(const Pisti* game, int seat, Rng* rng) noexcept nogil:
    if not (pisti_awaits_answer(game) or pisti_may_bluff(game)):
        return NO_MOVE
    cdef Cards hidden = hidden_from(game, NOBODY), hand = game.hands[seat]
    cdef Cards matches = same_rank(game.top), plain = hand & ~of_rank(JACK)
    cdef float luck = (rng_next(rng) >> 40) / <float>0x1000000
    cdef int bluffer = pisti_bluffer(game)
    cdef Showdown showdown = showdown_of(game, seat if bluffer == NOBODY else bluffer, hidden)
    if bluffer == NOBODY:
        if hand & matches:
            return FIRST_BLUFF + by_price(&game.rules.card_points, hand & matches, True)
        if luck >= odds_of_lying(&showdown):
            return NO_MOVE
        return FIRST_BLUFF + by_price(&game.rules.card_points, plain if plain else hand, False)
    cdef Cards unseen = hidden_from(game, seat), possible = matches & unseen
    if possible and count(unseen & ~matches) < showdown.bluffers:  # It has a match, so why lie?
        return BELIEVE_ID
    cdef Margin margin = margin_of(&showdown)
    cdef int held = showdown.matches - count(possible)
    if not possible or held > margin.matches or held == margin.matches and luck < margin.odds:
        return CHALLENGE_ID
    return BELIEVE_ID


cdef inline float pisti_odds_of_secret(const Pisti* game) noexcept nogil:
    """Any of the cards that would have served is taken to be as likely as another."""
    if not pisti_awaits_answer(game):
        return 1
    cdef int bluffer = pisti_bluffer(game)
    cdef Cards hand = game.hands[bluffer] | bit(game.bluff), matches = hand & same_rank(game.top)
    if matches:
        return <float>has(matches, game.bluff) / count(matches)
    cdef Showdown showdown = showdown_of(game, bluffer, hidden_from(game, NOBODY))
    return odds_of_lying(&showdown) / count(hand)


cdef inline int pisti_habitual_guess(const Pisti* game, int seat) noexcept nogil:
    """For players that have no dice: the seat's own cards are the chance that others cannot see."""
    cdef Rng rng = rng_stream(hidden_from(game, seat), game.hands[seat] ^ game.pile << 12)
    return pisti_guessing_move(game, seat, &rng)
