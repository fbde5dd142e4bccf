# Many games in one block, stepped together.

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t, uint8_t

from kozyr.base.ai.arrays cimport Array, read_integer, write_integer, write_real
from kozyr.base.bits cimport prefetch, quotient, rarely
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng, rng_stream
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.base.verdicts cimport LEGAL
from kozyr.dispatch.calls cimport (
    call_deal, call_greedy_move, call_legal_moves, call_play, call_play_random, call_side_gains,
)
from kozyr.dispatch.game cimport is_over, side, sides
from kozyr.dispatch.knowledge cimport unseen_by
from kozyr.dispatch.rules cimport MAX_MOVES, Position, action_count, play, refusal
from kozyr.learning.features cimport encode, write_mask
from kozyr.tracking.information_hash cimport hash_after_move, hash_of_deal, hash_of_position


cdef enum:
    ROWS_AHEAD = 3
    DEALT = -1
    PLACED = -2


# What a slot keeps beside its position.
cdef struct Slot:
    uint64_t deals
    int32_t gains[MAX_SEATS]  # By side, while `done`. They outlast an automatic reset.
    uint32_t loads  # Positions put in it since its deal, so that each gets dice of its own.
    uint16_t action  # Checked, and waiting to be played.
    uint8_t done


# Chooses a move for the seat on turn.
ctypedef int (*ChooseMove)(void* state, const void* game, Rng* rng) noexcept nogil


cdef struct Block:
    void* games
    Slot* slots
    ptrdiff_t size
    uint64_t seed
    bint auto_reset
    int seat  # The only seat that the caller plays, or NOBODY for all.
    bint greedy_rivals
    ChooseMove choose  # The rivals' moves, unless it is NULL.
    void* chooser
    uint64_t* hashes  # Each seat's information hash in each slot, or NULL.


cdef struct Outputs:
    Array masks
    Array observations
    Array turns
    Array returns
    Array done
    Array hashes
    Array seats  # Whose features and masks they are, if not the mover's.
    ptrdiff_t features


cdef inline Rng slot_rng(const Block* block, ptrdiff_t index) noexcept nogil:
    """The stream of a slot's present deal."""
    return rng_stream(rng_stream(block.seed, index).state, block.slots[index].deals)


cdef inline Rng slot_dice(const Block* block, ptrdiff_t index, uint32_t use) noexcept nogil:
    """A stream for the slot's present position."""
    return rng_stream(slot_rng(block, index).state, <uint64_t>block.slots[index].loads << 32 | use)


cdef inline uint64_t* hashes_in(
    const Position* game, const Block* block, ptrdiff_t index
) noexcept nogil:
    return block.hashes + index * game.rules.players


cdef inline void update_hashes(
    const Position* game, uint64_t* hashes, int mover, int action
) noexcept nogil:
    cdef int seat
    for seat in range(game.rules.players):
        if mover == DEALT:
            hashes[seat] = hash_of_deal(game, seat)
        elif mover == PLACED:
            hashes[seat] = hash_of_position(game, seat)
        else:
            hashes[seat] = hash_after_move(game, hashes[seat], seat, mover, action)


cdef inline void note_move(
    const Position* game, const Block* block, ptrdiff_t index, int mover, int action
) noexcept nogil:
    """In the slot's hashes. For a fresh start, the mover is DEALT or PLACED."""
    cdef void (*call)(const Position*, uint64_t*, int, int) noexcept nogil
    call = update_hashes[Position]
    if rarely(block.hashes != NULL):
        noinline(&call)
        call(game, hashes_in(game, block, index), mover, action)


cdef inline void play_rivals(Position* game, const Block* block, ptrdiff_t index) noexcept nogil:
    cdef Rng rng = slot_dice(block, index, game.ply)
    cdef int move, mover
    while not is_over(game) and game.turn != block.seat:
        mover = game.turn
        if block.choose != NULL or block.greedy_rivals:
            move = (
                call_greedy_move(game, mover) if block.choose == NULL
                else block.choose(block.chooser, game, &rng)
            )
            call_play(game, mover, move)
        else:
            move = call_play_random(game, &rng)
        note_move(game, block, index, mover, move)


cdef inline void deal_to_turn(const Position* blank, Block* block, ptrdiff_t index) noexcept nogil:
    """Deal until the caller has a move to make. A slot's deals depend on no other slot."""
    cdef Position* game = <Position*>block.games + index
    cdef Rng rng
    block.slots[index].loads = 0
    while True:
        block.slots[index].deals += 1
        rng = slot_rng(block, index)
        game[0] = blank[0]
        call_deal(game, &rng)
        note_move(game, block, index, DEALT, 0)
        if block.seat != NOBODY:
            play_rivals(game, block, index)
        if not is_over(game):
            return


cdef inline void deal_slot(const Position* blank, Block* block, ptrdiff_t index) noexcept nogil:
    cdef void (*call)(const Position*, Block*, ptrdiff_t) noexcept nogil
    call = deal_to_turn[Position]
    noinline(&call)
    call(blank, block, index)


cdef inline ptrdiff_t check_actions(
    const Position* blank, Block* block, const Array* actions, int64_t* refused
) noexcept nogil:
    """Copy the actions, out of other threads' reach. Returns the first illegal slot, or -1."""
    cdef const Position* games = <const Position*>block.games
    cdef Slot* slots = block.slots
    cdef ptrdiff_t index, size = block.size
    cdef int64_t action
    for index in range(size):
        if is_over(&games[index]):
            continue
        action = read_integer(actions, index)
        if <uint64_t>action > 0xFFFF or refusal(&games[index], games[index].turn, action) != LEGAL:
            refused[0] = action
            return index
        slots[index].action = action
    return -1


cdef inline void note_result(const Position* game, Slot* slot) noexcept nogil:
    cdef int gains[MAX_SEATS]
    cdef int number
    slot.done = is_over(game)
    if slot.done:
        call_side_gains(game, gains)
        for number in range(sides(game)):
            slot.gains[number] = gains[number]


cdef inline void step_slot(const Position* blank, Block* block, ptrdiff_t index) noexcept nogil:
    cdef Position* game = <Position*>block.games + index
    cdef Slot* slot = &block.slots[index]
    cdef int mover = game.turn
    if not is_over(game):
        play(game, mover, slot.action)
        note_move(game, block, index, mover, slot.action)
        if block.seat != NOBODY:
            play_rivals(game, block, index)
    note_result(game, slot)
    if slot.done and block.auto_reset:
        deal_slot(blank, block, index)


cdef inline void fetch_row(const Array* array, ptrdiff_t row, ptrdiff_t items) noexcept nogil:
    """The outputs are too large for the nearer caches, so a row is asked for ahead of its turn."""
    cdef ptrdiff_t at, size = items * array.item_size if array.data != NULL else 0
    for at in range(0, size, 64):
        prefetch(<char*>array.data + row * size + at)


cdef inline bint wants_any(const Outputs* out) noexcept nogil:
    return (
        out.masks.data or out.observations.data or out.turns.data or out.returns.data
        or out.done.data or out.hashes.data
    ) != NULL


cdef inline void write_slot(
    const Position* game, const Block* block, ptrdiff_t index, const Outputs* out
) noexcept nogil:
    cdef const Slot* slot = &block.slots[index]
    cdef uint16_t moves[MAX_MOVES]
    cdef int number, gain, players = game.rules.players
    cdef int seat = game.turn if block.seat == NOBODY else block.seat
    cdef bint on_turn = True
    if out.seats.data != NULL:
        # Another thread may have rewritten the array since it was checked.
        seat = min(<uint64_t>read_integer(&out.seats, index), <uint64_t>NOBODY)
        seat = seat if seat < players else NOBODY
        on_turn = seat == game.turn  # The mover's legal moves would give its hand away.
    # The processor fetches the longer rows of floats better by itself.
    if out.observations.item_size <= 1 and index + ROWS_AHEAD < block.size:
        fetch_row(&out.masks, index + ROWS_AHEAD, action_count(game))
        fetch_row(&out.observations, index + ROWS_AHEAD, out.features)
    if out.masks.data != NULL:
        number = call_legal_moves(game, game.turn, moves) if on_turn else 0
        write_mask(game, moves, number, &out.masks, index)
    if out.observations.data != NULL:
        encode(game, seat, unseen_by(game, seat), &out.observations, index * out.features)
    if out.turns.data != NULL:
        write_integer(&out.turns, index, -1 if is_over(game) else game.turn)
    if out.hashes.data != NULL:
        (<uint64_t*>out.hashes.data)[index] = (
            0 if seat == NOBODY else hashes_in(game, block, index)[seat]
        )
    if out.done.data != NULL:
        write_integer(&out.done, index, slot.done)
    if out.returns.data != NULL:
        for number in range(players):
            gain = slot.gains[side(game, number)] if slot.done else 0
            write_real(
                &out.returns, index * players + number,
                quotient(gain, sides(game) - 1) if gain else 0,
            )
