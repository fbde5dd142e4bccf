# How good a Durak move looks without any search: a weighted sum of features, lower first.
# The solver orders its moves by it, and the tuned player picks by it.
#
# `hand` is the mover's, and `other` is what the mover may take the opponent to hold.

from kozyr.base.ai.ranking cimport Weights
from kozyr.base.bits cimport bit, count, has, lowest, without_lowest
from kozyr.base.cards cimport Cards, of_suit, rank_of, ranks_in, same_rank, suit_of
from kozyr.base.verdicts cimport ATTACK, BEAT
from kozyr.games.durak.ai.weights cimport (
    BEAT_AT_ALL, BEAT_INVITED, BEAT_INVITES_TRUMP, BEAT_INVITES_UNBEATABLE, BEAT_MATES,
    BEAT_NEW_RANK, BEAT_RANK, BEAT_TABLE_CARDS, BEAT_TABLE_TRUMPS, BEAT_TRUMP, BEAT_TRUMP_RANK,
    BEAT_WITH_UNBEATABLE, GIVE_AT_ALL, GIVE_A_BEATER, GIVE_RANK, GIVE_TRUMP, GIVE_UNBEATABLE,
    LEAD_BEATERS, LEAD_BEATERS_INVITE, LEAD_EXTRA_CARDS, LEAD_FORCES_TRUMP, LEAD_GROUP_WITH_TRUMP,
    LEAD_OWN_LOWER, LEAD_PLAIN_BEATERS_INVITE, LEAD_PLAIN_MATES, LEAD_RANK, LEAD_THEIR_MATES,
    LEAD_TRUMP, LEAD_TRUMP_MATE, LEAD_UNBEATABLE, LEAD_UNBEATABLE_TRUMP, THROW_AT_ALL,
    THROW_FORCES_TRUMP, THROW_RANK, THROW_THEIR_CARDS, THROW_TRUMP, THROW_UNBEATABLE,
    TRANSFER_AT_ALL, TRANSFER_CARDS, TRANSFER_TRUMP,
)
from kozyr.games.durak.moves cimport DurakMove
from kozyr.games.durak.rules cimport Durak, beaten_by, durak_beaters


cdef inline int lead_cost(
    const Durak* game, int card, Cards hand, Cards other, Weights weights
) noexcept nogil:
    cdef Cards trumps = of_suit(game.trump), mates = hand & same_rank(card)
    cdef Cards beaters = other & durak_beaters(game, card), plain = beaters & ~trumps
    cdef bint trump = has(trumps, card)
    return (
        weights[LEAD_RANK] * rank_of(card)
        + weights[LEAD_TRUMP] * trump
        + weights[LEAD_UNBEATABLE] * (beaters == 0)
        + weights[LEAD_FORCES_TRUMP] * (plain == 0)
        + weights[LEAD_PLAIN_MATES] * count(mates & ~trumps)
        + weights[LEAD_TRUMP_MATE] * ((mates & trumps) != 0)
        + weights[LEAD_BEATERS] * count(beaters)
        + weights[LEAD_BEATERS_INVITE] * ((beaters & ~ranks_in(hand)) == 0)
        + weights[LEAD_PLAIN_BEATERS_INVITE] * ((plain & ~ranks_in(hand)) == 0)
        + weights[LEAD_THEIR_MATES] * count(other & same_rank(card))
        + weights[LEAD_UNBEATABLE_TRUMP] * (trump & (beaters == 0))
        + weights[LEAD_OWN_LOWER] * count(hand & of_suit(suit_of(card)) & (bit(card) - 1))
    )


cdef inline int beat_cost(
    const Durak* game, int card, Cards hand, Cards other, Weights weights
) noexcept nogil:
    """Against 0 for taking."""
    cdef Cards trumps = of_suit(game.trump), new_rank = same_rank(card) & ~ranks_in(game.table)
    cdef Cards invited = other & new_rank
    cdef bint trump = has(trumps, card)
    return (
        weights[BEAT_AT_ALL]
        + weights[BEAT_RANK] * rank_of(card)
        + weights[BEAT_TRUMP] * trump
        + weights[BEAT_INVITED] * count(invited)
        + weights[BEAT_INVITES_UNBEATABLE]
        * ((invited & ~beaten_by(game, hand ^ bit(card))) != 0)
        + weights[BEAT_MATES] * count(hand & same_rank(card))
        + weights[BEAT_WITH_UNBEATABLE] * ((other & durak_beaters(game, card)) == 0)
        + weights[BEAT_INVITES_TRUMP] * ((invited & trumps) != 0)
        + weights[BEAT_TRUMP_RANK] * trump * rank_of(card)
        + weights[BEAT_TABLE_CARDS] * count(game.table)
        + weights[BEAT_NEW_RANK] * count(new_rank & ~game.discard & ~hand)
        + weights[BEAT_TABLE_TRUMPS] * count(game.table & trumps)
    )


cdef inline int throw_cost(
    const Durak* game, int card, Cards hand, Cards other, Weights weights
) noexcept nogil:
    """Against 0 for passing. A card thrown to a defender who is taking is given."""
    cdef Cards trumps = of_suit(game.trump), beaters = other & durak_beaters(game, card)
    cdef Cards safe = hand & ~beaten_by(game, other) & ~ranks_in(game.table)
    if game.taking:
        return (
            weights[GIVE_AT_ALL]
            + weights[GIVE_RANK] * rank_of(card)
            + weights[GIVE_TRUMP] * has(trumps, card)
            + weights[GIVE_A_BEATER] * ((safe & beaten_by(game, bit(card))) != 0)
            + weights[GIVE_UNBEATABLE] * (beaters == 0)
        )
    return (
        weights[THROW_AT_ALL]
        + weights[THROW_RANK] * rank_of(card)
        + weights[THROW_TRUMP] * has(trumps, card)
        + weights[THROW_UNBEATABLE] * (beaters == 0)
        + weights[THROW_FORCES_TRUMP] * ((beaters & ~trumps) == 0)
        + weights[THROW_THEIR_CARDS] * count(game.hands[game.defender])
    )


cdef inline int lead_or_answer_cost(
    const Durak* game, DurakMove move, Cards hand, Cards other, Weights weights
) noexcept nogil:
    """Any lead, and any move of a defender."""
    cdef bint with_trump = (move.cards & of_suit(game.trump)) != 0
    if not move.cards:
        return 0
    if move.kind == BEAT:
        return beat_cost(game, lowest(move.cards), hand, other, weights)
    if move.kind == ATTACK:
        return (
            lead_cost(game, lowest(move.cards), hand, other, weights)
            + weights[LEAD_EXTRA_CARDS] * (count(move.cards) - 1)
            + weights[LEAD_GROUP_WITH_TRUMP] * (with_trump and without_lowest(move.cards) != 0)
        )
    return (
        weights[TRANSFER_AT_ALL]
        + weights[TRANSFER_CARDS] * count(move.cards)
        + weights[TRANSFER_TRUMP] * with_trump
    )
