// Pyodide as a command: `node pyodide_python.mjs RUNTIME -S (SCRIPT | -m MODULE) ARGUMENTS`.
// This machine's files are under /host.

// Node's own report would quote a line of Pyodide's source, which is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

const [runtime, , ...words] = process.argv.slice(2);
const { loadPyodide } = await import(`${runtime}/pyodide.mjs`);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/host", "/");
pyodide.globals.set("words", pyodide.toPy(words));
pyodide.globals.set("paths", process.env.PYTHONPATH);

process.exitCode = pyodide.runPython(`
import runpy, sys

sys.path[:0] = paths.split(":")
status = 0
try:
    if words[0] == "-m":
        sys.argv = words[1:]
        runpy.run_module(words[1], run_name="__main__")
    else:
        sys.argv = words
        runpy.run_path(words[0], run_name="__main__")
except SystemExit as ending:
    status = int(ending.code or 0)
sys.stdout.flush()
status
`);
