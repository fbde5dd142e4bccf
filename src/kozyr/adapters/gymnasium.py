"""One seat against kozyr's bots, as Gymnasium environments.

Importing this registers each game, under an id such as `kozyr/Durak-v0`.
"""

from kozyr._engine.registry import games
from kozyr.adapters._extras import needs_extra

with needs_extra("gymnasium", "numpy", "gymnasium"):
    from gymnasium import register

    from kozyr.adapters._single_env import KozyrEnv
    from kozyr.adapters._vector_env import KozyrVectorEnv

__all__ = ["KozyrEnv", "KozyrVectorEnv"]

# Pickles then name this module, so that the private ones stay free to move.
KozyrEnv.__module__ = KozyrVectorEnv.__module__ = __name__

for _name, _kind in games().items():
    register(
        f"kozyr/{_kind._game_type.__name__}-v0",
        entry_point=f"{__name__}:KozyrEnv",
        vector_entry_point=f"{__name__}:KozyrVectorEnv",
        kwargs={"rules": _name},
    )
