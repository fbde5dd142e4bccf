"""One seat against kozyr's bots, as Gymnasium environments.

Importing this registers each game, under an id such as `kozyr/Durak-v0`.
"""

from kozyr.adapters._extras import needs_extra

with needs_extra("gymnasium", "numpy", "gymnasium"):
    from gymnasium import register

    from kozyr.adapters._environments import names_by_id
    from kozyr.adapters._single_env import KozyrEnv
    from kozyr.adapters._vector_env import KozyrVectorEnv

__all__ = ["KozyrEnv", "KozyrVectorEnv"]

# Pickles then name this module, so that the private ones stay free to move.
KozyrEnv.__module__ = KozyrVectorEnv.__module__ = __name__

for _id, _name in names_by_id().items():
    register(
        _id,
        entry_point=f"{__name__}:KozyrEnv",
        vector_entry_point=f"{__name__}:KozyrVectorEnv",
        kwargs={"rules": _name},
    )
