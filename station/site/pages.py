"""The app: a page for each notebook, and the files that they share."""

import base64
import hashlib
import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jinja2

from station.pages import title_of
from station.site import tools
from station.site.archives import Files, read_folder, xz, zipped
from station.site.notebooks import HOME
from station.site.python_side import WIDGETS, PythonSide

VOILA = tools.HERE.parent / "serve/voila/templates/station"  # The site has the same look, and the same oldest browsers.
BROWSERS = VOILA / "static/browsers.js"
PACKED = ".bin"  # The ending of an xz file. Every server knows this one, and some refuse .xz.
FIRST_SCRIPTS = (
    BROWSERS,
    tools.WEB / "stop.js",
    tools.WEB / "own_words.js",
    VOILA / "static/links.js",
    VOILA / "static/progress.js",
)


def app_files(python: PythonSide, notebooks: Files, lab_version: str) -> Files:
    """`lab_version` changes whenever JupyterLite's files do."""
    files, shared = {}, {}
    assets = _assets(python)
    with ThreadPoolExecutor() as pool:
        served = list(pool.map(lambda asset: _as_served(*asset), assets))
    for (name, ending, unpacked), data in zip(assets, served, strict=True):
        url, checksum = f"assets/{name}.{tools.digest(data)}{ending}", hashlib.sha256(data).digest()
        files[url] = data
        shared[name] = {"url": url, "size": len(data), "integrity": f"sha256-{base64.b64encode(checksum).decode()}"}
        shared[name]["unpacked"] = len(unpacked)
    names = {"index.html": HOME} | {f"{name}.html": name for name in python.pages}
    contents = json.dumps([sorted(files), python.pages, lab_version]).encode()
    site = {
        "build": tools.digest(contents, *read_folder(tools.WEB).values()),
        "files": shared,
        "pages": list(names),
        "notebooks": list(python.pages),
    }
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader([tools.WEB, VOILA]), autoescape=True)
    for file_name, name in names.items():
        page = python.pages[name]
        facts = site | {"notebook": name, "plain": page["plain"], "packs": page["packs"]}
        title = title_of(json.loads(notebooks[f"{name}.ipynb"]), f"{name}.ipynb")
        html = templates.get_template("page.html.j2").render(site=facts, title=title, still=page["still"])
        files[file_name] = html.encode()
    for path, up in (("offline.js", "."), ("lab/service-worker.js", "..")):  # JupyterLite starts the second by itself.
        files[path] = templates.get_template("offline.js.j2").render(build=lab_version, up=up).encode()
    return files


def _as_served(name: str, ending: str, data: bytes) -> bytes:
    return xz(data, in_words=name == "memory") if ending == PACKED else data


def _assets(python: PythonSide) -> list[tuple[str, str, bytes]]:
    """Each has a name, an ending and its contents."""
    with tempfile.TemporaryDirectory() as scratch:
        sources = tools.wheels(), VOILA / "static", WIDGETS
        tools.node("bundle.mjs", *sources, scratch, failure="The scripts could not be bundled.")
        bundles = read_folder(Path(scratch))
    pyodide = tools.node_packages() / "node_modules/pyodide"
    large = {
        "memory": python.memory,
        "wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "runtime": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "manager": bundles["manager.js"],
        **{name: zipped(files) for name, files in python.packs.items()},
    }
    return [
        ("first", ".js", b"".join(map(Path.read_bytes, FIRST_SCRIPTS))),
        ("page", ".js", bundles["page.js"]),
        ("worker", ".js", bundles["worker.js"]),
        ("unpacker", ".js", bundles["unpacker.js"]),
        ("styles", ".css", bundles["site.css"]),
        ("still", ".css", python.styles.encode()),
        *((name, PACKED, data) for name, data in large.items()),
    ]
