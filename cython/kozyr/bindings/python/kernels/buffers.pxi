# Borrowing the caller's arrays. Raw buffers are smaller and quicker than typed memoryviews.

cimport cython
from cpython.buffer cimport (
    PyBUF_RECORDS_RO, PyBuffer_IsContiguous, PyBuffer_Release, PyObject_CheckBuffer,
    PyObject_GetBuffer,
)
from libc.stdint cimport int64_t

from kozyr.base.ai.arrays cimport Array, read_integer

import sys

# The struct codes that each kind of array may have, its description, and its items' sizes.
cdef tuple INTEGERS = ("bhilqnBHILQN", "integers", (1, 2, 4, 8))
cdef tuple SIGNED = ("bhilqn", "signed integers", (1, 2, 4, 8))
cdef tuple FLAGS = ("?bB", "bool, int8 or uint8", (1,))
cdef tuple REALS = ("fd", "float32 or float64", (4, 8))
cdef tuple FEATURES = ("fB", "float32 or uint8", (1, 4))
cdef tuple MASKS = ("LQN", "uint64", (8,))
cdef tuple INDEXES = ("ilqnILQN", "integers of 32 or 64 bits", (4, 8))
cdef str NATIVE_ORDERS = "@=" + ("<" if sys.byteorder == "little" else ">!")


@cython.final
@cython.internal
@cython.auto_pickle(False)
cdef class Buffer:
    """An array, checked and held in place for as long as this object lives."""

    cdef Py_buffer view
    cdef Array array
    cdef str name

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


cdef object with_buffer(given, bint writable):
    """An array that lacks the buffer protocol, as NumPy sees it."""
    if PyObject_CheckBuffer(given):
        return given
    if hasattr(given, "detach") and hasattr(given, "numpy"):  # PyTorch's, whose memory is shared.
        return given.detach().numpy(force=not writable)
    # Any other may hand out a copy, which is good only for reading.
    return given.__array__() if hasattr(given, "__array__") and not writable else given


cdef Buffer borrow(given, str name, tuple kind, tuple shape, bint writable):
    """It must have the shape, or be flat and as long."""
    cdef Buffer buffer = Buffer.__new__(Buffer)
    if given is None:
        return buffer
    given = with_buffer(given, writable)
    if not PyObject_CheckBuffer(given):
        raise TypeError(f"{name} must be an array, such as NumPy's, not {type(given).__name__}")
    PyObject_GetBuffer(given, &buffer.view, PyBUF_RECORDS_RO)
    cdef str code = "B" if buffer.view.format == NULL else buffer.view.format.decode("latin-1")
    cdef Py_ssize_t items = shape[0] * (shape[1] if len(shape) > 1 else 1)
    letter = code.lstrip(NATIVE_ORDERS)
    if len(letter) != 1 or letter not in kind[0]:
        raise TypeError(f"{name} must hold {kind[1]} in native byte order, not the format {code!r}")
    # ctypes gives a union of any size the format "B".
    if buffer.view.itemsize not in kind[2] or (letter == "B" and buffer.view.itemsize != 1):
        raise TypeError(f"{name} must hold {kind[1]}, not items of {buffer.view.itemsize} bytes")
    found = tuple([buffer.view.shape[axis] for axis in range(buffer.view.ndim)])
    if found != shape and found != (items,):
        raise KozyrError(f"{name} must have the shape {shape}, not {found}")
    if not PyBuffer_IsContiguous(&buffer.view, b"C"):
        raise KozyrError(f"{name} must be contiguous in C order, without strides")
    if items and <size_t>buffer.view.buf & (buffer.view.itemsize - 1):
        raise KozyrError(f"{name} must be aligned in memory")
    if writable and buffer.view.readonly:
        raise KozyrError(f"{name} is read-only")
    buffer.array = Array(buffer.view.buf, buffer.view.itemsize, letter.islower())
    buffer.name = name
    return buffer


cdef int check_apart(tuple buffers) except -1:
    cdef Buffer first, second
    for first in buffers:
        for second in buffers:
            if first is not second and first.view.len and (
                <size_t>first.view.buf - <size_t>second.view.buf < <size_t>second.view.len
            ):
                raise KozyrError(f"{first.name} and {second.name} must not share memory")
    return 0


cdef int check_indexes(Buffer buffer, Py_ssize_t size, int64_t least, int64_t end) except -1:
    cdef Py_ssize_t index
    cdef int64_t number
    for index in range(size * (buffer.array.data != NULL)):
        number = read_integer(&buffer.array, index)
        if not least <= number < end:
            raise KozyrError(
                f"{buffer.name}[{index}] must be from {least} to {end - 1}, not {number}"
            )
    return 0


cdef inline Array array_of(Buffer buffer) noexcept:
    return buffer.array
