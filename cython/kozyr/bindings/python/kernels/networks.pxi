# A network's file, ready to run.

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from kozyr.search.expert.network cimport (
    DAMAGED_NETWORK, NOT_A_NETWORK, Forward, Network, network_fault, portable_forward,
    read_network,
)

from kozyr._base.errors import KozyrError


cdef class NetworkCore:
    """`forward` is a capsule with a pass in wider vectors than the baseline, or "portable"."""

    cdef Network network
    cdef bytearray data

    def __cinit__(self, bytes data not None, forward=None):
        fault = network_fault(<const uint8_t*><const char*>data, len(data))
        if fault == NOT_A_NETWORK:
            raise KozyrError("it is not a network's file, as kozyr's trainer writes them")
        if fault == DAMAGED_NETWORK:
            raise KozyrError("it is damaged or cut short")
        self.data = bytearray(len(data) + 63)
        cdef uint8_t* aligned = <uint8_t*>(<size_t><char*>self.data + 63 & ~<size_t>63)
        memcpy(aligned, <const char*>data, len(data))
        read_network(&self.network, aligned, len(data))
        if forward == "portable":
            self.network.forward = portable_forward
        elif forward is not None:
            self.network.forward = <Forward>PyCapsule_GetPointer(
                forward, "kozyr.forward_pass"
            )
