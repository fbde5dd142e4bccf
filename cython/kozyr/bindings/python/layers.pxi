# The networks' hidden layers, for x86's wider vectors.

from cpython.pycapsule cimport PyCapsule_New

from kozyr.search.expert.network cimport vector_layers

HIDDEN_LAYERS = PyCapsule_New(<void*>vector_layers, "kozyr.hidden_layers", NULL)
