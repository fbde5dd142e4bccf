# The rules, for other packages to cimport. These names are supported; those under kozyr.core
# are not.

from libc.string cimport memcpy

cimport kozyr.core.held as held
from kozyr.core.any_game cimport DOST_KAZIGI, DURAK, PISTI, AnyGame
from kozyr.core.bits cimport bit, count, lowest
from kozyr.core.cards cimport Cards, of_rank, of_suit, rank_of, suit_of
from kozyr.core.dost_kazigi cimport DostKazigi
from kozyr.core.durak cimport Durak
from kozyr.core.game cimport (
    MAX_MOVES, Position, awaited, is_over, legal_moves, move_count, play, play_random,
    position_key, refusal, side, side_gains, side_score, sides,
)
from kozyr.core.knowledge cimport redeal, unseen_by
from kozyr.core.pisti cimport Pisti
from kozyr.core.rng cimport Rng, rng_below, rng_seeded
from kozyr.core.seats cimport MAX_SEATS, NOBODY
from kozyr.core.verdicts cimport LEGAL


cdef inline object import_kozyr():
    """Call this as your module is imported. It refuses a kozyr whose structs are not the ones
    that you compiled against."""
    kozyr = __import__("kozyr")
    info = kozyr.build_info()
    if info["layout"] != held.LAYOUT_VERSION or info["position_bytes"] != sizeof(AnyGame):
        raise ImportError(
            f"this module was built for kozyr's layout {<int>held.LAYOUT_VERSION}, of "
            f"{sizeof(AnyGame)} bytes, but kozyr {info['version']} has layout {info['layout']}, "
            f"of {info['position_bytes']}: rebuild it against the installed kozyr"
        )
    return kozyr


cdef inline Cards load(object state, AnyGame* position) except? 0:
    """Copy a Python game or view, and return the cards that are only stand-ins in a view."""
    cdef held.Held copy
    cdef bytes image = import_kozyr().c_position(state)
    memcpy(&copy, <const char*>image, sizeof(copy))
    memcpy(position, &copy.game, sizeof(AnyGame))
    return copy.unseen
