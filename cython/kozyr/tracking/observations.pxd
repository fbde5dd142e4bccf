# A seat's observation history, boiled down to what it says of where the cards lay in the deck.
#
# A slot is a place in the deck, counted from the top. The seat knows which slots each holder was
# dealt. When a card first comes into sight, it knows that the card was in one of the slots that its
# holder had been dealt by then. Where play starts from a position, the cards that were unseen
# there stand for the deck.

from libc.stdint cimport uint64_t, uint8_t

from kozyr.base.bits cimport bit, count, has, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards, highest_cards
from kozyr.base.io.events cimport (
    BOTTOM_SHOWN, CENTRE_DEALT, DEALT, HELD_SHOWN, PLAYED, Event, Events, Role,
)
from kozyr.base.pools cimport CENTRE_POOL, MAX_POOLS, SECRET_POOL
from kozyr.base.seats cimport MAX_SEATS
from kozyr.base.stock cimport stock_peek
from kozyr.base.unseen cimport list_set_bits
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_exposed, any_turn
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.inference cimport (
    any_default_leader, any_lead_cards, any_pool_cards, any_pool_of_secret, any_shows_lead_card,
)


cdef enum:
    # After the seats, each pool of face-down cards is a holder.
    CENTRE_HOLDER = MAX_SEATS + CENTRE_POOL
    MAX_HOLDERS = MAX_SEATS + MAX_POOLS
    MAX_SIGHTINGS = DECK_SIZE + 1  # A card whose slot is known may also have been played face down.


# A card left its holder, or was seen in its hand.
cdef struct Sighting:
    uint8_t holder
    uint8_t dealt  # How many slots had been dealt by then.
    uint8_t card  # NO_CARD while it lies face down,
    uint8_t pool  # and then it is one of these.
    uint8_t secret  # If a secret move played it, which of those, counted from 1.


cdef struct Observations:
    uint64_t slots[MAX_HOLDERS]
    uint64_t fixed_slots  # Those whose card is known, which is then `in_slot`.
    Cards fixed  # The cards of those slots, wherever they are now.
    Cards sighted  # Of the fixed ones, only those that have left their holder in sight.
    Cards lacks[MAX_SEATS]  # What each seat's play shows that it does not hold now.
    # Durak's trumps, if the `leader` led because it was dealt the lowest of them. The `deciders`
    # are the candidates for that card, and include NO_CARD if it may be that no trump was dealt.
    Cards lead_cards
    Cards deciders
    uint8_t leader
    uint8_t from_deck  # And not from a position.
    uint8_t appointed
    uint8_t size
    uint8_t dealt
    uint8_t first_size  # How many slots were dealt before the first move.
    uint8_t secrets
    uint8_t sighting_count
    uint8_t in_slot[DECK_SIZE]
    Sighting sightings[MAX_SIGHTINGS]  # The earliest first.


cdef inline uint64_t open_slots(const Observations* seen, int holder, int dealt) noexcept nogil:
    """The holder's among the first so many, without those whose card is known."""
    return seen.slots[holder] & ~seen.fixed_slots & (bit(dealt) - 1)


cdef inline void fix_slot(Observations* seen, int slot, int card) noexcept nogil:
    seen.fixed_slots |= bit(slot)
    seen.fixed |= bit(card)
    seen.in_slot[slot] = card


cdef inline void deal_slots(Observations* seen, int holder, int size) noexcept nogil:
    seen.slots[holder] |= (bit(size) - 1) << seen.dealt
    seen.dealt += size


cdef inline void add_sighting(Observations* seen, Sighting sighting) noexcept nogil:
    if seen.sighting_count < MAX_SIGHTINGS:
        seen.sightings[seen.sighting_count] = sighting
        seen.sighting_count += 1


cdef inline void sight_cards(Observations* seen, int holder, int dealt, Cards cards) noexcept nogil:
    """Only a card's first sighting says where it lay."""
    cards &= ~seen.sighted & ~bit(NO_CARD)
    seen.sighted |= cards
    cards &= ~seen.fixed
    while cards:
        add_sighting(seen, Sighting(holder, dealt, lowest(cards), 0, 0))
        cards = without_lowest(cards)


cdef inline void note_centre(Observations* seen, const Event* event) noexcept nogil:
    cdef int turned = count(event.cards)
    deal_slots(seen, CENTRE_HOLDER, event.count)
    if event.card != NO_CARD:
        fix_slot(seen, turned - 1, event.card)
    sight_cards(seen, CENTRE_HOLDER, turned, event.cards)
    for _ in range(event.count - turned):
        add_sighting(seen, Sighting(CENTRE_HOLDER, seen.dealt, NO_CARD, CENTRE_POOL, 0))


cdef inline void note_events(Observations* seen, const Events* events) noexcept nogil:
    cdef const Event* event
    cdef int index
    for index in range(events.count):
        event = &events.told[index]
        if event.role == DEALT:
            deal_slots(seen, event.seat, event.count)
            seen.lacks[event.seat] = 0
            sight_cards(seen, event.seat, seen.dealt, event.cards & ~seen.fixed)
        elif event.role in (PLAYED, HELD_SHOWN):
            sight_cards(seen, event.seat, seen.dealt, event.cards | bit(event.card))
        elif event.role == CENTRE_DEALT:
            note_centre(seen, event)
        elif event.role == BOTTOM_SHOWN:
            fix_slot(seen, seen.size - 1, event.card)


cdef inline int card_shown(const Events* events, Role role) noexcept nogil:
    """That of the event with this role, or NO_CARD."""
    cdef int index
    for index in range(events.count):
        if events.told[index].role == role:
            return events.told[index].card
    return NO_CARD


cdef inline void note_deal(
    Observations* seen, const AnyGame* view, bint appointed, const Events* events
) noexcept nogil:
    seen.size, seen.leader = any_common(<AnyGame*>view).deck_size, any_turn(view)
    seen.from_deck, seen.appointed = True, appointed
    note_events(seen, events)
    seen.first_size = seen.dealt
    seen.lead_cards = 0 if appointed else any_lead_cards(view)
    seen.deciders = seen.lead_cards | bit(NO_CARD)
    if any_shows_lead_card(view):
        seen.deciders = bit(card_shown(events, HELD_SHOWN))
    if seen.leader != any_default_leader(view):
        seen.deciders &= ~bit(NO_CARD)


cdef inline int list_slots(
    const AnyGame* game, Cards unseen, uint8_t* cards, uint8_t* holders
) noexcept nogil:
    """The cards that stand for the deck at a position, and their holders. The stock's come last,
    and have MAX_HOLDERS. A card that all know to be in a hand may yet be played face down."""
    cdef Common shared = any_common(<AnyGame*>game)
    cdef Cards held, listed = 0
    cdef int holder, size = 0
    for holder in range(MAX_HOLDERS):
        held = 0
        if holder >= MAX_SEATS:
            held = any_pool_cards(game, holder - MAX_SEATS) & unseen & ~listed
        elif holder < shared.players:
            held = shared.hands[holder] & (unseen | any_exposed(game))
        listed |= held
        # The seen ones come first, so that their slots do not depend on the stand-ins.
        list_set_bits(held & unseen, cards + size + list_set_bits(held & ~unseen, cards + size))
        for _ in range(count(held)):
            holders[size], size = holder, size + 1
    for holder in range(shared.stock.size):
        cards[size], holders[size], size = stock_peek(shared.stock, holder), MAX_HOLDERS, size + 1
    return size


cdef inline void note_position(
    Observations* seen, const AnyGame* view, Cards unseen
) noexcept nogil:
    cdef uint8_t cards[DECK_SIZE]
    cdef uint8_t holders[DECK_SIZE]
    cdef int slot, holder
    seen.size = list_slots(view, unseen, cards, holders)
    for slot in range(seen.size):
        holder = holders[slot]
        if not has(unseen, cards[slot]):
            fix_slot(seen, slot, cards[slot])
        if holder < MAX_HOLDERS:
            deal_slots(seen, holder, 1)
    for slot in range(seen.dealt):
        holder = holders[slot]
        if holder >= MAX_SEATS:
            add_sighting(seen, Sighting(holder, seen.dealt, NO_CARD, holder - MAX_SEATS, 0))
    seen.sighted = highest_cards(DECK_SIZE) & ~unseen & ~seen.fixed


cdef inline void note_secret(Observations* seen, int seat) noexcept nogil:
    seen.secrets += 1
    add_sighting(seen, Sighting(seat, seen.dealt, NO_CARD, SECRET_POOL, seen.secrets))


cdef inline void note_answer(
    Observations* seen, const AnyGame* before, Cards unseen
) noexcept nogil:
    """The card that a secret move played is now in sight, or has gone to another pool."""
    cdef Cards card = any_pool_cards(before, SECRET_POOL)
    cdef Sighting* sighting
    cdef int index
    for index in range(seen.sighting_count):
        sighting = &seen.sightings[index]
        if sighting.card == NO_CARD and sighting.pool == SECRET_POOL:
            if card & unseen:
                sighting.pool = any_pool_of_secret(before)
            else:
                sighting.card = lowest(card)
                seen.sighted |= card
