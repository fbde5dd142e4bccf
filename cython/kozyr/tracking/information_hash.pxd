# A hash of all that a seat has seen, kept up move by move. What it sees besides the moves shows
# in its hand, or in what it has yet to see.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from kozyr.base.moves cimport NO_MOVE
from kozyr.base.rng cimport absorb
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.game cimport is_over
from kozyr.dispatch.knowledge cimport conceal, unseen_by
from kozyr.dispatch.rules cimport Position, exposed, has_secrets, position_key, secret_as


cdef inline uint64_t absorb_sight(const Position* game, uint64_t digest, int seat) noexcept nogil:
    digest = absorb(digest, 0 if seat == NOBODY else game.hands[seat])
    return absorb(digest, unseen_by(game, seat))


cdef inline uint64_t hash_of_deal(const Position* game, int seat) noexcept nogil:
    cdef uint64_t digest = absorb(1, seat | game.dealer << 3 | game.turn << 6)
    return absorb_sight(game, absorb(digest, exposed(game)), seat)


cdef inline uint64_t hash_after_move(
    const Position* game, uint64_t digest, int seat, int mover, int action
) noexcept nogil:
    if has_secrets(game):
        if seat != mover and secret_as(game, action) != NO_MOVE:
            action = secret_as(game, action)
        if is_over(game):  # It is now plain whose each secret was.
            digest = absorb(digest, position_key(game))
    return absorb_sight(game, absorb(digest, mover | action << 3), seat)


cdef inline uint64_t hash_of_position(const Position* game, int seat) noexcept nogil:
    """For a history that does not start at a deal."""
    cdef Position view
    cdef uint64_t word
    cdef size_t index
    memcpy(&view, game, sizeof(view))
    cdef uint64_t digest = absorb(absorb(2, seat), conceal(&view, seat))
    for index in range(sizeof(view) // sizeof(word)):
        memcpy(&word, <char*>&view + index * sizeof(word), sizeof(word))
        digest = absorb(digest, word)
    return digest
