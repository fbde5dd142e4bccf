# Which build of the kernels is called, and which lanes.

from cpython.pycapsule cimport PyCapsule_GetPointer

from kozyr.base cimport kernels
from kozyr.base.noinline cimport Function
from kozyr.search.playout.playouts cimport PlayInLanes

cdef PlayInLanes lanes = NULL


def use_kernels(capsule):
    """Only the import calls this, and the tests that compare the builds."""
    kernels.kernel_table = <Function*>PyCapsule_GetPointer(capsule, "kozyr.kernels")


def use_lanes(capsule):
    """Offer random games to a vector kernel. Only the import calls this, and tests with None."""
    global lanes
    lanes = NULL
    if capsule is not None:
        lanes = <PlayInLanes>PyCapsule_GetPointer(capsule, "kozyr.play_in_lanes")
