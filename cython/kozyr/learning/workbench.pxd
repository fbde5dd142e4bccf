# All that can be done to a batch's slots.

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy

from kozyr.base.ai.arrays cimport Array, write_integer
from kozyr.base.bits cimport has
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng, rng_stream
from kozyr.base.seats cimport MAX_SEATS, NOBODY, Seats
from kozyr.dispatch.calls cimport call_legal_moves, call_play
from kozyr.dispatch.rules cimport MAX_MOVES, Position
from kozyr.learning.batch cimport (
    PLACED, Block, Outputs, deal_slot, hashes_in, note_move, note_result, play_rivals, slot_dice,
    step_slot, wants_any, write_slot,
)
from kozyr.search.evaluator cimport LeafEvaluator
from kozyr.search.mcts.rollout cimport Rollout, is_random, rollout_evaluator
from kozyr.search.playout.fast_playouts cimport GAMES_A_FEED, feed_lanes, suits_lanes
from kozyr.simd.feed cimport BeginGame, EndGame, Feed, feed_of
from kozyr.tracking.sampler cimport Source, draw_from


cdef enum Work:
    LOOK
    STEP
    DEAL
    FILL
    FINISH


cdef struct Task:
    Work work
    const uint8_t* chosen  # The slots to deal, fill or finish. NULL is all.
    bint seeded  # If not, each slot's own stream is used.
    uint64_t seed
    Source source
    Seats informed  # The seats whose information hashes go with it,
    uint64_t hashes[MAX_SEATS]  # and those.
    Rollout rollout
    bint failed  # The caller's own sampler or policy did, and its slot is as it was.
    Outputs out


# Slots that are being finished in lanes.
cdef struct Finishing:
    Block* block
    const Task* task
    ptrdiff_t indexes[GAMES_A_FEED]


cdef inline void settle_once(Block* block, Position* game, ptrdiff_t index) noexcept nogil:
    block.slots[index].loads += 1
    if block.seat != NOBODY:
        play_rivals(game, block, index)
    note_result(game, &block.slots[index])


cdef inline void settle_slot(const Position* blank, Block* block, ptrdiff_t index) noexcept nogil:
    """After a position has been put in it."""
    cdef void (*call)(Block*, Position*, ptrdiff_t) noexcept nogil
    call = settle_once[Position]
    noinline(&call)
    call(block, <Position*>block.games + index, index)


cdef inline Rng task_rng(const Block* block, const Task* task, ptrdiff_t index) noexcept nogil:
    """Even under one seed, a deal, a sample and its rollout share no stream."""
    cdef int use = -<int>task.work
    if task.seeded:
        return rng_stream(rng_stream(task.seed, index).state, <uint64_t>use)
    return slot_dice(block, index, <uint32_t>use)


cdef inline void renew_slot(
    const Position* blank, Block* block, Task* task, ptrdiff_t index
) noexcept nogil:
    cdef Position* game = <Position*>block.games + index
    cdef Position fresh = game[0]
    cdef Rng rng = task_rng(block, task, index)
    cdef Rollout own = task.rollout
    cdef LeafEvaluator rollout = rollout_evaluator(blank, &own)
    cdef int gains[MAX_SEATS]
    cdef int seat
    if (
        draw_from(&fresh, &task.source, &rng) if task.work == FILL
        else rollout.evaluate(rollout.state, &fresh, &rng, gains)
    ):
        game[0] = fresh
        note_move(game, block, index, PLACED, 0)
        for seat in range(game.rules.players * (block.hashes != NULL)):
            if has(task.informed, seat):
                hashes_in(game, block, index)[seat] = task.hashes[seat]
        settle_slot(blank, block, index)
    else:
        task.failed = True


cdef inline bint begin_slot(
    const Finishing* slots, uint64_t number, Position* game, Rng* rng
) noexcept nogil:
    game[0] = (<const Position*>slots.block.games)[slots.indexes[number]]
    rng[0] = task_rng(slots.block, slots.task, slots.indexes[number])
    return True


cdef inline void end_slot(const Finishing* slots, uint64_t number, Position* game) noexcept nogil:
    (<Position*>slots.block.games)[slots.indexes[number]] = game[0]
    note_move(game, slots.block, slots.indexes[number], PLACED, 0)
    settle_slot(game, slots.block, slots.indexes[number])


cdef inline void finish_in_lanes(
    const Position* blank, Block* block, const Task* task, ptrdiff_t first, ptrdiff_t end
) noexcept nogil:
    cdef Finishing slots
    cdef Feed feed = feed_of(
        &slots, <BeginGame>begin_slot[Position], <EndGame>end_slot[Position], False
    )
    slots.block, slots.task = block, task
    while first < end:
        feed.games = 0
        while first < end and feed.games < GAMES_A_FEED:
            slots.indexes[feed.games] = first
            feed.games += task.chosen == NULL or task.chosen[first] != 0
            first += 1
        if feed.games:
            feed_lanes(blank, task.rollout.lanes, feed, NULL)


cdef inline void work_on_slots(
    const Position* blank, Block* block, Task* task, ptrdiff_t first, ptrdiff_t end
) noexcept nogil:
    cdef Outputs out = task.out
    cdef Work work = task.work
    cdef bint writes = wants_any(&out)
    cdef ptrdiff_t index
    if work == FINISH and is_random(&task.rollout, blank):
        if suits_lanes(blank, task.rollout.lanes, end - first):
            finish_in_lanes(blank, block, task, first, end)
            return
    for index in range(first, end):
        if work == STEP:
            step_slot(blank, block, index)
        elif work == LOOK or (task.chosen != NULL and not task.chosen[index]):
            pass
        elif work == DEAL:
            deal_slot(blank, block, index)
            block.slots[index].done = False
        else:
            renew_slot(blank, block, task, index)
        if writes:
            write_slot(<const Position*>block.games + index, block, index, &out)
        if work > DEAL and task.failed:
            return


cdef inline int64_t count_children(
    const Position* blank, const Block* block, const uint8_t* chosen
) noexcept nogil:
    cdef const Position* games = <const Position*>block.games
    cdef uint16_t moves[MAX_MOVES]
    cdef int64_t children = 0
    cdef ptrdiff_t index
    for index in range(block.size):
        if chosen == NULL or chosen[index]:
            children += call_legal_moves(&games[index], games[index].turn, moves)
    return children


cdef inline ptrdiff_t expand_slots(
    const Position* blank, const Block* block, const uint8_t* chosen, Block* into,
    const Array* parents, const Array* actions,
) noexcept nogil:
    """Put the chosen slots' children in the first slots of another batch, and count them."""
    cdef const Position* games = <const Position*>block.games
    cdef Position* children = <Position*>into.games
    cdef uint16_t moves[MAX_MOVES]
    cdef ptrdiff_t index, child = 0
    cdef int number, size
    for index in range(block.size):
        if chosen != NULL and not chosen[index]:
            continue
        size = call_legal_moves(&games[index], games[index].turn, moves)
        for number in range(min(size, into.size - child)):
            children[child] = games[index]
            call_play(&children[child], games[index].turn, moves[number])
            if into.hashes != NULL:  # Then so does the parents' batch keep them.
                memcpy(
                    hashes_in(blank, into, child), hashes_in(blank, block, index),
                    blank.rules.players * sizeof(uint64_t),
                )
                note_move(&children[child], into, child, games[index].turn, moves[number])
            settle_slot(blank, into, child)
            if parents.data != NULL:
                write_integer(parents, child, index)
            if actions.data != NULL:
                write_integer(actions, child, moves[number])
            child += 1
    return child
