# What Pişti's network is told. A live card is one that another seat may yet play.

from kozyr.base.ai.inputs cimport Inputs, one_if, one_of, set_input, up_to
from kozyr.base.bits cimport bit, count, has, lowest, without_lowest
from kozyr.base.cards cimport (
    ACE, DECK_SIZE, JACK, NO_CARD, RANK_COUNT, Cards, highest_cards, of_rank, rank_of, same_rank,
)
from kozyr.base.packets cimport PACKET
from kozyr.base.points cimport points_of, scoring_cards
from kozyr.base.seats cimport side_count, side_of, steps_to
from kozyr.games.pisti.moves cimport BELIEVE_ID, CHALLENGE_ID
from kozyr.games.pisti.rules cimport Pisti, pisti_side_score


cdef inline const char* pisti_network_name(const Pisti* game) noexcept nogil:
    return "pisti"


cdef inline int pisti_valued_as(const Pisti* game, int action) noexcept nogil:
    """A good bluffer lies just so often that both answers are worth the same."""
    return <int>BELIEVE_ID if action == CHALLENGE_ID else action


cdef inline int pisti_rank_state(Cards rank, Cards hand, Cards live) noexcept nogil:
    return count(rank & hand) * 5 + count(rank & live)


cdef inline void pisti_put_ranks(
    Inputs* inputs, const Pisti* game, Cards hand, Cards live
) noexcept nogil:
    """Ranks that score alike share their inputs."""
    cdef Cards scoring = scoring_cards(&game.rules.card_points) & ~of_rank(JACK) & ~of_rank(ACE)
    cdef int rank, card, state, kind, last = game.stock.size == 0
    for rank in range(RANK_COUNT):
        state = pisti_rank_state(of_rank(rank), hand, live)
        kind = 1 if rank == JACK else 2 if rank == ACE else 0
        set_input(inputs, (kind * 2 + last) * 20 + state - 1, state != 0)
    inputs.total += 6 * 20
    for _ in range(2):
        card = lowest(scoring | bit(NO_CARD))
        scoring = without_lowest(scoring)
        state = pisti_rank_state(same_rank(card) & ~bit(card), hand, live)
        one_if(inputs, has(hand | live, card), has(hand, card) * 16 + state, 32)


cdef inline void pisti_put_pile(
    Inputs* inputs, const Pisti* game, Cards unseen, Cards hand, Cards live
) noexcept nogil:
    cdef int size = count(game.pile), top = pisti_rank_state(same_rank(game.top), hand, live)
    cdef int points = min(points_of(&game.rules.card_points, game.pile & ~unseen), 7)
    cdef int threats = min(count(live & (same_rank(game.top) | of_rank(JACK))), 5)
    one_of(inputs, size, 16)
    one_if(inputs, size > 0, (size > 1) * 16 + top, 32)
    one_if(inputs, size > 0, threats * 8 + points, 48)
    one_if(inputs, rank_of(game.top) == JACK, size > 1, 2)
    # The shown bottom card is the one card whose place is known.
    one_if(
        inputs, has(live & ~unseen, game.bottom),
        (game.stock.size > 0) * 4 + (rank_of(game.bottom) == rank_of(game.top)) * 2
        + ((same_rank(game.bottom) & hand) != 0),
        8,
    )


cdef inline void pisti_put_inputs(
    const Pisti* game, int seat, Cards unseen, Inputs* inputs
) noexcept nogil:
    cdef int players = game.rules.players, sides = side_count(players, game.rules.teams)
    cdef int side = side_of(seat, game.rules.teams), other, most = 0, scores = 0
    cdef int cards = count(game.captured[side]), rounds = game.stock.size // (PACKET * players)
    cdef Cards hand = game.hands[seat] & ~unseen, played = game.pile
    for other in range(sides):
        played |= game.captured[other]
        scores += pisti_side_score(game, other, unseen)
        most = max(most, count(game.captured[other]) * (other != side))
    cdef Cards live = highest_cards(DECK_SIZE) & ~hand & (unseen | ~played)
    inputs.centre = <float>(pisti_side_score(game, side, unseen) * sides - scores) / (sides - 1)
    inputs.reach = 40
    one_of(inputs, (players - 2 + game.rules.teams) * 4 + steps_to(seat, game.dealer, players), 16)
    one_of(inputs, rounds * 5 + count(hand), 30)
    one_of(inputs, count(unseen) >> 1, 24)
    one_of(inputs, (rounds > 1) * 15 + max(min((cards - most + 15) >> 1, 14), 0), 30)
    up_to(inputs, cards - 19, 8)
    up_to(inputs, most - 19, 8)
    up_to(inputs, points_of(&game.rules.card_points, live), 13)
    one_of(inputs, (rounds > 0) * 2 + (game.last_capture == side), 4)
    up_to(inputs, game.rules.last_card_pisti, 1)
    pisti_put_ranks(inputs, game, hand, live)
    pisti_put_pile(inputs, game, unseen, hand, live)
