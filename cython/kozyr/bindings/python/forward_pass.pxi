# The networks' forward pass, for x86's wider vectors.

from cpython.pycapsule cimport PyCapsule_New

from kozyr.search.expert.network cimport vector_forward

FORWARD_PASS = PyCapsule_New(<void*>vector_forward, "kozyr.forward_pass", NULL)
