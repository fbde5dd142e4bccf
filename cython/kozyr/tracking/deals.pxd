# Starting a tracker at a real table: a deck is found whose deal looks to the seat as the real one
# did, and that deal is observed.

from libc.stdint cimport uint64_t, uint8_t

from kozyr.base.bits cimport all_if, bit, count, has, lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards, highest_cards
from kozyr.base.io.events cimport BOTTOM_SHOWN, CENTRE_DEALT, HELD_SHOWN, Events
from kozyr.base.io.keys cimport Key
from kozyr.base.io.sink cimport (
    Sink, begin_phrase, problem, put_card, put_card_set, put_number, put_seat, put_sequence,
    put_word,
)
from kozyr.base.rng cimport Rng, shuffle
from kozyr.base.seats cimport NOBODY
from kozyr.base.unseen cimport list_set_bits
from kozyr.base.verdicts cimport SOUND, Fault
from kozyr.dispatch.any_game cimport (
    AnyGame, any_allows_leader, any_common, any_copy, any_deal, any_shuffle_deck, any_turn,
)
from kozyr.dispatch.inference cimport any_lead_cards, any_shows_lead_card
from kozyr.notation.lines cimport REFUSED, UNSOUND, WELL_READ
from kozyr.tracking.decks cimport stack_deck
from kozyr.tracking.determinization cimport match_cards
from kozyr.tracking.following cimport has_repeat
from kozyr.tracking.observations cimport CENTRE_HOLDER, card_shown
from kozyr.tracking.tracker cimport Tracker, observe_start


cdef enum:
    MOST_DECKS = 500


# What a seat sees of a deal. What is not given is NOBODY, NO_CARD or empty.
cdef struct VisibleDeal:
    int seat
    int dealer
    int leader
    bint appointed
    int bottom
    int lowest_trump
    int hand_size
    const uint8_t* hand
    int centre_size
    const uint8_t* centre  # In the order in which they were turned up.


# The slots that are given a card. The others allow any card of the deck.
cdef struct Pins:
    Cards allowed[DECK_SIZE]
    uint64_t slots
    Cards cards
    int size
    Sink* sink


cdef inline bint refuse_sight(Sink* sink, int cause, int name) noexcept nogil:
    put_word(problem(sink, Key.tracker, cause), Key.name, name)
    begin_phrase(sink, Key.sight, Key.sight, name)
    return False


cdef inline bint refuse_count(Sink* sink, int name, int due, int found) noexcept nogil:
    put_number(problem(sink, Key.tracker, name), Key.count, due)
    put_number(sink, Key.found, found)
    return False


cdef inline bint agrees_with_deal(
    const VisibleDeal* sights, const Tracker* usual, Sink* sink
) noexcept nogil:
    """Whether deals under these rules show such things, as the `usual` one does."""
    cdef int centre = count(usual.seen.slots[CENTRE_HOLDER])
    cdef int hand = 0 if sights.seat == NOBODY else count(usual.seen.slots[sights.seat])
    if sights.seat == NOBODY and sights.hand_size:
        problem(sink, Key.tracker, Key.no_hand)
    elif sights.centre_size and not centre:
        refuse_sight(sink, Key.shows_no, Key.centre)
    elif sights.bottom != NO_CARD and not has(usual.seen.fixed_slots, usual.seen.size - 1):
        refuse_sight(sink, Key.shows_no, Key.bottom)
    elif sights.leader != NOBODY and not any_allows_leader(&usual.view):
        refuse_sight(sink, Key.shows_no, Key.leader)
    elif sights.lowest_trump != NO_CARD and (
        sights.appointed or not any_shows_lead_card(&usual.view)
    ):
        refuse_sight(sink, Key.shows_no, Key.lowest_trump)
    elif sights.appointed and not any_allows_leader(&usual.view):
        problem(sink, Key.tracker, Key.not_appointed)
    elif sights.centre_size > centre:
        refuse_count(sink, Key.centre_size, centre, sights.centre_size)
    elif not has_repeat(sights.hand, sights.hand_size, 0, sink):
        return sights.hand_size == hand or refuse_count(sink, Key.hand_size, hand, sights.hand_size)
    return False


cdef inline bint pin_card(Pins* pins, int slot, uint8_t card) noexcept nogil:
    if not has(highest_cards(pins.size), card):
        put_card(problem(pins.sink, Key.position, Key.not_in_deck), Key.card, card)
        put_number(pins.sink, Key.size, pins.size)
        return False
    if has_repeat(&card, 1, pins.cards, pins.sink):
        return False
    pins.allowed[slot] = bit(card)
    pins.slots |= bit(slot)
    pins.cards |= bit(card)
    return True


cdef inline bint pin_hand(
    Pins* pins, int seat, uint64_t slots, const uint8_t* cards, int size
) noexcept nogil:
    """With no stock, the bottom card is in a hand already."""
    cdef Cards held = pins.allowed[lowest(slots & pins.slots)] if slots & pins.slots else 0
    cdef int index
    for index in range(size):
        if has(held, cards[index]):
            continue
        if not slots & ~pins.slots:
            put_card_set(problem(pins.sink, Key.tracker, Key.left_in_hand), Key.cards, held)
            put_seat(pins.sink, Key.seat, seat)
            return False
        if not pin_card(pins, lowest(slots & ~pins.slots), cards[index]):
            return False
    return True


cdef inline bint pin_sights(
    Pins* pins, const VisibleDeal* sights, const uint64_t* slots
) noexcept nogil:
    cdef uint8_t lowest_trump = sights.lowest_trump
    cdef int slot
    for slot in range(pins.size):
        pins.allowed[slot] = highest_cards(pins.size)
    for slot in range(sights.centre_size):
        if not pin_card(pins, slot, sights.centre[slot]):
            return False
    if sights.bottom != NO_CARD and not pin_card(pins, pins.size - 1, sights.bottom):
        return False
    if sights.seat != NOBODY:
        if not pin_hand(pins, sights.seat, slots[sights.seat], sights.hand, sights.hand_size):
            return False
    if lowest_trump == NO_CARD or sights.leader in (NOBODY, sights.seat):
        return True
    return pin_hand(pins, sights.leader, slots[sights.leader], &lowest_trump, 1)


cdef inline Fault deal_deck(
    AnyGame* game, const AnyGame* blank, const uint8_t* deck, int leader
) noexcept nogil:
    """The deck runs from the top down. It is dealt only if it is sound."""
    any_copy(game, blank)
    cdef Fault fault = stack_deck(game, deck)
    if fault == SOUND:
        any_deal(game, leader)
    return fault


cdef inline Fault deal_pinned(
    AnyGame* game, const AnyGame* blank, const Pins* pins, int leader
) noexcept nogil:
    """SOUND, or the fault of the last deck that was tried. Some deck meets the pins."""
    cdef uint8_t deck[DECK_SIZE]
    cdef Rng rng = Rng(0)
    cdef Fault fault = SOUND
    list_set_bits(highest_cards(pins.size), deck)
    for _ in range(MOST_DECKS):
        shuffle(deck, pins.size, &rng)
        match_cards(deck, pins.size, pins.allowed)
        fault = deal_deck(game, blank, deck, leader)
        if fault == SOUND:
            break
    return fault


cdef inline bint keep_in_stock(Pins* pins, int dealt, Cards cards) noexcept nogil:
    """Keep these out of the hands that are not known. False if the stock cannot take them."""
    cdef uint8_t deck[DECK_SIZE]
    cdef int slot
    for slot in range(dealt):
        pins.allowed[slot] &= ~cards | all_if(has(pins.slots, slot))
    return match_cards(deck, list_set_bits(highest_cards(pins.size), deck), pins.allowed)


cdef inline bint fits_sights(
    const VisibleDeal* sights, const Tracker* tracker, Events* events
) noexcept nogil:
    cdef const AnyGame* view = &tracker.view
    cdef Sink* sink = &events.sink
    cdef int index, cause, turned = 0
    for index in range(events.count):
        turned += count(events.told[index].cards) * (events.told[index].role == CENTRE_DEALT)
    if turned and not sights.centre_size:
        return refuse_sight(sink, Key.not_given, Key.centre)
    if turned != sights.centre_size:
        cause = Key.centre_more if turned > sights.centre_size else Key.centre_fewer
        problem(sink, Key.tracker, cause)
        put_sequence(sink, Key.cards, sights.centre, min(turned, sights.centre_size))
        return False
    if card_shown(events, BOTTOM_SHOWN) != sights.bottom:
        return refuse_sight(sink, Key.not_given, Key.bottom)
    if not any_allows_leader(view):
        return True
    if sights.leader == NOBODY:
        return refuse_sight(sink, Key.not_given, Key.leader)
    if any_turn(view) == sights.leader and card_shown(events, HELD_SHOWN) == sights.lowest_trump:
        return True
    if sights.lowest_trump != NO_CARD:
        put_seat(problem(sink, Key.tracker, Key.not_lowest), Key.seat, sights.leader)
        put_card(sink, Key.card, sights.lowest_trump)
    elif any_shows_lead_card(view):
        refuse_sight(sink, Key.not_given, Key.lowest_trump)
    else:
        put_seat(problem(sink, Key.tracker, Key.other_leader), Key.seat, any_turn(view))
    return False


cdef inline int observe_sights(
    Tracker* tracker, const AnyGame* rules, const VisibleDeal* sights, Events* events
) noexcept nogil:
    """`rules` is a blank position. Returns a `Reading`, with any problem in the events' sink."""
    cdef AnyGame blank, game
    cdef Rng rng = Rng(0)
    cdef Pins pins
    any_copy(&blank, rules)
    if sights.dealer != NOBODY:
        any_common(&blank).dealer[0] = sights.dealer
    any_copy(&game, &blank)
    any_shuffle_deck(&game, &rng)
    any_deal(&game, NOBODY)
    observe_start(tracker, &game, NOBODY, 0, True, False, events)
    pins.slots, pins.cards, pins.size, pins.sink = 0, 0, tracker.seen.size, &events.sink
    if not agrees_with_deal(sights, tracker, pins.sink):
        return REFUSED
    if not pin_sights(&pins, sights, tracker.seen.slots):
        return REFUSED
    # Where hidden cards decide the lead, any deal will do, and the tracker keeps what it shows.
    cdef bint is_shown = any_shows_lead_card(&game) and not sights.appointed
    cdef bint is_hidden = tracker.seen.lead_cards and not is_shown
    cdef int leader = sights.leader if sights.appointed or is_hidden else NOBODY
    cdef Fault fault = deal_pinned(&game, &blank, &pins, leader)
    if fault == SOUND and is_shown and keep_in_stock(
        &pins, tracker.seen.first_size, any_lead_cards(&game) & (bit(sights.lowest_trump) - 1)
    ):
        fault = deal_pinned(&game, &blank, &pins, leader)
    if fault != SOUND:
        return UNSOUND + <int>fault
    observe_start(tracker, &game, sights.seat, 0, True, sights.appointed, events)
    return WELL_READ if fits_sights(sights, tracker, events) else REFUSED
