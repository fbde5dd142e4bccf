"""The state in which a game or a match is copied and pickled."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def checked_state(instance: object, state: object) -> tuple[str, object]:
    """The record, and the attributes for `restore_attributes`."""
    kind = type(instance)
    slots: dict[str, object] = {}
    match state:
        case (str(record), None | dict() as attributes):
            pass
        case (str(record), (None | dict() as attributes, dict(slots))):
            pass
        case _:
            raise TypeError(f"a pickled {kind.__name__} must be its record and its attributes")
    if (attributes and not hasattr(instance, "__dict__")) or not all(
        type(getattr(kind, name, None)).__name__ == "member_descriptor" for name in slots
    ):
        raise TypeError(f"a {kind.__name__} cannot hold the pickled attributes")
    return record, (attributes, slots)


def restore_attributes(instance: object, state: Any) -> None:
    """Set a subclass's own attributes and slots, as `__getstate__` gave them."""
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    if attributes:
        vars(instance).update(attributes)
    for name, value in slots.items():
        object.__setattr__(instance, name, value)
