# Writing a network's inputs. Each is 0 or 1 and few are set, so they are written as a list of
# those that are. An input's number is the count of all before it, which declares the layout.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.bits cimport lowest, without_lowest


cdef enum:
    MAX_SET_INPUTS = 160


cdef struct Inputs:
    uint16_t* end  # Of the list.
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
    one_if(inputs, number > 0, number - 1, most)


cdef inline void each_of(Inputs* inputs, uint64_t members, int size) noexcept nogil:
    while members:
        set_input(inputs, lowest(members), True)
        members = without_lowest(members)
    inputs.total += size
