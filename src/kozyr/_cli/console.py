"""The terminal: colour, consoles that lack some letters, prompts, and the line for a failure."""

import argparse
import codecs
import io
import os
import sys
import unicodedata
from contextlib import suppress

from kozyr._base.arguments import trimmed
from kozyr._base.cards import SUIT_LETTERS, SUIT_SYMBOLS
from kozyr._base.errors import KozyrError
from kozyr._language.captions import harmless
from kozyr._language.language import LANGUAGES, code_of, language_coded
from kozyr._language.phrases import phrase
from kozyr._render.ink import Ink

MAX_TYPED = 10_000


def _write_suits_as(suit_letters: str) -> None:
    plain = str.maketrans(SUIT_SYMBOLS + "ı—…", suit_letters + "i-~")

    def plain_letters(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        text = unicodedata.normalize("NFD", error.object[error.start : error.end].translate(plain))
        kept = (c for c in text if not unicodedata.combining(c))
        return "".join(c if c.isascii() or c in suit_letters else "?" for c in kept), error.end

    codecs.register_error("kozyr.plain", plain_letters)


def prepare() -> None:
    """From here on, what a stream cannot encode is written in plain letters: `10♦` as `10d`."""
    _write_suits_as(SUIT_LETTERS)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="kozyr.plain")
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):  # A caller of `main` has already read from it.
            sys.stdin.reconfigure(errors="replace")


def flush() -> None:
    try:
        print(end="", flush=True)
    except OSError:
        # Python flushes again at exit, and would report the same failure in its own words.
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        raise


def complain(message: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            print(f"kozyr: {harmless(message)}", file=sys.stderr)


def refusal(error: KozyrError, ink: Ink) -> str:
    """Why a typed line was refused."""
    return harmless(ink.plain().write(error._words))


def welcome(rules: object, seat: int, ink: Ink) -> str:
    return ink.at_table(None).say("console.welcome", rules=ink.strong(str(rules)), seat=seat)


def cause_of(error: OSError) -> object:
    """The commonest is in the player's language, and the rest in the system's words."""
    missing = isinstance(error, FileNotFoundError)
    return phrase("console.no_file") if missing else error.strerror or str(error)


def _piped_line(prompt: str) -> str:
    print(prompt, end="", flush=True)
    line = sys.stdin.readline(MAX_TYPED + 1)
    if not line:
        raise EOFError
    line = line.rstrip("\r\n")
    print(harmless(line))  # A terminal would have echoed it.
    return line


def _typed_line(prompt: str) -> str:
    if not sys.stdout.isatty():
        return input(prompt)
    print(prompt, end="", flush=True)  # On a terminal, `input` would send it to standard error.
    return input("")


def ask(question: str) -> str:
    prompt = f"{question}> "
    try:
        if sys.stdin is None:
            raise EOFError
        answer = _typed_line(prompt) if sys.stdin.isatty() else _piped_line(prompt)
    except EOFError:
        print()
        raise KozyrError(phrase("console.input_ended")) from None
    except KeyboardInterrupt:
        print()
        raise
    if len(answer) > MAX_TYPED:
        raise KozyrError(phrase("console.long_line", count=MAX_TYPED))
    return trimmed(answer)


def _language(text: str) -> str:
    from kozyr._notation.added_languages import add_language

    try:
        return add_language(text) if text.endswith(".toml") else code_of(text) or text
    except KozyrError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        type=_language,
        choices=LANGUAGES,
        default="en",
        help="the language of all that is printed, but for this help and JSON; or a .toml file",
    )


def _has_colour() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return False
    if os.name == "nt":  # Its old console prints colour codes as they are.
        return "WT_SESSION" in os.environ or "TERM" in os.environ
    return os.environ.get("TERM") != "dumb"


def ink_for(language: str = "en") -> Ink:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    try:
        "".join(language_coded(language).corners).encode(encoding)
    except UnicodeEncodeError:
        raise KozyrError(
            f"this console ({encoding}) cannot print the cards of --language {language}"
        ) from None
    # With a Latin suit, the Russian ace would print as `Тs`, which looks like the ten.
    _write_suits_as(language_coded(language).suit_letters)
    return Ink(_has_colour(), language)
