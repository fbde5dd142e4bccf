"""What C and Cython code needs from Python."""

import os

from kozyr import _native
from kozyr._base.arguments import expect
from kozyr._base.value import public
from kozyr._model.game import Game
from kozyr._model.view import View

C_API: object = _native.api_capsule(_native.PLAY_GAMES)


@public
def get_include() -> str:
    """The folder that holds `kozyr.h`."""
    return os.path.join(os.path.dirname(os.path.dirname(__file__)), "include")


@public
def c_position(state: Game | View) -> bytes:
    """`state`, a game or a view, as the bytes of a `kozyr_position` for this process only."""
    expect(state, (Game, View), "state", "a game or a view")
    return _native.position_bytes(state)
