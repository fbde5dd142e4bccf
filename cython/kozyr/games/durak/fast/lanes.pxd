# Random games of Podkidnoy and Perevodnoy, many at once.
#
# Each round offers every game a lead, an answer, a throw-in and the end of its bout. A finished
# game's lane gets the next game. Most steps are taken for all the groups before the next.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from kozyr.base.bits cimport all_if, bit, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, Cards, of_suit
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng
from kozyr.base.seats cimport NOBODY, only
from kozyr.games.durak.declared cimport (
    THROWERS_NOBODY, DurakRules, durak_assume_usual_options, durak_is_usual,
)
from kozyr.games.durak.fast.bouts cimport (
    Bouts, answer, answer_or_transfer, find_transfers, lead, offer_answers,
    offer_answers_and_transfers, offer_leads,
)
from kozyr.games.durak.fast.seats cimport (
    ask_throwers, begin_bouts, end_bouts, find_endings, find_thrower, next_defending, note_lead,
    note_transfer, offer_throw_ins, pick_up, refill, throw_or_pass,
)
from kozyr.games.durak.rules cimport Durak, durak_cap, durak_clear_table, durak_finish
from kozyr.simd.bit_lanes cimport pick_bits
from kozyr.simd.feed cimport Feed, begin_game
from kozyr.simd.rng_lanes cimport advance, rolled_doubtfully, start_dice
from kozyr.simd.vectors cimport GROUPS, LANE_COUNT, WIDTH, lane, occupied, which


# Each lane's game, as it was when it entered.
cdef struct Entries:
    Durak games[LANE_COUNT]
    Rng rngs[LANE_COUNT]
    uint64_t numbers[LANE_COUNT]
    uint64_t begun


cdef inline void pick(Bouts* groups, bint as_place, bint by_pdep) noexcept nogil:
    cdef int group
    for group in range(GROUPS):
        pick_bits(&groups[group].options, &groups[group].choice, as_place, by_pdep)


cdef inline void play_leads(Bouts* groups, const DurakRules* rules, bint by_pdep) noexcept nogil:
    cdef int group
    for group in range(GROUPS * (rules.players > 2)):
        advance(&groups[group].dice, groups[group].rolls - groups[group].leading)
    for group in range(GROUPS):
        offer_leads(&groups[group], rules)
    pick(groups, True, by_pdep)
    for group in range(GROUPS):
        lead(&groups[group], rules)
        note_lead(&groups[group], rules)


cdef inline void play_answers(Bouts* groups, const DurakRules* rules, bint by_pdep) noexcept nogil:
    cdef int group
    for group in range(GROUPS * rules.transfer):
        find_transfers(&groups[group], next_defending(&groups[group], rules))
    for group in range(GROUPS):
        if rules.transfer:
            offer_answers_and_transfers(&groups[group], rules)
        else:
            offer_answers(&groups[group], rules)
    pick(groups, False, by_pdep)
    for group in range(GROUPS):
        if rules.transfer:
            note_transfer(&groups[group], answer_or_transfer(&groups[group]), rules)
        else:
            answer(&groups[group])
        if rules.players > 2:  # After an answer, all are asked again.
            groups[group].passed &= ~groups[group].choosing
        elif not rules.transfer and rules.throwers != THROWERS_NOBODY:
            ask_throwers(&groups[group], rules)


cdef inline void play_throw_ins(
    Bouts* groups, const DurakRules* rules, bint by_pdep
) noexcept nogil:
    """With more than two seats."""
    cdef int group
    for group in range(GROUPS):
        ask_throwers(&groups[group], rules)
    for group in range(GROUPS):
        find_thrower(&groups[group])
    for group in range(GROUPS):
        advance(&groups[group].dice, groups[group].rolls)
    for group in range(GROUPS):
        offer_throw_ins(&groups[group], rules)
    pick(groups, False, by_pdep)
    for group in range(GROUPS):
        throw_or_pass(&groups[group], rules)


cdef inline void end_round(Bouts* groups, const DurakRules* rules, bint by_pdep) noexcept nogil:
    """The throw-ins and the ends of bouts, with more than two seats."""
    cdef uint64_t drawing = 0
    cdef Bouts* bouts
    cdef int group
    # A second throw-in pays with transfers, where the rest of a round is dear.
    cdef int throw_ins = 0 if rules.throwers == THROWERS_NOBODY else 1 + rules.transfer
    for _ in range(throw_ins):
        play_throw_ins(groups, rules, by_pdep)
    for group in range(GROUPS):
        bouts = &groups[group]
        find_endings(bouts, rules)
        pick_up(bouts, rules, False)
        drawing |= <uint64_t>which(bouts.ending & occupied(bouts.stock_size)) << (WIDTH * group)
    while drawing:
        refill(&groups[<unsigned>lowest(drawing) // WIDTH], lowest(drawing) & (WIDTH - 1), rules)
        drawing = without_lowest(drawing)
    for group in range(GROUPS):
        end_bouts(&groups[group], rules)
    for group in range(GROUPS):
        begin_bouts(&groups[group], rules)


cdef inline void end_round_of_two(
    Bouts* groups, const DurakRules* rules, bint by_pdep, bint scores_alone
) noexcept nogil:
    """The same steps. They are so short that a group takes several while it is in registers."""
    cdef int group
    if rules.throwers != THROWERS_NOBODY:
        for group in range(GROUPS * rules.transfer):  # Otherwise `play_answers` has asked.
            ask_throwers(&groups[group], rules)
        pick(groups, False, by_pdep)
    for group in range(GROUPS):
        if rules.throwers != THROWERS_NOBODY:
            throw_or_pass(&groups[group], rules)
        find_endings(&groups[group], rules)
        pick_up(&groups[group], rules, scores_alone)
    for group in range(GROUPS):
        end_bouts(&groups[group], rules)
        begin_bouts(&groups[group], rules)


cdef inline void enter(Bouts* bouts, int index, const Durak* game, Rng rng) noexcept nogil:
    cdef Cards stock = 0, unanswered = 0 if game.taking else game.open
    cdef int size, seat
    for size in range(game.stock.size):
        stock |= bit(game.stock.cards[size])
        bouts.bottom_cards[index][size + 1] = stock
    lane(&bouts.stock, index)[0] = stock
    lane(&bouts.stock_size, index)[0] = game.stock.size
    lane(&bouts.attacking, index)[0] = game.hands[game.attacker]
    lane(&bouts.defending, index)[0] = game.hands[game.defender]
    lane(&bouts.defender, index)[0] = only(game.defender)
    lane(&bouts.table, index)[0] = game.table
    lane(&bouts.unanswered, index)[0] = lane(&bouts.arrivals, index)[0] = unanswered
    lane(&bouts.room, index)[0] = game.limit - game.attack_count
    lane(&bouts.cap, index)[0] = durak_cap(game)
    lane(&bouts.trumps, index)[0] = of_suit(game.trump)
    lane(&bouts.picked_up, index)[0] = 0
    lane(&bouts.ply, index)[0] = game.ply
    lane(&bouts.idle_bouts, index)[0] = game.idle_bouts
    lane(&bouts.leading, index)[0] = all_if(not game.table)
    lane(&bouts.taking, index)[0] = all_if(game.taking)
    lane(&bouts.transfer_barred, index)[0] = all_if(game.transfer_barred)
    start_dice(&bouts.dice, index, rng)
    if game.rules.players > 2:
        for seat in range(game.rules.players):
            lane(&bouts.hands[seat], index)[0] = game.hands[seat]
        lane(&bouts.playing, index)[0] = game.playing
        lane(&bouts.holding, index)[0] = game.holding
        lane(&bouts.passed, index)[0] = game.passed
        lane(&bouts.leader, index)[0] = only(game.leader)
        lane(&bouts.attacker, index)[0] = only(game.attacker)
        lane(&bouts.target, index)[0] = only(game.target)
        lane(&bouts.rolls, index)[0] = 0


cdef inline void leave(Bouts* bouts, int index, Durak* game, bint scores_alone) noexcept nogil:
    """Turn the game that entered into its ending."""
    cdef Cards held = 0, in_play = game.table
    cdef int seat
    game.defender, game.playing = lowest(lane(&bouts.defender, index)[0]), 0
    game.ply = lane(&bouts.ply, index)[0]
    if game.rules.players == 2:
        lane(&bouts.hands[game.defender], index)[0] = lane(&bouts.defending, index)[0]
        lane(&bouts.hands[game.defender ^ 1], index)[0] = lane(&bouts.attacking, index)[0]
    for seat in range(game.rules.players):
        in_play |= game.hands[seat]
        game.hands[seat] = lane(&bouts.hands[seat], index)[0]
        held |= game.hands[seat]
        game.playing |= (game.hands[seat] != 0) << seat
    if scores_alone:
        return
    in_play |= bouts.bottom_cards[index][game.stock.size]
    game.stock.size = lane(&bouts.stock_size, index)[0]
    cdef Cards discarded = in_play & ~held & ~bouts.bottom_cards[index][game.stock.size]
    game.discard |= discarded
    game.known = (game.known | lane(&bouts.picked_up, index)[0]) & ~discarded
    game.lower_limit &= not discarded
    game.idle_bouts, game.holding = lane(&bouts.idle_bouts, index)[0], game.playing
    durak_clear_table(game)
    durak_finish(game)


cdef inline bint renew(
    Bouts* groups, Entries* entries, unsigned place, bint has_ended, Feed* feed
) noexcept nogil:
    """Hand on a lane's game if it has ended, and give the lane the next. False if none is left."""
    cdef Bouts* bouts = &groups[place // WIDTH]
    cdef Durak* game = &entries.games[place]
    cdef Rng* rng = &entries.rngs[place]
    cdef int index = place % WIDTH
    if has_ended:
        if rolled_doubtfully(&bouts.dice, index):
            while game.turn != NOBODY:
                feed.play_random(game, rng)
        else:
            leave(bouts, index, game, feed.scores_alone)
        feed.end(feed.state, entries.numbers[place], game)
    while begin_game(feed, entries.begun, game, rng):
        entries.numbers[place] = entries.begun
        entries.begun += 1
        while without_lowest(game.open) and not game.taking:  # They may be open in any order.
            feed.play_random(game, rng)
        if game.turn != NOBODY:
            enter(bouts, index, game, rng[0])
            return True
        feed.end(feed.state, entries.numbers[place], game)
    return False


cdef inline void play_feed(
    Feed* feed, Bouts* groups, Entries* entries, DurakRules rules, bint scores_alone
) noexcept nogil:
    cdef bint (*call)(Bouts*, Entries*, unsigned, bint, Feed*) noexcept nogil
    call = renew
    noinline(&call)
    cdef uint64_t finished
    cdef int group, place, playing = 0
    for place in range(LANE_COUNT):
        playing += call(groups, entries, place, False, feed)
    while playing:
        play_leads(groups, &rules, feed.quick_pdep)
        play_answers(groups, &rules, feed.quick_pdep)
        if rules.players == 2:
            end_round_of_two(groups, &rules, feed.quick_pdep, scores_alone)
        else:
            end_round(groups, &rules, feed.quick_pdep)
        finished = 0
        for group in range(GROUPS):
            finished |= <uint64_t>which(groups[group].finished) << (WIDTH * group)
        while finished:
            playing -= not call(groups, entries, lowest(finished), True, feed)
            finished = without_lowest(finished)


cdef inline void durak_play_lanes(const Durak* start, Feed* feed) noexcept nogil:
    """Each call below is compiled on its own, with what is known there of the rules."""
    cdef DurakRules rules = start.rules
    cdef Bouts groups[GROUPS]
    cdef Entries entries
    memset(groups, 0, sizeof(groups))
    entries.begun = 0
    # Under the usual rules every idle bout shrinks the attacker's hand, so a distant stalemate
    # never comes.
    cdef bint is_distant = start.idle_bouts + DECK_SIZE < rules.stalemate_bouts
    cdef DurakRules podkidnoy = rules
    podkidnoy.transfer = False
    if durak_is_usual(&rules) and is_distant and feed.scores_alone:
        durak_assume_usual_options(&rules)
        rules.stalemate_bouts = 0
        play_feed(feed, groups, &entries, rules, True)
    elif rules.transfer and durak_is_usual(&podkidnoy) and feed.scores_alone:  # Perevodnoy.
        durak_assume_usual_options(&rules)
        rules.transfer = True
        play_feed(feed, groups, &entries, rules, True)
    elif rules.players == 2:
        play_feed(feed, groups, &entries, rules, False)
    elif rules.players > 2:
        play_feed(feed, groups, &entries, rules, False)


cdef inline bint durak_plays_own_lanes(const Durak* game) noexcept nogil:
    return True
