// Run a Python script in Pyodide: node tools/pyodide.mjs SCRIPT [ARGUMENTS]
// It sees the folders of the paths among its arguments. tools/check installs Pyodide into .venv.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const { loadPyodide } = createRequire(new URL("../.venv/", import.meta.url))("pyodide");
const argv = process.argv.slice(2);
const pyodide = await loadPyodide();

const paths = [".", ...argv].filter(existsSync).map((path) => resolve(path));
for (const top of new Set(paths.map((path) => "/" + path.split("/")[1]))) {
  pyodide.FS.mkdirTree(top);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: top }, top);
}
pyodide.FS.chdir(process.cwd());
pyodide.globals.set("argv", pyodide.toPy(argv));
process.exitCode = pyodide.runPython(`
import runpy, sys
sys.argv, sys.dont_write_bytecode, status = argv, True, 0
try:
    runpy.run_path(argv[0], run_name="__main__")
except SystemExit as end:
    status = end.code or 0
sys.stdout.flush()
status
`);
