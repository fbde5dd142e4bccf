"""What the methods of games, views and matches hand their work to, loaded on first use.

These modules are built on those classes, so this is the one place where imports run upwards.
It lets `game.events()`, `str(match)` and pickling be methods, and keeps `import kozyr` quick.
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kozyr._drawing.svg import draw_svg as draw_svg
    from kozyr._drawing.text import draw_score_sheet as draw_score_sheet
    from kozyr._drawing.text import draw_text as draw_text
    from kozyr._events import events as events
    from kozyr._events import information_key as information_key
    from kozyr._records import dumps as dumps
    from kozyr._records import loads as loads

_HOMES = {
    "draw_svg": "kozyr._drawing.svg",
    "draw_score_sheet": "kozyr._drawing.text",
    "draw_text": "kozyr._drawing.text",
    "events": "kozyr._events",
    "information_key": "kozyr._events",
    "dumps": "kozyr._records",
    "loads": "kozyr._records",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(_HOMES[name]), name)
        return globals()[name]
