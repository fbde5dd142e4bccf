"""Write the files that follow from the games' declarations, in cython/kozyr/games."""

import argparse
from pathlib import Path

from .declarations import DeclarationError
from .templates import generated_files

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="only list the files that are stale")
    check = parser.parse_args().check
    try:
        files = generated_files(ROOT)
    except DeclarationError as error:
        raise SystemExit(error) from None
    stale = [p for p, text in files.items() if not p.exists() or p.read_text("utf-8") != text]
    for path in stale:
        print("stale:" if check else "wrote", path.relative_to(ROOT))
        if not check:
            path.write_text(files[path], encoding="utf-8", newline="\n")
    raise SystemExit(check and bool(stale))


if __name__ == "__main__":
    main()
