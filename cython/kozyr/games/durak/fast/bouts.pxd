# A Durak bout in each lane, and the choices of its attacker and its defender.
#
# A choice takes two steps, with `pick_bits` between them. The first offers a word with a bit for
# each move, in the scalar code's order, and rolls. The second plays the bit. A lane whose game is
# not ready for a choice sits it out.

from libc.stdint cimport uint8_t

from kozyr.base.bits cimport all_if, bit
from kozyr.base.cards cimport DECK_SIZE, Cards, of_suit
from kozyr.base.seats cimport MAX_SEATS
from kozyr.games.durak.declared cimport PROTECTED_SUIT_CLUBS, THROWERS_NOBODY, DurakRules
from kozyr.games.durak.groups cimport SHAPE_SUITS
from kozyr.simd.bit_lanes cimport count_nibbles, ranks_in_each
from kozyr.simd.rng_lanes cimport Dice, last_roll, roll_below
from kozyr.simd.vectors cimport (
    WIDTH, Lanes, above, at_least, bytes_from, count_each, each, either, empty, equal, least,
    lookup, most, occupied, product, shifted,
)


# A defender holds at most three cards of the attack's rank, a < b < c. In the order of their ids,
# the transfers are a, b, c, ab, ac, bc and abc, and each has a bit.
cdef extern from * nogil:
    """
    static const uint8_t kozyr_transfers[16] = {
        0, 0, 0, 0,  0, 1, 1, 1,  0, 3, 11, 11,  0, 7, 63, 127};
    """
    const uint8_t TRANSFERS "kozyr_transfers" [16]  # At 4 * cards held + room for them.


cdef enum:
    TRANSFERS_WITH_A = 0b1011001
    TRANSFERS_WITH_B = 0b1101010
    TRANSFERS_WITH_C = 0b1110100
    # Among an answer's options, these bits follow the cards.
    LATE_TAKE = DECK_SIZE + 1
    FIRST_TRANSFER = 56


# A seat is a set of one seat.
cdef struct Bouts:
    Lanes attacking  # The hands of the attacker, or of another thrower, and of the defender.
    Lanes defending
    Lanes defender
    Lanes table
    Lanes unanswered  # Empty once the defender takes. Without transfers, the lowest is the oldest.
    Lanes room  # For more attack cards.
    Lanes cap  # The limit of the rules, which may be lower until the first discard.
    Lanes trumps
    Lanes picked_up
    Lanes stock_size
    Lanes stock  # Only with two seats, as is the next.
    Lanes size_between  # When the attacker has drawn, and the defender has not.
    Lanes idle_bouts
    Lanes ply
    Lanes leading
    Lanes taking
    Lanes ending
    Lanes finished
    # The choice being made: of which bits, by whom, and the bit's number and then the bit itself
    # or, for a lead, its index.
    Lanes options
    Lanes choosing
    Lanes choice
    Lanes shapes  # For a lead, where its word of groups starts in SHAPE_SUITS.
    Dice dice
    # Only with transfers.
    Lanes arrivals  # `unanswered`, with each transfer moved up by ranks, so the oldest is lowest.
    Lanes attack  # The card to be answered.
    Lanes matching  # The defender's cards that could transfer, given room.
    Lanes their_room  # What the next defender's limit would leave.
    Lanes transfer_barred
    # Only with more than two seats. `hands` keep the cards of `table` until the end of a round.
    Lanes hands[MAX_SEATS]
    Lanes playing
    Lanes holding
    Lanes passed
    Lanes leader
    Lanes attacker
    Lanes target
    Lanes thrower
    Lanes asked  # The throwers that may add a card,
    Lanes able  # and those of them that have one.
    Lanes rolls  # Those that the dice owe for moves that needed no choice.
    Cards bottom_cards[WIDTH][DECK_SIZE + 1]  # What is left in the stock at each size.


cdef inline Lanes at_once(Lanes room, const DurakRules* rules) noexcept nogil:
    return room if rules.multi_card else least(room, each(1))


cdef inline Lanes limit_for(const Bouts* bouts, Lanes hand) noexcept nogil:
    return least(count_each(hand), bouts.cap)


cdef inline void offer_leads(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    """The four words are those of `groups_in`."""
    cdef Lanes clubs = each(of_suit(0)), low = each(of_suit(0) * 3), hand = bouts.attacking
    cdef Lanes next_suit = hand >> 1 & each(of_suit(0) * 7) | (hand & clubs) << 3
    cdef Lanes opposite = hand >> 2 & low | (hand & low) << 2, room = at_once(bouts.room, rules)
    cdef Lanes pair_fits = above(room, each(1)), across = hand & opposite & low & pair_fits
    cdef Lanes words[4]
    cdef Lanes before[5]
    cdef Lanes later, choice, skipped = each(0)
    cdef int word
    words[0] = hand
    words[1] = hand & next_suit & pair_fits
    words[2] = across | (across & across >> 1) << 2 & above(room, each(3))
    words[3] = words[1] & opposite & above(room, each(2))
    before[0] = each(0)
    for word in range(4):
        before[word + 1] = before[word] + count_each(words[word])
    # A game that is not leading may have an empty hand, and a bound of 0 would make it doubtful.
    before[4] = most(before[4], each(1))
    if rules.players == 2:
        choice = roll_below(&bouts.dice, before[4], bouts.leading)
    else:
        choice = last_roll(&bouts.dice, before[4])
    bouts.options = hand
    bouts.shapes = each(0)
    for word in range(1, 4):
        later = at_least(choice, before[word])
        bouts.options = either(later, words[word], bouts.options)
        skipped = most(skipped, before[word] & later)
        bouts.shapes += later & each(4)
    bouts.choice = choice - skipped


cdef inline void lead(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    cdef Lanes index = bouts.choice
    cdef Lanes suits = bytes_from(lookup(SHAPE_SUITS), bouts.shapes + (index & each(3)))
    suits &= bouts.leading & each(15)
    cdef Lanes cards = shifted(suits, index & each(60))
    bouts.attacking ^= cards
    bouts.table |= cards
    bouts.unanswered |= cards
    if rules.transfer:
        bouts.arrivals |= cards
    bouts.room -= count_nibbles(suits)
    bouts.ply -= bouts.leading


cdef inline Lanes one_or_none(Lanes cards) noexcept nogil:
    return cards << 1 | each(1)


cdef inline void offer(Bouts* bouts, Lanes options, Lanes choosing) noexcept nogil:
    bouts.options = options
    bouts.choosing = choosing
    bouts.choice = roll_below(&bouts.dice, count_each(options), choosing)
    bouts.ply -= choosing


cdef inline Lanes answers_to(
    const Bouts* bouts, Lanes attack, const DurakRules* rules
) noexcept nogil:
    cdef Lanes higher = product(attack, each(of_suit(0) << 4)), immune = bouts.trumps
    if rules.protected_suit:
        immune |= each(of_suit(rules.protected_suit - PROTECTED_SUIT_CLUBS))
    return bouts.defending & (higher | bouts.trumps & empty(attack & immune))


cdef inline void offer_answers(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    cdef Lanes attack = bouts.unanswered & -bouts.unanswered
    offer(bouts, one_or_none(answers_to(bouts, attack, rules)), occupied(attack))


cdef inline void answer(Bouts* bouts) noexcept nogil:
    cdef Lanes card = bouts.choice >> 1 & bouts.choosing
    bouts.defending ^= card
    bouts.table |= card
    bouts.taking |= bouts.choosing & empty(card)
    bouts.unanswered &= (bouts.unanswered - each(1)) & ~bouts.taking


cdef inline void find_transfers(Bouts* bouts, Lanes next_defending) noexcept nogil:
    cdef Lanes oldest = bouts.arrivals & -bouts.arrivals
    oldest |= oldest >> 4
    bouts.attack = (oldest | oldest >> 8) & bouts.unanswered
    bouts.matching = bouts.defending & ranks_in_each(bouts.table) & ~bouts.transfer_barred
    bouts.matching &= equal(bouts.table, bouts.unanswered)
    bouts.their_room = limit_for(bouts, next_defending) - count_each(bouts.table)


cdef inline void offer_answers_and_transfers(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    """With a matching card, the scalar code chooses from a list, where taking follows beating."""
    cdef Lanes room = least(most(bouts.their_room, each(0)), each(3 if rules.multi_card else 1))
    cdef Lanes ways = bytes_from(lookup(TRANSFERS), count_each(bouts.matching) << 2 | room)
    cdef Lanes others = either(
        empty(bouts.matching), each(1), ways << <int>FIRST_TRANSFER | each(bit(LATE_TAKE))
    )
    offer(bouts, answers_to(bouts, bouts.attack, rules) << 1 | others, occupied(bouts.attack))


cdef inline Lanes transferred(Lanes matching, Lanes way) noexcept nogil:
    cdef Lanes b_and_c = matching & (matching - each(1)), c = b_and_c & (b_and_c - each(1))
    return (
        (matching ^ b_and_c) & occupied(way & each(TRANSFERS_WITH_A))
        | (b_and_c ^ c) & occupied(way & each(TRANSFERS_WITH_B))
        | c & occupied(way & each(TRANSFERS_WITH_C))
    )


cdef inline Lanes answer_or_transfer(Bouts* bouts) noexcept nogil:
    """Returns the lanes that transfer, whose seats are still to change roles."""
    cdef Lanes chosen = bouts.choice & bouts.choosing
    cdef Lanes card = chosen >> 1 & each(bit(DECK_SIZE) - 1), beating = occupied(card)
    cdef Lanes laid = transferred(bouts.matching, chosen >> <int>FIRST_TRANSFER)
    cdef Lanes transferring = occupied(laid)
    bouts.taking |= bouts.choosing & empty(card | laid)
    bouts.arrivals &= (bouts.arrivals + beating) & ~bouts.taking
    bouts.arrivals |= shifted(laid, count_each(bouts.table) << 2)
    bouts.unanswered = (bouts.unanswered ^ (bouts.attack & beating | laid)) & ~bouts.taking
    bouts.defending ^= card | laid
    bouts.table |= card | laid
    bouts.room = either(transferring, bouts.their_room - count_each(laid), bouts.room)
    return transferring


cdef inline Lanes all_answered(const Bouts* bouts) noexcept nogil:
    return empty(bouts.unanswered) & occupied(bouts.table)


cdef inline Lanes is_full(const Bouts* bouts, const DurakRules* rules) noexcept nogil:
    """Where nobody may throw in."""
    if rules.throwers == THROWERS_NOBODY:
        return each(all_if(True))
    return empty(bouts.room) if rules.throw_in_after_take else empty(bouts.room) | bouts.taking


cdef inline Lanes throw_in(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    """Returns the lanes that pass instead."""
    cdef Lanes card = bouts.choice >> 1 & bouts.choosing
    bouts.attacking ^= card
    bouts.table |= card
    bouts.unanswered |= card & ~bouts.taking
    if rules.transfer:
        bouts.arrivals |= card & ~bouts.taking
    bouts.room += occupied(card)
    return bouts.choosing & empty(card)
