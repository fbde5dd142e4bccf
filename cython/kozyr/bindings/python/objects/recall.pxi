# A game's information hashes, worked out when they are asked for. The caller holds its lock.

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from kozyr.base.rng cimport absorb
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.twins.any_knowledge cimport any_hash_after_move, any_hash_of_deal
from kozyr.dispatch.any_game cimport AnyGame, any_conceal, any_copy


cdef uint64_t hash_of_start(GameCore game, const AnyGame* start, int seat) noexcept:
    cdef AnyGame view
    cdef uint64_t digest, word
    cdef size_t index
    if game.dealt:
        return any_hash_of_deal(start, seat)
    any_copy(&view, start)
    digest = absorb(absorb(2, seat), any_conceal(&view, seat))
    for index in range(sizeof(view) // sizeof(word)):
        memcpy(&word, <char*>&view + index * sizeof(word), sizeof(word))
        digest = absorb(digest, word)
    return digest


cdef inline const AnyGame* position_after(GameCore game, Py_ssize_t moves) noexcept:
    return &game.steps[moves].before if moves < game.step_count else &game.position


cdef const uint64_t* hashes_of(GameCore game, int seat) except NULL:
    cdef Step* step
    cdef uint64_t* block
    if game.recalls == NULL:
        game.recalls = <Recall*>allocate((NOBODY + 1) * sizeof(Recall))
        memset(game.recalls, 0, (NOBODY + 1) * sizeof(Recall))
    cdef Recall* recall = &game.recalls[seat]
    if recall.capacity <= game.step_count:
        block = <uint64_t*>PyMem_Realloc(recall.hashes, (game.capacity + 1) * sizeof(uint64_t))
        if block == NULL:
            raise MemoryError("no room for the information hashes")
        recall.hashes, recall.capacity = block, game.capacity + 1
    if not recall.count:
        recall.hashes[0], recall.count = hash_of_start(game, position_after(game, 0), seat), 1
    while recall.count <= game.step_count:
        step = &game.steps[recall.count - 1]
        recall.hashes[recall.count] = any_hash_after_move(
            position_after(game, recall.count), recall.hashes[recall.count - 1], seat, step.seat,
            step.action,
        )
        recall.count += 1
    return recall.hashes


cdef void forget_undone_moves(GameCore game) noexcept:
    cdef int seat
    for seat in range(NOBODY + 1):
        game.recalls[seat].count = min(game.recalls[seat].count, game.step_count + 1)


cdef void free_recalls(GameCore game) noexcept:
    cdef int seat
    for seat in range(NOBODY + 1):
        PyMem_Free(game.recalls[seat].hashes)
    PyMem_Free(game.recalls)
