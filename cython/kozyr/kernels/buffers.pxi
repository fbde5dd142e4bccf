# Borrowing the caller's arrays. Raw buffers are smaller and quicker than typed memoryviews.

cimport cython
from cpython.buffer cimport (
    PyBUF_RECORDS_RO, PyBuffer_IsContiguous, PyBuffer_Release, PyObject_CheckBuffer,
    PyObject_GetBuffer,
)

from kozyr.search.batch cimport Column

import sys

from kozyr._errors import KozyrError

# The struct codes that each kind of array may have, its description, and its items' sizes.
cdef tuple INTEGERS = ("bhilqnBHILQN", "integers", (1, 2, 4, 8))
cdef tuple SIGNED = ("bhilqn", "signed integers", (1, 2, 4, 8))
cdef tuple FLAGS = ("?bB", "bool, int8 or uint8", (1,))
cdef tuple REALS = ("fd", "float32 or float64", (4, 8))
cdef tuple FLOATS = ("f", "float32", (4,))
cdef str NATIVE_ORDERS = "@=" + ("<" if sys.byteorder == "little" else ">!")


@cython.final
@cython.internal
@cython.auto_pickle(False)
cdef class Loan:
    """An array, checked and held in place for as long as this object lives."""

    cdef Py_buffer view
    cdef Column column
    cdef str name

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


cdef Loan borrow(array, str name, tuple kind, tuple shape, bint writable):
    """It must have the shape, or be flat and as long."""
    cdef Loan loan = Loan.__new__(Loan)
    if array is None:
        return loan
    if not PyObject_CheckBuffer(array):
        raise TypeError(f"{name} must be an array, such as NumPy's, not {type(array).__name__}")
    PyObject_GetBuffer(array, &loan.view, PyBUF_RECORDS_RO)
    cdef str code = "B" if loan.view.format == NULL else loan.view.format.decode("latin-1")
    cdef Py_ssize_t items = shape[0] * (shape[1] if len(shape) > 1 else 1)
    letter = code.lstrip(NATIVE_ORDERS)
    if len(letter) != 1 or letter not in kind[0]:
        raise TypeError(f"{name} must hold {kind[1]} in native byte order, not the format {code!r}")
    if loan.view.itemsize not in kind[2]:  # ctypes gives a union of any size the format "B".
        raise TypeError(f"{name} must hold {kind[1]}, not items of {loan.view.itemsize} bytes")
    found = tuple([loan.view.shape[axis] for axis in range(loan.view.ndim)])
    if found != shape and found != (items,):
        raise KozyrError(f"{name} must have the shape {shape}, not {found}")
    if not PyBuffer_IsContiguous(&loan.view, b"C"):
        raise KozyrError(f"{name} must be contiguous in C order, without strides")
    if <size_t>loan.view.buf & (loan.view.itemsize - 1):
        raise KozyrError(f"{name} must be aligned in memory")
    if writable and loan.view.readonly:
        raise KozyrError(f"{name} is read-only")
    loan.column = Column(loan.view.buf, loan.view.itemsize, letter.islower())
    loan.name = name
    return loan


cdef int check_apart(tuple loans) except -1:
    cdef Loan first, second
    for first in loans:
        for second in loans:
            if first is not second and first.view.len and (
                <size_t>first.view.buf - <size_t>second.view.buf < <size_t>second.view.len
            ):
                raise KozyrError(f"{first.name} and {second.name} must not share memory")
    return 0
