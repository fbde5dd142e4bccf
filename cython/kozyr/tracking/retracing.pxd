# A sample with a history: a start and moves that look to the seat as the real ones did.

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint16_t, uint8_t
from libc.string cimport memcmp, memcpy

from kozyr.base.bits cimport bit, count
from kozyr.base.cards cimport DECK_SIZE, Cards
from kozyr.base.rng cimport Rng
from kozyr.base.seats cimport NOBODY
from kozyr.base.unseen cimport list_set_bits
from kozyr.base.verdicts cimport LEGAL, SOUND
from kozyr.dispatch.any_game cimport (
    AnyGame, any_common, any_conceal_also, any_copy, any_forgotten_in, any_play, any_refusal,
)
from kozyr.tracking.belief cimport (
    NO_DEAL, SOME_DEAL, Belief, Fitting, close_belief, open_belief, prepare_belief, try_draw,
)
from kozyr.tracking.deals cimport deal_deck
from kozyr.tracking.decks cimport Deck
from kozyr.tracking.determinization cimport arrange, determinize, layout_of
from kozyr.tracking.observations cimport list_slots
from kozyr.tracking.tracker cimport Tracker, secret_move


cdef enum:
    MOST_RETRACINGS = 100000  # Most are tries at the first lead, which cost little.


# A move as the seat saw it, and as it was made in the sample.
cdef struct SeenMove:
    uint16_t action
    uint16_t made
    uint8_t seat
    uint8_t is_secret


cdef inline bint rearrange(AnyGame* start, const Tracker* first, const Deck* deck) noexcept nogil:
    """The position that the first tracker saw, with the deck's cards in its slots."""
    cdef uint8_t supply[DECK_SIZE]
    cdef uint8_t standins[DECK_SIZE]
    cdef uint8_t holders[DECK_SIZE]
    cdef uint8_t real[DECK_SIZE]  # By stand-in.
    cdef Cards left = first.unseen
    cdef int index
    determinize(start, &first.view, first.unseen, NULL, supply)
    for index in range(list_slots(start, first.unseen, standins, holders)):
        real[standins[index]] = deck.cards[index]
        left &= ~bit(deck.cards[index])
    cdef int in_play = layout_of(&first.view, first.unseen).in_play
    for index in range(in_play):
        supply[index] = real[supply[index]]
    if in_play + list_set_bits(left, standins) != count(first.unseen):
        return False
    memcpy(supply + in_play, standins, count(left))
    return arrange(start, first.unseen, supply)


cdef inline bint leads_to(
    const AnyGame* start, Cards forgotten, SeenMove* moves, ptrdiff_t size, const Deck* deck,
    const Tracker* last,
) noexcept nogil:
    cdef const uint8_t* secret = &deck.secrets[0]
    cdef SeenMove* move
    cdef AnyGame game
    cdef ptrdiff_t index
    any_copy(&game, start)
    for index in range(size):
        move = &moves[index]
        secret += move.is_secret
        move.made = move.action
        if move.is_secret:
            move.made = secret_move(&game, move.action, bit(secret[0]))
        if any_refusal(&game, move.seat, move.made) != LEGAL:
            return False
        any_play(&game, move.seat, move.made)
    return any_conceal_also(&game, last.seat, forgotten) == last.unseen and not memcmp(
        &game, &last.view, sizeof(AnyGame)
    )


cdef inline Fitting retrace(
    AnyGame* start, const AnyGame* rules, const Tracker* first, const Tracker* last,
    SeenMove* moves, ptrdiff_t size, Rng* rng,
) noexcept nogil:
    """`rules` is a blank position, and the moves are those between the two trackers. Cards that
    were turned up together may be shared out wrongly, so each draw is played through."""
    cdef uint8_t supply[DECK_SIZE]
    cdef AnyGame blank, sample
    cdef Belief belief
    cdef Deck deck
    cdef int tries = 0, leader = first.seen.leader if first.seen.appointed else NOBODY
    any_copy(&blank, rules)
    any_common(&blank).dealer[0] = any_common(<AnyGame*>&first.view).dealer[0]
    any_copy(&sample, &last.view)
    open_belief(&belief, &last.view, last.unseen, &last.seen)
    cdef Fitting fit = prepare_belief(&belief, NULL)
    while fit == SOME_DEAL:
        if try_draw(&belief, &sample, supply, &deck, rng) and (
            deal_deck(start, &blank, deck.cards, leader) == SOUND
            if first.seen.from_deck else rearrange(start, first, &deck)
        ) and leads_to(start, any_forgotten_in(start, first.unseen), moves, size, &deck, last):
            break
        tries += 1
        fit = SOME_DEAL if tries < MOST_RETRACINGS else NO_DEAL
    close_belief(&belief)
    return fit
