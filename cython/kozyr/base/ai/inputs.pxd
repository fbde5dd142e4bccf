# Writing a network's inputs. Each is 0 or 1 and few are set, so they are written as a list of
# those that are. An input's number is the count of all before it, which declares the layout.

from libc.stdint cimport uint16_t, uint64_t


cdef enum:
    # Durak for six with 52 cards comes nearest to both: it may set 151, and packs 5 of one kind.
    MAX_SET_INPUTS = 152
    MAX_PACKED = 5


# Inputs that are still the bits of a word, since some CPUs can list those a vector at a time.
cdef struct Packed:
    uint64_t word
    int first
    int size


cdef struct NetworkInput:
    float centre
    float reach
    int total
    int size
    int set_count, digits_count
    Packed sets[MAX_PACKED]
    Packed digits[MAX_PACKED]
    uint16_t inputs[MAX_SET_INPUTS + 16]  # With room to write a whole vector at the end.


cdef struct Inputs:
    uint16_t* end  # Of the list.
    Packed* sets
    Packed* digits
    int total
    # The network says where, within `reach` of `centre`, the seat's expected return lies.
    float centre
    float reach


cdef inline void set_input(Inputs* inputs, int index, bint wanted) noexcept nogil:
    """One of the group that is being written. The caller adds the group's size to the total."""
    inputs.end[0] = inputs.total + index
    inputs.end += wanted


cdef inline void one_of(Inputs* inputs, int number, int size) noexcept nogil:
    """Numbers beyond the group's ends count as those."""
    set_input(inputs, max(min(number, size - 1), 0), True)
    inputs.total += size


cdef inline void one_if(Inputs* inputs, bint wanted, int number, int size) noexcept nogil:
    set_input(inputs, max(min(number, size - 1), 0), wanted)
    inputs.total += size


cdef inline void up_to(Inputs* inputs, int number, int most) noexcept nogil:
    """A count, of which 0 sets nothing."""
    set_input(inputs, min(number, most) - 1, number > 0)
    inputs.total += most


cdef inline void each_of(Inputs* inputs, uint64_t members, int size) noexcept nogil:
    inputs.sets[0] = Packed(members, inputs.total, size)
    inputs.sets += 1
    inputs.total += size


cdef inline void set_digits(Inputs* inputs, int index, uint64_t digits, int size) noexcept nogil:
    """Each of so many nibbles is a count, as for `up_to` 7. The caller adds to the total."""
    inputs.digits[0] = Packed(digits, inputs.total + index, size)
    inputs.digits += 1
