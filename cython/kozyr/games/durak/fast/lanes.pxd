# Random games of two-player Podkidnoy and Perevodnoy, many at once.
#
# Each round offers every game a lead, an answer, a throw-in and the end of its bout, and a game
# sits out the steps that it is not ready for. A finished game's lane gets the next game.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memset

from kozyr.base.bits cimport bit, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, Cards, of_suit
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng
from kozyr.base.seats cimport NOBODY
from kozyr.games.durak.declared cimport DurakRules, durak_assume_usual_options, durak_known_to_lanes
from kozyr.games.durak.groups cimport SHAPE_SUITS
from kozyr.games.durak.moves cimport durak_play_random
from kozyr.games.durak.rules cimport Durak
from kozyr.simd.bit_lanes cimport count_nibbles, nth_bit, nth_place, ranks_in_each
from kozyr.simd.feed cimport Feed
from kozyr.simd.rng_lanes cimport Dice, roll_below, rolled_doubtfully, start_dice
from kozyr.simd.vectors cimport (
    GROUPS, LANE_COUNT, WIDTH, Lanes, above, at_least, bytes_from, count_each, each, either, empty,
    equal, lane, least, lookup, most, occupied, product, shifted, side_by_side, which,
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
    USUAL_HAND = 6  # And the usual limit.


cdef struct Bouts:
    Lanes attacking  # The two hands.
    Lanes defending
    Lanes defender
    Lanes table
    Lanes unanswered  # Empty once the defender takes. Without transfers, the lowest is the oldest.
    Lanes room  # For more attack cards.
    Lanes trumps
    Lanes stock
    Lanes stock_size
    Lanes size_between  # When the attacker has drawn, and the defender has not.
    Lanes ply
    Lanes leading
    Lanes taking
    Lanes passed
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
    Lanes their_room  # What the attacker's limit would leave.
    Lanes idle_bound  # No run of idle bouts has been longer.
    Cards bottom_cards[WIDTH][DECK_SIZE + 1]  # What is left in the stock at each size.
    uint64_t numbers[WIDTH]


# Games that are dealt, and wait for a lane.
cdef struct Queue:
    Durak games[LANE_COUNT]
    Rng rngs[LANE_COUNT]
    uint64_t taken


cdef inline bint durak_suits_lanes(const Durak* start) noexcept nogil:
    """Without transfers, every idle bout shrinks the attacker's hand, so a distant stalemate never
    comes. With them, a game that may have met one is replayed."""
    cdef DurakRules rules = start.rules
    rules.transfer = False
    return durak_known_to_lanes(&rules) and start.idle_bouts + DECK_SIZE < rules.stalemate_bouts


cdef inline void offer_leads(Bouts* bouts) noexcept nogil:
    cdef Lanes clubs = each(of_suit(0)), low = each(of_suit(0) * 3), hand = bouts.attacking
    cdef Lanes next_suit = hand >> 1 & each(of_suit(0) * 7) | (hand & clubs) << 3
    cdef Lanes opposite = hand >> 2 & low | (hand & low) << 2
    cdef Lanes pair_fits = above(bouts.room, each(1)), across = hand & opposite & low & pair_fits
    cdef Lanes words[4]
    cdef Lanes before[5]
    cdef Lanes later, skipped = each(0)
    cdef int word
    words[0] = hand
    words[1] = hand & next_suit & pair_fits
    words[2] = across | (across & across >> 1) << 2 & above(bouts.room, each(3))
    words[3] = words[1] & opposite & above(bouts.room, each(2))
    before[0] = each(0)
    for word in range(4):
        before[word + 1] = before[word] + count_each(words[word])
    # A game that is not leading may have an empty hand, and a bound of 0 would make it doubtful.
    cdef Lanes choice = roll_below(&bouts.dice, most(before[4], each(1)), bouts.leading)
    bouts.options = hand
    bouts.shapes = each(0)
    for word in range(1, 4):
        later = at_least(choice, before[word])
        bouts.options = either(later, words[word], bouts.options)
        skipped = most(skipped, before[word] & later)
        bouts.shapes += later & each(4)
    bouts.choice = choice - skipped


cdef inline void lead(Bouts* bouts, bint transfers) noexcept nogil:
    cdef Lanes index = bouts.choice
    cdef Lanes suits = bytes_from(lookup(SHAPE_SUITS), bouts.shapes + (index & each(3)))
    suits &= bouts.leading & each(15)
    cdef Lanes cards = shifted(suits, index & each(60))
    bouts.attacking ^= cards
    bouts.table |= cards
    bouts.unanswered |= cards
    if transfers:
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


cdef inline Lanes answers_to(const Bouts* bouts, Lanes attack) noexcept nogil:
    cdef Lanes beaters = product(attack, each(of_suit(0) << 4))
    beaters |= bouts.trumps & empty(attack & bouts.trumps)
    return bouts.defending & beaters


cdef inline void offer_answers(Bouts* bouts) noexcept nogil:
    cdef Lanes attack = bouts.unanswered & -bouts.unanswered
    offer(bouts, one_or_none(answers_to(bouts, attack)), occupied(attack))


cdef inline void answer(Bouts* bouts) noexcept nogil:
    cdef Lanes card = bouts.choice >> 1 & bouts.choosing
    bouts.defending ^= card
    bouts.table |= card
    bouts.taking |= bouts.choosing & empty(card)
    bouts.unanswered &= (bouts.unanswered - each(1)) & ~bouts.taking


cdef inline void change_roles(Bouts* bouts, Lanes changing) noexcept nogil:
    cdef Lanes difference = (bouts.attacking ^ bouts.defending) & changing
    bouts.attacking ^= difference
    bouts.defending ^= difference
    bouts.defender ^= changing & each(1)


cdef inline void offer_answers_and_transfers(Bouts* bouts) noexcept nogil:
    """With a matching card, the scalar code chooses from a list, where taking follows beating."""
    cdef Lanes oldest = bouts.arrivals & -bouts.arrivals
    oldest |= oldest >> 4
    bouts.attack = (oldest | oldest >> 8) & bouts.unanswered
    bouts.matching = (
        bouts.defending & ranks_in_each(bouts.table) & equal(bouts.table, bouts.unanswered)
    )
    bouts.their_room = (
        least(count_each(bouts.attacking), each(USUAL_HAND)) - count_each(bouts.table)
    )
    cdef Lanes room = least(most(bouts.their_room, each(0)), each(3))
    cdef Lanes ways = bytes_from(lookup(TRANSFERS), count_each(bouts.matching) << 2 | room)
    cdef Lanes others = either(
        empty(bouts.matching), each(1), ways << <int>FIRST_TRANSFER | each(bit(LATE_TAKE))
    )
    offer(bouts, answers_to(bouts, bouts.attack) << 1 | others, occupied(bouts.attack))


cdef inline Lanes transferred(Lanes matching, Lanes way) noexcept nogil:
    cdef Lanes b_and_c = matching & (matching - each(1)), c = b_and_c & (b_and_c - each(1))
    return (
        (matching ^ b_and_c) & occupied(way & each(TRANSFERS_WITH_A))
        | (b_and_c ^ c) & occupied(way & each(TRANSFERS_WITH_B))
        | c & occupied(way & each(TRANSFERS_WITH_C))
    )


cdef inline void answer_or_transfer(Bouts* bouts) noexcept nogil:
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
    change_roles(bouts, transferring)


cdef inline Lanes all_answered(const Bouts* bouts) noexcept nogil:
    return empty(bouts.unanswered) & occupied(bouts.table)


cdef inline Lanes spent(const Bouts* bouts) noexcept nogil:
    return empty(bouts.room) | empty(bouts.attacking)


cdef inline void offer_throw_ins(Bouts* bouts) noexcept nogil:
    cdef Lanes cards = bouts.attacking & ranks_in_each(bouts.table)
    offer(bouts, one_or_none(cards), all_answered(bouts) & ~spent(bouts))


cdef inline void throw_in(Bouts* bouts, bint transfers) noexcept nogil:
    cdef Lanes card = bouts.choice >> 1 & bouts.choosing
    bouts.attacking ^= card
    bouts.table |= card
    bouts.unanswered |= card & ~bouts.taking
    if transfers:
        bouts.arrivals |= card & ~bouts.taking
    bouts.room += occupied(card)
    bouts.passed = bouts.choosing & empty(card)


cdef inline Lanes size_after_drawing(Lanes size, Lanes hand, Lanes drawing) noexcept nogil:
    cdef Lanes wanted = most(each(USUAL_HAND) - count_each(hand), each(0)) & drawing
    return most(size - wanted, each(0))


cdef inline void count_draws(Bouts* bouts) noexcept nogil:
    bouts.ending = all_answered(bouts) & (bouts.passed | spent(bouts))
    bouts.defending |= bouts.table & bouts.taking & bouts.ending
    bouts.size_between = size_after_drawing(bouts.stock_size, bouts.attacking, bouts.ending)
    bouts.stock_size = size_after_drawing(bouts.size_between, bouts.defending, bouts.ending)


cdef inline void draw_down_to(Bouts* bouts, Lanes* hand, Lanes* sizes) noexcept nogil:
    cdef uint64_t stocks[WIDTH]
    cdef int index
    for index in range(WIDTH):
        stocks[index] = bouts.bottom_cards[index][lane(sizes, index)[0]]
    hand[0] |= bouts.stock ^ side_by_side(stocks)
    bouts.stock = side_by_side(stocks)


cdef inline void end_bouts(Bouts* bouts, bint transfers) noexcept nogil:
    draw_down_to(bouts, &bouts.attacking, &bouts.size_between)
    draw_down_to(bouts, &bouts.defending, &bouts.stock_size)
    cdef Lanes attacker_holds = count_each(bouts.attacking), ending = bouts.ending
    cdef Lanes defender_holds = count_each(bouts.defending)
    bouts.finished = ending & empty(least(attacker_holds, defender_holds))
    bouts.leading = ending & ~bouts.finished
    cdef Lanes swapping = bouts.leading & ~bouts.taking
    change_roles(bouts, swapping)
    cdef Lanes limit = least(either(swapping, attacker_holds, defender_holds), each(USUAL_HAND))
    bouts.room = either(ending, limit, bouts.room)
    if transfers:
        bouts.idle_bound -= bouts.taking & ending
    bouts.table &= ~ending
    bouts.taking &= ~ending


cdef inline void pick(Bouts* groups) noexcept nogil:
    cdef int group
    for group in range(GROUPS):
        groups[group].choice = nth_bit(groups[group].options, groups[group].choice)


cdef inline void play_round(Bouts* groups, bint transfers) noexcept nogil:
    cdef int group
    for group in range(GROUPS):
        offer_leads(&groups[group])
    for group in range(GROUPS):
        groups[group].choice = nth_place(groups[group].options, groups[group].choice)
    for group in range(GROUPS):
        lead(&groups[group], transfers)
    for group in range(GROUPS):
        if transfers:
            offer_answers_and_transfers(&groups[group])
        else:
            offer_answers(&groups[group])
    pick(groups)
    for group in range(GROUPS):
        if transfers:
            answer_or_transfer(&groups[group])
        else:
            answer(&groups[group])
        offer_throw_ins(&groups[group])
    pick(groups)
    for group in range(GROUPS):
        throw_in(&groups[group], transfers)
        count_draws(&groups[group])
    for group in range(GROUPS):
        end_bouts(&groups[group], transfers)


cdef inline void enter(Bouts* bouts, int index, const Durak* game, Rng rng) noexcept nogil:
    """Put a game that is about to lead in a free lane."""
    cdef Cards stock = 0
    cdef int size
    for size in range(game.stock.size):
        stock |= bit(game.stock.cards[size])
        bouts.bottom_cards[index][size + 1] = stock
    lane(&bouts.stock, index)[0] = stock
    lane(&bouts.stock_size, index)[0] = game.stock.size
    lane(&bouts.attacking, index)[0] = game.hands[game.attacker]
    lane(&bouts.defending, index)[0] = game.hands[game.defender]
    lane(&bouts.defender, index)[0] = game.defender
    lane(&bouts.room, index)[0] = game.limit
    lane(&bouts.trumps, index)[0] = of_suit(game.trump)
    lane(&bouts.ply, index)[0] = game.ply
    lane(&bouts.idle_bound, index)[0] = game.idle_bouts
    lane(&bouts.leading, index)[0] = ~0ULL
    start_dice(&bouts.dice, index, rng)


cdef inline bint start_next(
    Bouts* bouts, int index, Feed* feed, Queue* queue
) noexcept nogil:
    cdef Durak* game
    cdef Rng* rng
    cdef bint transfers
    while queue.taken < feed.games:
        if not queue.taken % LANE_COUNT:
            feed.start(feed.state, queue.taken, &queue.games[0], &queue.rngs[0])
        game, rng = &queue.games[queue.taken % LANE_COUNT], &queue.rngs[queue.taken % LANE_COUNT]
        bouts.numbers[index] = queue.taken
        queue.taken += 1
        transfers = game.rules.transfer
        while game.table or game.transfer_barred:
            durak_assume_usual_options(&game.rules)
            game.rules.transfer = transfers
            durak_play_random(game, rng)
        if game.turn != NOBODY:
            enter(bouts, index, game, rng[0])
            return True
        feed.count(feed.state, game)
    return False


cdef inline bint enter_next(
    Bouts* bouts, int index, Feed* feed, Queue* queue
) noexcept nogil:
    """False if no game is left."""
    cdef bint (*call)(Bouts*, int, Feed*, Queue*) noexcept nogil
    call = start_next
    noinline(&call)
    return call(bouts, index, feed, queue)


cdef inline bint is_doubtful(Bouts* bouts, int index, const Durak* start) noexcept nogil:
    if lane(&bouts.idle_bound, index)[0] >= start.rules.stalemate_bouts:
        return True
    return rolled_doubtfully(&bouts.dice, index)


cdef inline void count_lane(
    Bouts* bouts, int index, Durak* ending, Feed* feed
) noexcept nogil:
    """`ending` is a copy of the start, to be given all that scoring reads."""
    ending.defender = lane(&bouts.defender, index)[0]
    ending.playing = (
        (lane(&bouts.defending, index)[0] != 0) << ending.defender
        | (lane(&bouts.attacking, index)[0] != 0) << (ending.defender ^ 1)
    )
    ending.ply = lane(&bouts.ply, index)[0]
    feed.count(feed.state, ending)


cdef inline void play_feed(const Durak* start, Feed* feed, bint transfers) noexcept nogil:
    cdef Bouts groups[GROUPS]
    cdef Bouts* bouts
    cdef Queue queue
    cdef Durak ending = start[0]
    cdef uint64_t finished
    cdef int group, index, playing = 0
    memset(groups, 0, sizeof(groups))
    queue.taken = 0
    for index in range(LANE_COUNT):
        playing += enter_next(&groups[index // WIDTH], index % WIDTH, feed, &queue)
    while playing:
        play_round(groups, transfers)
        finished = 0
        for group in range(GROUPS):
            finished |= <uint64_t>which(groups[group].finished) << (WIDTH * group)
        while finished:
            bouts, index = &groups[lowest(finished) // WIDTH], lowest(finished) % WIDTH
            finished = without_lowest(finished)
            if is_doubtful(bouts, index, start):
                feed.replay(feed.state, bouts.numbers[index])
            else:
                count_lane(bouts, index, &ending, feed)
            playing -= not enter_next(bouts, index, feed, &queue)


cdef inline void durak_play_lanes(const Durak* start, Feed* feed) noexcept nogil:
    if start.rules.transfer:  # Each is compiled on its own.
        play_feed(start, feed, True)
    else:
        play_feed(start, feed, False)
