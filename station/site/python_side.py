"""The Python that the site's pages run: gathered, compiled, tried once, warmed up, and divided into packs."""

import json
import re
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from station.core.registry import GAMES
from station.formats.resources import SEEDS
from station.kernel.to_wasm import wasm_kernel
from station.pages import INVESTIGATION
from station.site import tools
from station.site.archives import Files, read_folder, write_folder, zipped
from station.site.notebooks import Published

STATION = tools.HERE.parent
WIDGETS = STATION.with_name("widgets")
FIRST, PAGES, REST = "start", "pages", "library"  # What lessons need, what other pages do, and what none opened with.
KEYS = "keys"  # The teacher's notebooks and the solutions, which a room keeps from its students.
LATER = {
    "numpy": ("numpy", "ipycanvas", "PIL"),
    "sheets": ("openpyxl", "et_xmlfile"),
    "templates": ("jinja2", "markupsafe"),
}
_LATER_HOMES = {module: pack for pack, modules in LATER.items() for module in modules}
# A lesson imports these only as it comes to them.
_LATER_IN_A_LESSON = ("widgets.lesson", "widgets.course", "station.course.word_pictures", "station.analysis")
_NOTEBOOKS = "station/_bundled/notebooks/"
_FOR_SERVERS = re.compile(r"station/(serve|cli|live|site|_bundled)/")
_SOURCE = re.compile(r"(\w+/)+[\w.-]+\.(py|js|css|html|j2)")  # Anything else has only been left in a checkout.
_SEED = re.compile(r"(variants|sets)/[^/]+\.toml|scenarios/[^/]+\.json|(gallery|packs)\.toml")
_NEEDLESS = re.compile(
    r"""(.*/)?(tests?|labextension|nbextension)/ | .*\.(pyi|pxd|h|c|a|typed)$ | pydantic/(v1/|mypy)
    | numpy/(f2py|testing|typing|_pyinstaller|_core/include|_core/lib)/
    | numpy/_core/.*_tests\. | [^/]*\.dist-info/(?!METADATA) | charset_normalizer/.*\.so$ | [^/]*__mypyc""",
    re.VERBOSE,
)
_NEEDLESS_STDLIB = re.compile(
    r"(_pyrepl|multiprocessing|unittest|xmlrpc|wsgiref|pdb|bdb|pydoc|doctest|mailbox|imaplib|poplib|smtplib|ftplib"
    r"|_pydatetime|_pyio|optparse|pickletools|plistlib|pstats|trace|tracemalloc|profile|cProfile|modulefinder|wave"
    r"|socketserver|compileall|sqlite3|pyclbr|tabnanny|zipapp|netrc|symtable|cmd|runpy|code)\b"
)
_REHEARSAL = """
import json, os, sys
from pathlib import Path
sys.dont_write_bytecode = True
sys.path.insert(0, "/work/all")
os.chdir("/work/all/station/_bundled/notebooks")
from widgets.browser.rehearsal import rehearse
with open("/work/rehearsal.json", "w", encoding="utf-8") as file:
    json.dump(await rehearse(Path("/work/keys")), file)
"""


class PythonSide(NamedTuple):
    memory: bytes  # Of a Python that has started: see web/memory.js.
    packs: dict[str, Files]
    pages: dict[str, Any]  # For each notebook, what widgets/browser/rehearsal.py saw, and the `packs` that it needs.
    styles: str


def own_files(with_kernels: bool) -> Files:
    """Station Lab as it would be installed, less its servers, and with the kernels as WebAssembly."""
    files = read_folder(STATION, "station/") | read_folder(WIDGETS, "widgets/")
    files = {name: data for name, data in files.items() if _SOURCE.fullmatch(name)}
    files = {name: data for name, data in files.items() if not _FOR_SERVERS.match(name) and "/stand_ins/" not in name}
    kernels = [game for game, entry in GAMES.items() if entry.kernel and with_kernels]
    with ThreadPoolExecutor() as pool:
        modules = zip(kernels, pool.map(wasm_kernel, kernels), strict=True)
    files |= {f"station/_bundled/kernels/{game}.wasm": module for game, module in modules}
    seeds = {name: data for name, data in read_folder(SEEDS).items() if _SEED.fullmatch(name)}
    return files | {f"station/_bundled/seeds/{name}": data for name, data in seeds.items()}


def stand_ins() -> Files:
    files = read_folder(WIDGETS / "browser/stand_ins")
    return {name: data for name, data in files.items() if name.endswith(".py")}


def prepare(own: Files, chosen: Published) -> PythonSide:
    compiled = _libraries()
    keys = {name: chosen.files[name] for name in chosen.keys}
    notebooks = {_NOTEBOOKS + name: data for name, data in chosen.files.items() if name not in keys}
    notebooks.pop(f"{_NOTEBOOKS}{INVESTIGATION}.ipynb", None)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "all")
        write_folder(folder, own | stand_ins() | notebooks)
        (folder / _NOTEBOOKS).mkdir(parents=True, exist_ok=True)
        write_folder(Path(scratch, "keys"), keys)
        _in_pyodide(tools.HERE / "bytecode.py", folder, failure="The Python could not be compiled.")
        shutil.copytree(compiled / "libraries", folder, dirs_exist_ok=True)
        files = _without_spare_numpy(read_folder(folder), b"".join(chosen.files.values()))
        (script := Path(scratch, "rehearse.py")).write_text(_REHEARSAL, encoding="utf-8")
        _in_pyodide(script, Path(scratch), failure="The pages could not be run.")
        seen = json.loads(Path(scratch, "rehearsal.json").read_bytes())
    stdlib = read_folder(compiled / "stdlib")
    used = {name.partition(".")[0] for name in seen["modules"]}
    files |= {name: data for name, data in stdlib.items() if _top(name) in used or not _NEEDLESS_STDLIB.match(name)}
    warm = _warmed_up({name: data for name, data in files.items() if not name.startswith(_NOTEBOOKS)})
    packs = _divided(files, set((warm / "modules").read_text().split()), set(seen["for_lessons"]), set(seen["modules"]))
    if keys:
        packs[KEYS] = {_NOTEBOOKS + name: data for name, data in keys.items()}
    for page in seen["pages"].values():
        page["packs"] = [pack for pack, modules in LATER.items() if set(modules) & set(page["imports"])]
        page["packs"] += [PAGES] * (not page["is_lesson"]) + [KEYS] * page["for_teachers"]
    return PythonSide((warm / "memory").read_bytes(), packs, seen["pages"], seen["styles"])


def _warmed_up(files: Files) -> Path:
    """A folder with the `memory`, and the names of its `modules`. No notebook is among the files, and so no key."""
    files = {name: data for name, data in files.items() if _top(name) not in _LATER_HOMES}

    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as library:
            write_folder(Path(library), files)
            tools.node("snapshot.mjs", library, folder, failure="Python's memory could not be saved.")

    scripts = [(tools.WEB / name).read_bytes() for name in ("memory.js", "snapshot.mjs")]
    return tools.cached("memory", b"".join([bytes(tools.node_packages()), *scripts, zipped(files)]), make)


def _divided(files: Files, in_memory: set[str], for_lessons: set[str], for_pages: set[str]) -> dict[str, Files]:
    """The packs, by the modules that need no file, that lessons opened with, and that any page did."""
    packs: dict[str, Files] = {FIRST: {}, PAGES: {}, REST: {}}
    homes = dict(_LATER_HOMES)
    for name, data in files.items():
        module = name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        if _top(name) in _LATER_HOMES:
            packs.setdefault(_LATER_HOMES[_top(name)], {})[name] = data
        elif not name.endswith(".pyc"):
            packs[FIRST][name] = data
        elif module not in in_memory:
            is_for_pages = module in for_pages or _top(name) in ("station", "widgets")
            is_for_lessons = module in for_lessons or module.startswith(_LATER_IN_A_LESSON)
            homes[module] = FIRST if is_for_lessons else PAGES if is_for_pages else REST
            packs[homes[module]][name] = data
    packs[FIRST]["homes.json"] = json.dumps({name: pack for name, pack in homes.items() if pack != FIRST}).encode()
    return packs


def _libraries() -> Path:
    """The standard library and the apps' libraries, compiled."""
    unpacked, script = tools.wheels() / "apps", tools.HERE / "bytecode.py"

    def make(folder: Path) -> None:
        needed = {name: data for name, data in read_folder(unpacked).items() if not _NEEDLESS.match(name)}
        write_folder(folder / "libraries", needed)
        for about in folder.glob("libraries/*/METADATA"):  # Some libraries look up their own version.
            about.write_bytes(about.read_bytes().partition(b"\n\n")[0])
        _in_pyodide(script, folder, "libraries", failure="The libraries could not be compiled.")

    key = f"{unpacked} {tools.node_packages()} {_NEEDLESS.pattern}".encode() + script.read_bytes()
    key += (tools.WEB / "in_pyodide.mjs").read_bytes()
    return tools.cached("libraries", key, make)


def _without_spare_numpy(files: Files, notebooks: bytes) -> Files:
    """No built-in page uses these large parts, but a teacher's own might."""
    spare = tuple(
        f"numpy/{part}/"
        for part in ("random", "fft", "ma", "polynomial")
        if not re.search(rf"\b(np|numpy)\b.*\b{part}\b".encode(), notebooks)
    )
    return {name: data for name, data in files.items() if not name.startswith(spare)}


def _in_pyodide(script: Path, folder: Path, *words: str, failure: str) -> None:
    tools.node("in_pyodide.mjs", script, folder, *words, failure=failure)


def _top(path: str) -> str:
    return re.split(r"[/.]", path)[0]
