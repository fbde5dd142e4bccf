# Who knows which cards, and dealing the unknown ones afresh.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from kozyr.core.bits cimport bit, count, has, lowest, without_lowest
from kozyr.core.cards cimport DECK_SIZE, Cards
from kozyr.core.dost_kazigi cimport TABLE, DostKazigi, dost_set_top
from kozyr.core.durak cimport MAX_ATTACKS, Durak
from kozyr.core.game cimport Position, is_over, side, sides
from kozyr.core.pisti cimport Pisti
from kozyr.core.rng cimport Rng, shuffle
from kozyr.core.seats cimport NOBODY
from kozyr.core.soundness cimport pisti_ends_in_jack
from kozyr.core.stock cimport stock_cards, stock_tidy


cdef inline Cards exposed(const Position* game) noexcept nogil:
    """Of the cards in hands and the stock, everyone has seen those in this set."""
    if Position is Pisti:
        return bit(game.bottom)
    elif Position is Durak:
        return game.known
    else:
        return 0


cdef inline Cards unseen_by(const Position* game, int seat) noexcept nogil:
    """The cards whose place a seat has not been shown. NOBODY is a spectator."""
    cdef Cards hidden = stock_cards(&game.stock)
    cdef int other
    for other in range(game.rules.players):
        if other != seat:
            hidden |= game.hands[other]
    hidden &= ~exposed(game)
    if Position is Pisti:
        if not is_over(game):
            hidden |= game.face_down
            if seat != NOBODY:
                hidden &= ~game.captured[side(game, seat)]
    return hidden


cdef inline const uint8_t* replace_unseen(
    Cards* place, Cards unseen, const uint8_t* supply
) noexcept nogil:
    cdef int index, hidden = count(place[0] & unseen)
    cdef Cards cards = place[0] & ~unseen
    for index in range(hidden):
        cards |= bit(supply[index])
    place[0] = cards
    return supply + hidden


cdef inline void place_unseen(Position* game, Cards unseen, const uint8_t* supply) noexcept nogil:
    """Fill every place that holds an unseen card from `supply`, in a fixed order."""
    cdef int index, size = game.stock.size
    # Of the stock, only the bottom card is ever seen.
    cdef int shown = size != 0 and not has(unseen, game.stock.cards[0])
    memcpy(&game.stock.cards[shown], supply, size - shown)
    supply += size - shown
    for index in range(game.rules.players):
        supply = replace_unseen(&game.hands[index], unseen, supply)
    if Position is Pisti:
        replace_unseen(&game.face_down, unseen, supply)
        # The face-down cards lie together, so one of these places gets the same cards.
        replace_unseen(&game.pile, unseen, supply)
        for index in range(sides(game)):
            replace_unseen(&game.captured[index], unseen, supply)


cdef inline void redeal(Position* game, Cards unseen, Rng* rng) noexcept nogil:
    """Deal `unseen_by` some seat uniformly into the places that those cards are in.

    The outcome depends on how many of them each place holds, never on which.
    """
    cdef uint8_t cards[DECK_SIZE]
    cdef Cards rest = unseen
    cdef int size = 0
    if not unseen:  # As in a game, whose stock would otherwise be taken for stand-ins.
        return
    while rest:
        cards[size] = lowest(rest)
        size += 1
        rest = without_lowest(rest)
    while True:
        shuffle(cards, size, rng)
        place_unseen(game, unseen, cards)
        if Position is Pisti:
            # The true position is sound, so a try succeeds at least one time in five.
            if pisti_ends_in_jack(game):
                continue
        return


cdef inline void tidy(Position* game) noexcept nogil:
    """Zero all that means nothing, so that equal positions have equal bytes."""
    cdef int index
    stock_tidy(&game.stock)
    if Position is Durak:
        game.known &= ~game.table
        memset(&game.attacks[game.attack_count], 0, sizeof(game.attacks) - game.attack_count)
        for index in range(MAX_ATTACKS):
            if index >= game.attack_count or has(game.open, game.attacks[index]):
                game.defences[index] = 0
    elif Position is DostKazigi:
        dost_set_top(game, TABLE, 0)


cdef inline Cards conceal(Position* game, int seat) noexcept nogil:
    """Turn a position into a seat's view of it, and return the cards that it has not seen.

    Those cards are put in stand-in places that follow from what the seat knows. A view is
    thus a sound position that the rules run on, and that holds nothing of the true one.
    """
    cdef Cards unseen = unseen_by(game, seat)
    cdef Rng fixed = Rng(0)
    redeal(game, unseen, &fixed)
    tidy(game)
    return unseen
