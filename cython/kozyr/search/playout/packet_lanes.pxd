# The lanes of games that are dealt in packets. The games of a block take the same turns and end
# together. One that has fewer plays left than the others enters when they reach it.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from kozyr.base.bits cimport bit, count, has, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE
from kozyr.base.packets cimport PACKET
from kozyr.base.rng cimport Rng
from kozyr.base.seats cimport NOBODY, seat_after, seat_before
from kozyr.dispatch.game cimport is_over
from kozyr.dispatch.lanes cimport enter_lane, give_packets, leave_lane, play_turn
from kozyr.dispatch.rules cimport Position
from kozyr.simd.feed cimport BeginGame, EndGame, Feed
from kozyr.simd.rng_lanes cimport Dice, doubtful, start_dice
from kozyr.simd.vectors cimport GROUPS, LANE_COUNT, WIDTH, Lanes, each, side_by_side, which


cdef enum:
    GROUP_WORDS = 32  # Room for any game's own struct.


cdef struct LaneBlock:
    Lanes groups[GROUPS * GROUP_WORDS]
    Dice dice[GROUPS]
    Rng rngs[LANE_COUNT]
    uint64_t entering[DECK_SIZE]  # By the plays left, a bit for each lane.
    bint by_pdep


cdef inline int plays_left(const Position* game) noexcept nogil:
    return game.stock.size + count(game.hands[0] | game.hands[1] | game.hands[2] | game.hands[3])


cdef inline void deal_packets(
    const Position* games, LaneBlock* block, int seat, int left
) noexcept nogil:
    """From the stocks of `left` cards, starting with that seat."""
    cdef uint64_t words[WIDTH]
    cdef Lanes cards[PACKET]
    cdef Lanes packets
    cdef uint32_t packet
    cdef int group, index
    for _ in range(games.rules.players):
        left -= PACKET
        for group in range(GROUPS):
            for index in range(WIDTH):
                memcpy(&packet, &games[WIDTH * group + index].stock.cards[left], PACKET)
                words[index] = packet
            packets = side_by_side(words)
            for index in range(PACKET):
                cards[index] = packets >> (8 * index) & each(63)
            give_packets(games, block.groups, group, seat, cards)
        seat = seat_after(seat, games.rules.players)


cdef inline void play_block(const Position* games, LaneBlock* block, int plays) noexcept nogil:
    """A lane plays nonsense until its game enters."""
    cdef int index, left, players = games.rules.players, seat = games.dealer, held = 1
    cdef uint64_t entering
    for _ in range(plays - 1):
        seat = seat_before(seat, players)
        held = (held - 1 + (seat == games.dealer)) % PACKET + 1
    for left in range(plays, 0, -1):
        entering, block.entering[left] = block.entering[left], 0
        while entering:
            index = lowest(entering)
            enter_lane(&games[index], block.groups, index)
            start_dice(
                &block.dice[<unsigned>index // WIDTH], index & (WIDTH - 1), block.rngs[index]
            )
            entering = without_lowest(entering)
        play_turn(games, block.groups, block.dice, seat, held, left, block.by_pdep)
        held -= seat == games.dealer
        seat = seat_after(seat, players)
        if not held and left > 1:
            deal_packets(games, block, seat, left - 1)
            held = PACKET


cdef inline void play_in_blocks(
    const Position* start, Feed* feed, BeginGame begin, EndGame end
) noexcept nogil:
    """The feed's two functions are given as constants, so that they are compiled into the loop."""
    cdef Position games[LANE_COUNT]
    cdef Position* game
    cdef LaneBlock block
    cdef uint64_t entered, first = 0
    cdef int plays[LANE_COUNT]
    cdef int index, size, most
    memset(&games[0], 0, sizeof(games))
    memset(&block, 0, sizeof(block))
    block.by_pdep = feed.quick_pdep
    while first < feed.games:
        size = most = entered = 0
        while size < LANE_COUNT and first + size < feed.games:
            if not begin(feed.state, first + size, &games[size], &block.rngs[size]):
                feed.games = first + size
                break
            size += 1
        for index in range(size):
            plays[index] = plays_left(&games[index])
            if plays[index] and games[index].dealer == games.dealer:  # Else it takes other turns.
                block.entering[plays[index]] |= bit(index)
                entered |= bit(index)
                most = max(most, plays[index])
        play_block(&games[0], &block, most)
        for index in range(GROUPS):
            entered &= ~(<uint64_t>which(doubtful(&block.dice[index])) << (WIDTH * index))
        for index in range(size):
            game = &games[index]
            if has(entered, index):
                leave_lane(game, block.groups, index, 0 if feed.scores_alone else plays[index])
                game.hands[0] = game.hands[1] = game.hands[2] = game.hands[3] = 0
                game.ply, game.turn, game.stock.size = game.ply + plays[index], NOBODY, 0
            while not is_over(game):
                feed.play_random(game, &block.rngs[index])
        for index in range(size):
            end(feed.state, first + index, &games[index])
        first += LANE_COUNT
