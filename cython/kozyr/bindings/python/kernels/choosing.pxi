# Which build of the kernels is called.

from cpython.pycapsule cimport PyCapsule_GetPointer

from kozyr.base cimport kernels
from kozyr.base.noinline cimport Function


def use_kernels(capsule):
    """Only the import calls this, and the tests that compare the builds."""
    kernels.kernel_table = <Function*>PyCapsule_GetPointer(capsule, "kozyr.kernels")
