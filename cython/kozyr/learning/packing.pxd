# A batch's slots as bytes, for its pickle: each slot's own numbers and its position without the
# rules, and then a checksum. The positions are not checked again, so the checksum guards them.
#
# Stored pickles must keep opening. A change to the fields of a position therefore needs a new
# PACKING, with code to read the old one. tests/test_stored_formats.py has a batch of each game.

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from kozyr.base.rng cimport absorb
from kozyr.base.seats cimport MAX_SEATS
from kozyr.base.stock cimport Stock
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_rules_key
from kozyr.dispatch.game cimport Common
from kozyr.learning.batch cimport Block


cdef enum:
    PACKING = 1


cdef struct PackedSlot:
    uint64_t deals
    uint32_t loads
    uint32_t done
    int32_t gains[MAX_SEATS]


# The part of a position from its hands to the end of its stock, which has no padding.
cdef struct Fields:
    size_t start
    size_t size
    size_t stride  # Of a whole position.
    size_t packed  # Of a whole slot, in whole words.


cdef inline Fields fields_of(const AnyGame* blank) noexcept nogil:
    cdef Common shared = any_common(<AnyGame*>blank)
    cdef size_t size = <char*>shared.stock + sizeof(Stock) - <char*>shared.hands
    return Fields(
        <char*>shared.hands - <char*>&blank.of, size, shared.size,
        sizeof(PackedSlot) + (size + 7) // 8 * 8,
    )


cdef inline size_t packed_size(const AnyGame* blank, const Block* block) noexcept nogil:
    return block.size * fields_of(blank).packed + sizeof(uint64_t)


cdef inline ptrdiff_t packed_count(const AnyGame* blank, size_t size) noexcept nogil:
    return size // fields_of(blank).packed


cdef inline uint64_t checksum_of(
    const AnyGame* blank, const Block* block, const char* data
) noexcept nogil:
    """Fletcher's two sums over each slot's words, in a hash that starts from the settings."""
    cdef uint64_t digest = absorb(any_rules_key(blank), block.seat << 8 | block.auto_reset)
    cdef uint64_t word, total, weighted
    cdef ptrdiff_t words = fields_of(blank).packed // 8
    for _ in range(block.size):
        total = weighted = PACKING
        for _ in range(words):
            memcpy(&word, data, 8)
            total += word ^ word >> 29
            weighted, data = weighted + total, data + 8
        digest = absorb(absorb(digest, total), weighted)
    return digest


cdef inline void pack_slots(const AnyGame* blank, const Block* block, char* data) noexcept nogil:
    cdef Fields fields = fields_of(blank)
    cdef PackedSlot own
    cdef char* position
    cdef char* at = data
    cdef ptrdiff_t index
    for index in range(block.size):
        own.deals, own.loads = block.slots[index].deals, block.slots[index].loads
        own.done = block.slots[index].done
        memcpy(own.gains, block.slots[index].gains, sizeof(own.gains))
        memcpy(at, &own, sizeof(own))
        memset(at + fields.packed - 8, 0, 8)
        position = <char*>block.games + index * fields.stride
        memcpy(at + sizeof(own), position + fields.start, fields.size)
        at += fields.packed
    cdef uint64_t checksum = checksum_of(blank, block, data)
    memcpy(at, &checksum, 8)


cdef inline bint unpack_slots(
    const AnyGame* blank, Block* block, const char* data, size_t size
) noexcept nogil:
    cdef Fields fields = fields_of(blank)
    cdef PackedSlot own
    cdef char* position
    cdef ptrdiff_t index
    if size != packed_size(blank, block):
        return False
    cdef uint64_t checksum = checksum_of(blank, block, data)
    if memcmp(&checksum, data + size - 8, 8):
        return False
    for index in range(block.size):
        memcpy(&own, data, sizeof(own))
        block.slots[index].deals, block.slots[index].loads = own.deals, own.loads
        block.slots[index].done = own.done
        memcpy(block.slots[index].gains, own.gains, sizeof(own.gains))
        position = <char*>block.games + index * fields.stride
        memcpy(position, &blank.of, fields.stride)
        memcpy(position + fields.start, data + sizeof(own), fields.size)
        data += fields.packed
    return True
