"""What PyInstaller asks of a package, through the entry point `pyinstaller40`."""

import os


def hook_dirs() -> list[str]:
    return [os.path.dirname(__file__)]
