"""One seat against kozyr's bots, as Gymnasium environments.

Importing this registers `kozyr/Pisti-v0`, `kozyr/Durak-v0` and `kozyr/DostKazigi-v0`.
"""

from kozyr.adapters._extras import needs_extra

with needs_extra("gymnasium", "numpy", "gymnasium"):
    from gymnasium import register

    from kozyr.adapters._single_env import KozyrEnv
    from kozyr.adapters._vector_env import KozyrVectorEnv

__all__ = ["KozyrEnv", "KozyrVectorEnv"]

# Pickles then name this module, so that the private ones stay free to move.
KozyrEnv.__module__ = KozyrVectorEnv.__module__ = __name__

for _title, _rules in {"Pisti": "pisti", "Durak": "durak", "DostKazigi": "dost-kazigi"}.items():
    register(
        f"kozyr/{_title}-v0",
        entry_point=f"{__name__}:KozyrEnv",
        vector_entry_point=f"{__name__}:KozyrVectorEnv",
        kwargs={"rules": _rules},
    )
