# The rules, for other packages to cimport. These names are supported; those in the files that
# they come from are not.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

cimport kozyr.dispatch.tagged as tagged
from kozyr.base.bits cimport bit, count, lowest
from kozyr.base.cards cimport Cards, of_rank, of_suit, rank_of, suit_of
from kozyr.base.rng cimport Rng, rng_below, rng_seeded
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.base.verdicts cimport LEGAL
from kozyr.dispatch.any_game cimport DOST_KAZIGI, DURAK, PISTI, AnyGame
from kozyr.dispatch.game cimport is_over, side, side_gains, sides
from kozyr.dispatch.knowledge cimport redeal, unseen_by
from kozyr.dispatch.rules cimport (
    MAX_MOVES, Position, awaited, legal_moves, move_count, play, play_random, position_key, refusal,
    side_score,
)
from kozyr.games.dost_kazigi.rules cimport DostKazigi
from kozyr.games.durak.rules cimport Durak
from kozyr.games.pisti.rules cimport Pisti

# As in kozyr.h, which is left out so that no include path is needed. `unpack` reads a position.
ctypedef int (*kozyr_sampler)(
    void* state, const void* view, uint64_t random, uint8_t* cards, const uint8_t* places, int count
) noexcept nogil
ctypedef int (*kozyr_policy)(
    void* state, const void* game, uint64_t random, const uint16_t* moves, int count
) noexcept nogil
ctypedef int (*kozyr_evaluator)(
    void* state, int count, const float* observations, const uint8_t* masks, const uint64_t* hands,
    float* priors, float* values,
) noexcept nogil


cdef inline object import_kozyr():
    """Call this as your module is imported. It refuses a kozyr whose structs are not the ones
    that you compiled against."""
    kozyr = __import__("kozyr")
    info = kozyr.build_info()
    if info["layout"] != tagged.LAYOUT_VERSION or info["position_bytes"] != sizeof(AnyGame):
        raise ImportError(
            f"this module was built for kozyr's layout {<int>tagged.LAYOUT_VERSION}, of "
            f"{sizeof(AnyGame)} bytes, but kozyr {info['version']} has layout {info['layout']}, "
            f"of {info['position_bytes']}: rebuild it against the installed kozyr"
        )
    return kozyr


cdef inline Cards unpack(const void* given, AnyGame* position) noexcept nogil:
    """As `load`, from the `kozyr_position` that a sampler or a policy is given."""
    cdef tagged.Tagged copy
    memcpy(&copy, given, sizeof(copy))
    memcpy(position, &copy.game, sizeof(AnyGame))
    return copy.unseen


cdef inline Cards load(object state, AnyGame* position) except? 0:
    """Copy a Python game or view, and return the cards that are only stand-ins in a view."""
    cdef bytes image = import_kozyr().c_position(state)
    return unpack(<const char*>image, position)
