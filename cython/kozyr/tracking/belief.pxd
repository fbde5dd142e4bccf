# A belief as a sampler. What the tables cannot weigh, the game checks, and a draw that fails is
# made again.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport bit, count
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards
from kozyr.base.header cimport kozyr_position, kozyr_sampler
from kozyr.base.rng cimport Rng, rng_next
from kozyr.base.seats cimport NOBODY
from kozyr.base.verdicts cimport SOUND
from kozyr.dispatch.knowledge cimport place_unseen
from kozyr.dispatch.rules cimport Position, could_be_dealt, deck_fault, deck_size
from kozyr.tracking.decks cimport Opening, draw_deck
from kozyr.tracking.sampler cimport Sampler
from kozyr.tracking.weighting cimport Belief, draw_supply


cdef struct Believer:
    Belief belief
    bint checks_deck  # Whether a sample's deck could be one that the game would not have dealt.
    kozyr_sampler function  # The caller's own, which may move the cards once they are drawn.
    void* function_state
    const kozyr_position* view
    uint8_t places[DECK_SIZE]


cdef struct Draw:
    uint8_t supply[DECK_SIZE]
    uint8_t deck[DECK_SIZE]


cdef inline bint arrange(Position* game, Cards unseen, const uint8_t* supply) noexcept nogil:
    """Whether these are the unseen cards, in an order that could be. The game is changed anyway."""
    cdef Cards given = 0
    cdef int index
    for index in range(count(unseen)):
        given |= bit(min(supply[index], <uint8_t>NO_CARD))
    if given != unseen:
        return False
    if unseen:
        place_unseen(game, unseen, supply)
    return could_be_dealt(game, unseen)


cdef inline bint would_be_dealt(const Position* game, const uint8_t* deck) noexcept nogil:
    cdef Position blank = game[0]
    cdef int slot
    blank.stock.size = deck_size(game)
    for slot in range(blank.stock.size):
        blank.stock.cards[blank.stock.size - 1 - slot] = deck[slot]
    return deck_fault(&blank) == SOUND


cdef inline bint try_draw(
    Position* game, const Believer* believer, bint with_deck, Draw* draw, Rng* rng
) noexcept nogil:
    cdef const Belief* belief = &believer.belief
    cdef Opening opening = Opening(0, NO_CARD, NOBODY)
    cdef int number = draw_supply(belief, draw.supply, rng)
    if belief.unseen:
        place_unseen(game, belief.unseen, draw.supply)
    if not could_be_dealt(game, belief.unseen):
        return False
    if with_deck or believer.checks_deck:
        if belief.opening_count:
            opening = belief.openings[number]
        if not draw_deck(&belief.story, &opening, draw.supply, draw.deck, rng):
            return False
    return not believer.checks_deck or would_be_dealt(game, draw.deck)


cdef inline bint sample_belief(const Believer* believer, Position* game, Rng* rng) noexcept nogil:
    """Some draw is known to succeed."""
    cdef Draw draw
    while not try_draw(game, believer, False, &draw, rng):
        pass
    if believer.function == NULL:
        return True
    return believer.function(
        believer.function_state, believer.view, rng_next(rng), draw.supply, believer.places,
        count(believer.belief.unseen),
    ) >= 0 and arrange(game, believer.belief.unseen, draw.supply)


cdef inline Sampler belief_sampler(const Position* view, Believer* believer) noexcept nogil:
    return Sampler(<bint (*)(void*, void*, Rng*) noexcept nogil>sample_belief[Position], believer)
