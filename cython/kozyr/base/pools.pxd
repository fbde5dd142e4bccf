# Face-down cards that a seat cannot tell apart are a pool. A game may number more of its own.

cdef enum:
    CENTRE_POOL  # Dealt to the centre.
    SECRET_POOL  # Just played by a secret move.
    FIRST_OWN_POOL
    MAX_POOLS = 10
