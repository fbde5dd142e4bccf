# The C API inside Python: its table of functions, and positions to give them.

from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New

from kozyr.base.header cimport kozyr_position
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.c.positions cimport hold, tagged
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.tagged cimport (
    APPOINTED, DEALT_BY_THE_RULES, HOLDS_GAME, HOLDS_VIEW, LAYOUT_VERSION,
)
from kozyr.search.playout.playouts cimport PlayGames

POSITION_BYTES = sizeof(AnyGame)
LAYOUT = LAYOUT_VERSION

# That of the kernels, so that C callers get the build for this CPU too.
cdef PlayGames play_games

include "../../c/functions.pxi"


cdef extern from *:
    """
    static const kozyr_api kozyr_table = {
        kozyr_version, kozyr_default_rules, kozyr_deal, kozyr_deal_deck, kozyr_turn,
        kozyr_legal_moves, kozyr_play, kozyr_scores, kozyr_returns, kozyr_key, kozyr_read,
        kozyr_describe, kozyr_view, kozyr_sample, kozyr_playouts, kozyr_fresh_playouts,
        kozyr_pile,
    };
    """
    const char FUNCTION_TABLE "kozyr_table"


def api_capsule(kernel):
    global play_games
    play_games = <PlayGames>PyCapsule_GetPointer(kernel, "kozyr.play_games")
    return PyCapsule_New(<void*>&FUNCTION_TABLE, "kozyr.C_API", NULL)


def position_bytes(State state not None):
    cdef AnyGame game
    cdef kozyr_position position
    unseen = state.snapshot(&game)
    if isinstance(state, ViewCore):
        hold(&position, &game, HOLDS_VIEW, (<ViewCore>state).viewer, unseen)
    else:
        hold(&position, &game, HOLDS_GAME, NOBODY, 0)
        if (<GameCore>state).dealt:
            tagged(&position).dealt = (
                APPOINTED if (<GameCore>state).appointed else DEALT_BY_THE_RULES
            )
    return position.bytes[:sizeof(position)]
