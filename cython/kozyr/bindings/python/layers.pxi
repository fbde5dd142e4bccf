# The networks' hidden layers, for x86's vectors.

from cpython.pycapsule cimport PyCapsule_New

from kozyr.search.expert.network_avx2 cimport avx2_layers

HIDDEN_LAYERS = PyCapsule_New(<void*>avx2_layers, "kozyr.hidden_layers", NULL)
