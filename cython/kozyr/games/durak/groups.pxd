# Groups of cards of one rank, which is what a Durak lead or transfer is.
#
# A single card is numbered as itself. Larger groups follow, eleven to a rank, in the order
# of their suits read as a binary number.

from libc.stdint cimport uint16_t, uint64_t, uint8_t

from kozyr.base.bits cimport NIBBLE_SIZE, all_if, bit, count, lowest, nth, rarely, without_lowest
from kozyr.base.cards cimport DECK_SIZE, RANK_COUNT, Cards, of_rank, of_suit, rank_of, same_rank
from kozyr.base.moves cimport list_cards
from kozyr.base.rng cimport Rng, rng_below


cdef extern from * nogil:
    """
    static const uint8_t kozyr_group_suits[11] = {3, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15};
    static const uint8_t kozyr_group_index[16] = {0, 0, 0, 0, 0, 1, 2, 3, 0, 4, 5, 6, 7, 8, 9, 10};
    static const uint8_t kozyr_shape_suits[16] = {
        1, 2, 4, 8,  3, 6, 12, 9,  5, 10, 15, 0,  7, 14, 13, 11};
    """
    const uint8_t GROUP_SUITS "kozyr_group_suits" [11]
    const uint8_t GROUP_INDEX "kozyr_group_index" [16]
    const uint8_t SHAPE_SUITS "kozyr_shape_suits" [16]


cdef enum:
    GROUP_COUNT = DECK_SIZE + 11 * RANK_COUNT


# A hand's groups, a bit for each. Bit `rank * 4 + i` of word `w` stands for that rank in the
# suits SHAPE_SUITS[w * 4 + i].
cdef struct Groups:
    uint64_t words[4]


cdef inline int group_number(Cards cards) noexcept nogil:
    cdef int card = lowest(cards)
    if not without_lowest(cards):
        return card
    return DECK_SIZE + 11 * rank_of(card) + GROUP_INDEX[cards >> (card & ~3)]


cdef inline Cards group_cards(unsigned number) noexcept nogil:
    if number < DECK_SIZE:
        return bit(number)
    number -= DECK_SIZE
    return <Cards>GROUP_SUITS[number % 11u] << (4 * (number // 11u))


cdef inline Groups groups_in(Cards hand, int most) noexcept nogil:
    """The groups of at most `most` cards, which is 1 or more."""
    cdef Cards clubs = of_suit(0), low = clubs * 3
    # The hand with each rank's suits rotated by one place, and by two.
    cdef Cards next_suit = hand >> 1 & clubs * 7 | (hand & clubs) << 3
    cdef Cards opposite = hand >> 2 & low | (hand & low) << 2
    cdef Cards across = hand & opposite & low
    cdef Groups groups
    groups.words[0] = hand
    groups.words[1] = hand & next_suit
    groups.words[2] = across | (across & across >> 1) << 2
    groups.words[3] = groups.words[1] & opposite
    if rarely(most < 4):
        groups.words[1] &= all_if(most > 1)
        groups.words[2] = across & all_if(most > 1)
        groups.words[3] &= all_if(most > 2)
    return groups


cdef inline int group_total(Cards hand, int most) noexcept nogil:
    cdef Groups groups = groups_in(hand, most)
    return (
        count(groups.words[0]) + count(groups.words[1]) + count(groups.words[2])
        + count(groups.words[3])
    )


cdef inline int subset_total(Cards cards, int most) noexcept nogil:
    """`group_total` for up to three cards of one rank."""
    # A quarter of the word for each number of cards, with a nibble for each limit from 0 to 3.
    return 0x7630332011100000ULL >> (16 * count(cards) + 4 * max(min(most, 3), 0)) & 15


cdef inline Cards next_group(Cards hand, Cards group, int most) noexcept nogil:
    """From a hand's lowest card, this leads through all its groups, and then to 0."""
    cdef Cards rank = hand & same_rank(lowest(group))
    cdef Cards higher = hand & -rank & ~rank
    group = (group - rank) & rank  # The next larger subset.
    while rarely(count(group) > most):
        group = (group - rank) & rank
    return group | higher & -higher & all_if(group == 0)


cdef inline Cards random_group(Cards hand, int most, Rng* rng) noexcept nogil:
    cdef Groups groups = groups_in(hand, most)
    cdef unsigned before[4]
    before[0] = 0
    before[1] = count(groups.words[0])
    before[2] = before[1] + count(groups.words[1])
    before[3] = before[2] + count(groups.words[2])
    cdef unsigned choice = rng_below(rng, before[3] + count(groups.words[3]))
    cdef int word = <int>(choice >= before[1]) + (choice >= before[2]) + (choice >= before[3])
    cdef int index = nth(groups.words[word], choice - before[word])
    return <Cards>SHAPE_SUITS[4 * word + (index & 3)] << (index & ~3)


cdef inline uint16_t* list_groups(
    uint16_t* moves, int first_id, Cards hand, int most
) noexcept nogil:
    """Append `first_id + number` for each group, in ascending order."""
    cdef Groups groups = groups_in(hand, most)
    cdef Cards paired = groups.words[1] | groups.words[2]
    cdef unsigned rank, held, suits
    moves = list_cards(moves, first_id, hand)
    while paired:
        rank = rank_of(lowest(paired))
        paired &= ~of_rank(rank)
        held = hand >> (4 * rank) & 15
        suits = 0
        while suits != held:
            suits = (suits - held) & held  # The next larger subset.
            if 1 < NIBBLE_SIZE[suits] <= most:
                moves[0] = first_id + DECK_SIZE + 11 * rank + GROUP_INDEX[suits]
                moves += 1
    return moves
