# A value network in whole numbers, so that every CPU gives the same answer. It has two hidden
# layers, of which the first is one or more blocks of units. Its outputs are the expected return
# and the chance of coming first.
#
# Its file starts with "kozyrnet", the Adler-32 checksum of the rest, the game's number, the
# number of blocks, and zeros. Then come, little-endian: the second layer's int16 weights, by pair
# of inputs, by unit and within the pair; its int32 biases; each output's int32 weights and bias;
# and for each block, an int8 row for each input.

from libc.math cimport sqrtf
from libc.stdint cimport int16_t, int32_t, int64_t, int8_t, uint16_t, uint32_t, uint8_t
from libc.string cimport memcmp, memcpy, memset

from kozyr.base.ai.inputs cimport NetworkInput, Packed
from kozyr.base.bits cimport bit
from kozyr.simd.listing cimport list_bits, list_digits
from kozyr.simd.shorts cimport (
    SHORTS, Shorts, add_shorts, add_sums, dot, most_shorts, pairs_of, widened,
)


cdef enum:
    FIRST_UNITS = 128  # In a block.
    MAX_BLOCKS = 4
    SECOND_UNITS = 32
    OUTPUTS = 2
    # With these bounds on the weights, and MAX_SET_INPUTS, no sum can overflow.
    MAX_SECOND_WEIGHT = 800  # Divided by the number of blocks.
    MAX_LAST_WEIGHT = 1 << 26
    BIAS_UNIT = 1 << 18  # What an output's bias is multiplied by.
    OUTPUT_BITS = 36  # After the point.
    HEADER_BYTES = 56  # So many that a file that starts on a cache line has its rows on them.
    UPPER_BYTES = 4 * SECOND_UNITS + 4 * OUTPUTS * (SECOND_UNITS + 1)
    MAX_NETWORK_BYTES = 1 << 22


cdef enum NetworkFault:
    SOUND_NETWORK
    NOT_A_NETWORK
    DAMAGED_NETWORK


ctypedef void (*Forward)(const Network* network, NetworkInput* given, float* outputs) noexcept nogil


cdef struct Network:
    Forward forward
    const int8_t* rows  # In the file's own bytes, which must stay.
    int game, blocks, input_count
    int skip  # So many of `second` are unused, so that the rest start on a cache line.
    int16_t second[MAX_BLOCKS * FIRST_UNITS * SECOND_UNITS + 32]
    int32_t biases[SECOND_UNITS]
    int32_t last[OUTPUTS][SECOND_UNITS + 1]


cdef inline void unpack(NetworkInput* given) noexcept nogil:
    """Complete the list of the inputs that are set."""
    cdef uint16_t* end = &given.inputs[given.size]
    cdef Packed packed
    for packed in given.digits[:given.digits_count]:
        end = list_digits(end, packed.word, packed.first, packed.size)
    for packed in given.sets[:given.set_count]:
        end = list_bits(end, packed.word, packed.first, packed.size)
    given.size, given.set_count, given.digits_count = <int>(end - &given.inputs[0]), 0, 0


cdef inline void portable_layers(
    const int8_t* rows, const int16_t* second, const uint16_t* inputs, int size, int32_t* sums
) noexcept nogil:
    """A block's part of the second layer's sums."""
    cdef int16_t first[FIRST_UNITS]
    cdef int32_t totals[SECOND_UNITS]
    cdef const int8_t* row
    cdef int16_t even, odd
    cdef int index, unit
    memset(first, 0, sizeof(first))
    memset(totals, 0, sizeof(totals))
    for index in range(size):
        row = rows + inputs[index] * FIRST_UNITS
        for unit in range(FIRST_UNITS):
            first[unit] += row[unit]
    for index in range(FIRST_UNITS // 2):
        even, odd = max(first[2 * index], 0), max(first[2 * index + 1], 0)
        if even | odd:
            for unit in range(SECOND_UNITS):
                totals[unit] += even * second[2 * unit] + odd * second[2 * unit + 1]
        second += 2 * SECOND_UNITS
    memcpy(sums, totals, sizeof(totals))


cdef inline void vector_layers(
    const int8_t* rows, const int16_t* second, const uint16_t* inputs, int size, int32_t* sums
) noexcept nogil:
    """The same numbers. Wide vectors take several pairs in turn, so eight sums are under way."""
    cdef Shorts totals[8]
    cdef Shorts weights
    cdef int32_t pairs[FIRST_UNITS >> 1]
    cdef int width = max(SHORTS, 8), parts = 2 * SECOND_UNITS // width
    cdef int first, index, part, at_once = min(FIRST_UNITS // width, 8)
    for first in range(FIRST_UNITS // (at_once * width)):
        for part in range(at_once):
            totals[part] = pairs_of(0)
        for index in range(size):
            for part in range(at_once):
                totals[part] = add_shorts(totals[part], widened(
                    rows + inputs[index] * FIRST_UNITS + (first * at_once + part) * width
                ))
        for part in range(at_once):
            weights = most_shorts(totals[part], pairs_of(0))
            memcpy(<int16_t*>pairs + (first * at_once + part) * width, &weights, sizeof(Shorts))
    for part in range(8):
        totals[part] = pairs_of(0)
    for index in range(FIRST_UNITS * parts // 16):
        if parts == 8 and not pairs[index]:  # With narrow ones, the test costs less than it saves.
            continue
        for part in range(8):
            memcpy(&weights, second + (8 * index + part) * width, sizeof(Shorts))
            totals[part] = dot(
                totals[part], pairs_of(pairs[index * (8 // parts) + part // parts]), weights
            )
    for part in range(parts, 8):
        totals[part % parts] = add_sums(totals[part % parts], totals[part])
    for part in range(parts):
        memcpy(sums + part * (width // 2), &totals[part], sizeof(Shorts))


cdef inline float squashed(float number) noexcept nogil:
    """Into -1 to 1, by operations that round alike everywhere."""
    return number / sqrtf(1 + number * number)


cdef inline void forward(
    const Network* network, NetworkInput* given, float* outputs, bint in_vectors
) noexcept nogil:
    cdef int32_t sums[SECOND_UNITS]
    cdef int32_t part[SECOND_UNITS]
    cdef const int8_t* rows = network.rows
    cdef const int16_t* second = &network.second[network.skip]
    cdef int64_t total
    cdef int index, unit
    unpack(given)
    memcpy(sums, network.biases, sizeof(sums))
    for _ in range(network.blocks):
        if in_vectors:
            vector_layers(rows, second, given.inputs, given.size, part)
        else:
            portable_layers(rows, second, given.inputs, given.size, part)
        rows += network.input_count * FIRST_UNITS
        second += FIRST_UNITS * SECOND_UNITS
        for unit in range(SECOND_UNITS):
            sums[unit] += part[unit]
    for unit in range(SECOND_UNITS):
        sums[unit] = max(sums[unit], 0)
    for index in range(OUTPUTS):
        total = <int64_t>network.last[index][SECOND_UNITS] * BIAS_UNIT
        for unit in range(SECOND_UNITS):
            total += <int64_t>sums[unit] * network.last[index][unit]
        outputs[index] = squashed(<float>total / <float>bit(OUTPUT_BITS))


cdef inline void portable_forward(
    const Network* network, NetworkInput* given, float* outputs
) noexcept nogil:
    forward(network, given, outputs, False)


cdef inline void vector_forward(
    const Network* network, NetworkInput* given, float* outputs
) noexcept nogil:
    forward(network, given, outputs, True)


cdef inline int32_t read_weight(const uint8_t** data, int size, int32_t most) noexcept nogil:
    cdef int64_t weight = <int8_t>data[0][size - 1]
    cdef int index
    for index in range(size - 2, -1, -1):
        weight = weight * 256 + data[0][index]
    data[0] += size
    return max(min(weight, most), -most)


cdef inline uint32_t adler32(const uint8_t* data, size_t size) noexcept nogil:
    cdef uint32_t low = 1, high = 0
    cdef size_t index
    for index in range(size):
        low += data[index]
        high += low
        if index & 4095 == 4095 or index == size - 1:
            low, high = low % 65521u, high % 65521u
    return high << 16 | low


cdef inline NetworkFault network_fault(const uint8_t* data, size_t size) noexcept nogil:
    if not HEADER_BYTES <= size <= MAX_NETWORK_BYTES or memcmp(data, b"kozyrnet", 8):
        return NOT_A_NETWORK
    cdef uint32_t checksum = data[8] | data[9] << 8 | data[10] << 16 | <uint32_t>data[11] << 24
    cdef int blocks = data[13], rest = <int>size - HEADER_BYTES - UPPER_BYTES
    if checksum != adler32(data + 12, size - 12) or not 1 <= blocks <= MAX_BLOCKS:
        return DAMAGED_NETWORK
    if rest % (blocks * FIRST_UNITS) or rest <= 2 * SECOND_UNITS * blocks * FIRST_UNITS:
        return DAMAGED_NETWORK
    return SOUND_NETWORK


cdef inline void read_network(Network* network, const uint8_t* data, size_t size) noexcept nogil:
    """The file has no fault."""
    cdef const uint8_t* end = data + size
    cdef int index, unit, blocks = data[13], most = MAX_SECOND_WEIGHT // blocks
    network.game, network.blocks, data = data[12], blocks, data + HEADER_BYTES
    network.skip = (-<size_t>&network.second[0] & 63) >> 1
    for index in range(blocks * FIRST_UNITS * SECOND_UNITS):
        network.second[network.skip + index] = read_weight(&data, 2, most)
    for unit in range(SECOND_UNITS):
        network.biases[unit] = read_weight(&data, 4, MAX_LAST_WEIGHT)
    for index in range(OUTPUTS):
        for unit in range(SECOND_UNITS + 1):
            network.last[index][unit] = read_weight(&data, 4, MAX_LAST_WEIGHT)
    network.rows, network.input_count = <const int8_t*>data, (end - data) // (blocks * FIRST_UNITS)
    network.forward = vector_forward if SHORTS else portable_forward
