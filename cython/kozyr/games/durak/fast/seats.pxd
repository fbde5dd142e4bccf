# Who throws in, draws, attacks and defends in each lane. Two seats only change roles, so their
# hands stay in `attacking` and `defending`. With more, those are picked out of `hands`.

from libc.stdint cimport uint64_t

from kozyr.base.bits cimport count, lowest
from kozyr.base.cards cimport Cards
from kozyr.base.seats cimport Seats, all_seats, first_from, only, team_of
from kozyr.games.durak.declared cimport (
    THROWERS_ATTACKER, THROWERS_NEIGHBOURS, THROWERS_NOBODY, DurakRules,
)
from kozyr.games.durak.fast.bouts cimport (
    Bouts, all_answered, is_full, limit_for, offer, one_or_none, throw_in,
)
from kozyr.simd.bit_lanes cimport count_seats, first_of_each, last_of_each, ranks_in_each
from kozyr.simd.rng_lanes cimport last_roll
from kozyr.simd.vectors cimport (
    WIDTH, Lanes, above, count_each, each, either, empty, equal, lane, most, occupied, side_by_side,
)


cdef inline Lanes hand_of(const Bouts* bouts, Lanes seat, const DurakRules* rules) noexcept nogil:
    cdef Lanes hand = either(equal(seat, each(only(1))), bouts.hands[1], bouts.hands[0])
    cdef int other
    for other in range(2, 6):
        if other < rules.players:
            hand = either(equal(seat, each(only(other))), bouts.hands[other], hand)
    return hand


cdef inline Lanes team_at(Lanes position) noexcept nogil:
    return each(team_of(0)) ^ each(all_seats(6)) & empty(position & each(0x55))


cdef inline Lanes seat_at(const Bouts* bouts, Lanes position, bint teams) noexcept nogil:
    return first_of_each(bouts.playing & team_at(position) if teams else bouts.playing, position)


cdef inline Lanes next_defending(const Bouts* bouts, const DurakRules* rules) noexcept nogil:
    """The hand that a transfer would be aimed at."""
    if rules.players == 2:
        return bouts.attacking
    return hand_of(bouts, seat_at(bouts, bouts.target << 1, rules.teams), rules) & ~bouts.table


cdef inline void aim(
    Bouts* bouts, Lanes position, Lanes aiming, const DurakRules* rules
) noexcept nogil:
    """As `durak_aim`. A position may be one past the last seat."""
    cdef Lanes attacker = seat_at(bouts, position, rules.teams)
    cdef Lanes target = (position if rules.teams else attacker) << 1
    bouts.attacker = either(aiming, attacker, bouts.attacker)
    bouts.defender = either(aiming, seat_at(bouts, target, rules.teams), bouts.defender)
    if rules.teams:
        target = (target | target >> rules.players) & each(all_seats(rules.players))
    bouts.target = either(aiming, target, bouts.target) if rules.teams else bouts.defender


cdef inline void change_roles(Bouts* bouts, Lanes changing) noexcept nogil:
    cdef Lanes difference = (bouts.attacking ^ bouts.defending) & changing
    bouts.attacking ^= difference
    bouts.defending ^= difference
    bouts.defender ^= changing & each(all_seats(2))


cdef inline void note_lead(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    if rules.players > 2:
        bouts.holding &= ~(bouts.attacker & empty(bouts.attacking))


cdef inline void note_transfer(
    Bouts* bouts, Lanes transferring, const DurakRules* rules
) noexcept nogil:
    if rules.players == 2:
        change_roles(bouts, transferring)
    else:
        bouts.holding &= ~(bouts.defender & transferring & empty(bouts.defending))
        aim(bouts, bouts.target, transferring, rules)


cdef inline Lanes throwers(const Bouts* bouts, const DurakRules* rules) noexcept nogil:
    cdef Lanes seats = bouts.playing & ~bouts.defender
    if rules.throwers == THROWERS_ATTACKER:
        return bouts.attacker
    if rules.throwers == THROWERS_NEIGHBOURS:
        seats = (
            bouts.attacker | first_of_each(seats, bouts.defender)
            | last_of_each(seats, bouts.defender)
        )
    return seats & team_at(bouts.attacker) if rules.teams else seats


cdef inline Lanes seats_without(
    const Bouts* bouts, Lanes cards, const DurakRules* rules
) noexcept nogil:
    cdef Lanes seats = each(0)
    cdef int seat
    for seat in range(6):
        if seat < rules.players:
            seats |= each(only(seat)) & empty(bouts.hands[seat] & cards)
    return seats


cdef inline void ask_throwers(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    cdef Lanes asking = all_answered(bouts) & ~is_full(bouts, rules)
    bouts.options = ranks_in_each(bouts.table)
    if rules.players == 2:
        offer(
            bouts, one_or_none(bouts.attacking & bouts.options), asking & occupied(bouts.attacking)
        )
        return
    bouts.asked = throwers(bouts, rules) & bouts.holding & ~bouts.passed & asking
    bouts.able = bouts.asked & ~seats_without(bouts, bouts.options & ~bouts.table, rules)


cdef inline void find_thrower(Bouts* bouts) noexcept nogil:
    """The first who has a card to throw. Those before it all pass in this one step.

    The attacker is asked first, and then the seats from the defender on.
    """
    cdef Lanes other = first_of_each(bouts.able, bouts.defender)
    cdef Lanes before_other = other - bouts.defender + above(bouts.defender, other)
    cdef Lanes unable = empty(bouts.able & bouts.attacker)
    cdef Lanes passing = bouts.asked & (bouts.attacker | before_other) & unable
    bouts.thrower, bouts.choosing = either(unable, other, bouts.attacker), occupied(bouts.able)
    bouts.passed |= passing
    bouts.rolls = count_seats(passing) - bouts.choosing


cdef inline void offer_throw_ins(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    bouts.attacking = hand_of(bouts, bouts.thrower, rules) & ~bouts.table
    bouts.options = one_or_none(bouts.attacking & bouts.options)
    bouts.choice = last_roll(&bouts.dice, count_each(bouts.options))
    bouts.ply += bouts.rolls


cdef inline void throw_or_pass(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    cdef Lanes passing = throw_in(bouts, rules)
    if rules.players == 2:
        bouts.passed = passing
    else:
        bouts.passed |= bouts.thrower & passing
        bouts.holding &= ~(bouts.thrower & empty(bouts.attacking))


cdef inline void find_endings(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    """A bout ends as soon as those who are still to be asked could only pass."""
    cdef Lanes full = is_full(bouts, rules)
    if rules.players == 2 or rules.throwers == THROWERS_NOBODY:
        bouts.ending = all_answered(bouts) & (bouts.passed | full | empty(bouts.attacking))
        return
    cdef Lanes asked = bouts.asked & bouts.holding & ~(bouts.passed | full)
    bouts.ending = all_answered(bouts) & empty(asked & bouts.able)
    bouts.rolls = count_seats(asked & bouts.ending)
    bouts.ply += bouts.rolls


cdef inline Lanes size_after_drawing(
    const Bouts* bouts, Lanes size, Lanes hand, const DurakRules* rules
) noexcept nogil:
    cdef Lanes wanted = most(each(rules.hand_size) - count_each(hand), each(0)) & bouts.ending
    return most(size - wanted, each(0))


cdef inline void pick_up(Bouts* bouts, const DurakRules* rules, bint scores_alone) noexcept nogil:
    cdef Lanes cards = bouts.table & bouts.taking & bouts.ending
    cdef int seat
    if not scores_alone:
        bouts.picked_up |= cards
    if rules.players == 2:
        bouts.defending |= cards
        bouts.size_between = size_after_drawing(bouts, bouts.stock_size, bouts.attacking, rules)
        bouts.stock_size = size_after_drawing(bouts, bouts.size_between, bouts.defending, rules)
        return
    for seat in range(6):
        if seat < rules.players:
            bouts.hands[seat] &= ~bouts.table
            bouts.hands[seat] |= cards & equal(bouts.defender, each(only(seat)))


cdef inline void draw_down_to(Bouts* bouts, Lanes* hand, Lanes* sizes) noexcept nogil:
    cdef uint64_t stocks[WIDTH]
    cdef int index
    for index in range(WIDTH):
        stocks[index] = bouts.bottom_cards[index][lane(sizes, index)[0]]
    hand[0] |= bouts.stock ^ side_by_side(stocks)
    bouts.stock = side_by_side(stocks)


cdef inline int fill_hand(Cards* hand, const Cards* bottom, int size, int full) noexcept nogil:
    """Returns the stock's new size."""
    cdef int left = max(min(size + count(hand[0]) - full, size), 0)
    hand[0] |= bottom[size] ^ bottom[left]
    return left


cdef inline void refill(Bouts* bouts, int index, const DurakRules* rules) noexcept nogil:
    """In one lane, since with many seats few end a bout with a stock in any one round."""
    cdef const Cards* bottom = bouts.bottom_cards[index]
    cdef int seat, size = lane(&bouts.stock_size, index)[0], full = rules.hand_size
    cdef Seats defender = lane(&bouts.defender, index)[0]
    cdef Seats waiting = lane(&bouts.playing, index)[0] & ~defender
    seat = lowest(lane(&bouts.leader, index)[0])
    while waiting:
        seat = first_from(waiting, seat)
        waiting ^= only(seat)
        size = fill_hand(lane(&bouts.hands[seat], index), bottom, size, full)
    size = fill_hand(lane(&bouts.hands[lowest(defender)], index), bottom, size, full)
    lane(&bouts.idle_bouts, index)[0] |= -<Cards>(size != <int>lane(&bouts.stock_size, index)[0])
    lane(&bouts.stock_size, index)[0] = size


cdef inline void end_bouts(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    """Two seats draw here. More have drawn in `refill`, which then set `idle_bouts` to -1."""
    cdef Lanes ending = bouts.ending, idle = bouts.taking, decided, holding
    if rules.players == 2:
        holding = bouts.stock
        draw_down_to(bouts, &bouts.attacking, &bouts.size_between)
        draw_down_to(bouts, &bouts.defending, &bouts.stock_size)
        decided = empty(bouts.attacking) | empty(bouts.defending)
        idle &= equal(holding, bouts.stock) & ~decided
    else:
        holding = each(all_seats(rules.players)) ^ seats_without(bouts, each(~0ULL), rules)
        idle &= equal(holding, bouts.playing)
        bouts.playing = either(ending, holding, bouts.playing)
        bouts.holding |= holding & ending
        bouts.passed &= ~ending
        if rules.teams:
            decided = empty(holding & each(team_of(0))) | empty(holding & each(team_of(1)))
        else:
            decided = empty(holding & (holding - each(1)))
    if rules.stalemate_bouts:
        bouts.idle_bouts = (bouts.idle_bouts - ending) & (idle | ~ending)
        decided |= equal(bouts.idle_bouts, each(rules.stalemate_bouts))
    bouts.finished = ending & decided
    bouts.leading = ending & ~bouts.finished


cdef inline void begin_bouts(Bouts* bouts, const DurakRules* rules) noexcept nogil:
    cdef Lanes ending = bouts.ending
    if rules.players == 2:
        change_roles(bouts, bouts.leading & ~bouts.taking)
    else:
        aim(bouts, bouts.target + (bouts.target & bouts.taking), bouts.leading, rules)
        bouts.leader = either(ending, bouts.attacker, bouts.leader)
        bouts.attacking = hand_of(bouts, bouts.attacker, rules)
        bouts.defending = hand_of(bouts, bouts.defender, rules)
    if rules.first_discard_limit:
        bouts.cap = either(ending & ~bouts.taking, each(rules.attack_limit), bouts.cap)
    if rules.transfer:
        bouts.transfer_barred &= ~ending
    bouts.room = either(ending, limit_for(bouts, bouts.defending), bouts.room)
    bouts.table &= ~ending
    bouts.taking &= ~ending
