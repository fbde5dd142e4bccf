# A network's file, ready to run.

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint8_t

from kozyr.search.expert.network cimport HiddenLayers, Network, portable_layers, read_network

from kozyr._base.errors import KozyrError

cdef str DAMAGED_NETWORK = "a file of the expert's weights is damaged: install kozyr again"


cdef class NetworkCore:
    """`layers` is a capsule with quicker ones than every CPU of this kind runs, or "portable"."""

    cdef Network network
    cdef bytes data

    def __cinit__(self, bytes data not None, layers=None):
        self.data = data
        if not read_network(&self.network, <const uint8_t*><const char*>data, len(data)):
            raise KozyrError(DAMAGED_NETWORK)
        if layers == "portable":
            self.network.hidden_layers = portable_layers
        elif layers is not None:
            self.network.hidden_layers = <HiddenLayers>PyCapsule_GetPointer(
                layers, "kozyr.hidden_layers"
            )
