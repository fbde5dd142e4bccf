import sys

import pytest

from kozyr._cli import main


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command in an empty folder. `typed` is lines, or a function of the prompt."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)

    def run(*words, typed=()):
        lines = iter(() if callable(typed) else typed)

        def answer(prompt):
            line = typed(prompt) if callable(typed) else next(lines, EOFError)
            if not isinstance(line, str):
                raise line
            return line

        monkeypatch.setattr("builtins.input", answer)
        return main([str(word) for word in words]), *capsys.readouterr()

    return run
