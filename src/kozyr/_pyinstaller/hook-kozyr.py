"""The modules that kozyr loads on first use, and its languages and networks."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# The adapters would bring in their libraries. A program that uses one imports it by name.
hiddenimports = collect_submodules(
    "kozyr", lambda name: not name.startswith(("kozyr.adapters", "kozyr._pyinstaller"))
)
datas = collect_data_files("kozyr", includes=["**/*.toml", "**/*.gz", "**/*.h"])
