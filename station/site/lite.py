"""JupyterLite, in which a student edits the same notebooks, with the same package and kernels."""

import hashlib
import json
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from station.pages import TEACHER
from station.site import tools
from station.site.archives import Files, read_folder, write_folder, zipped
from station.site.pages import BROWSERS, VOILA
from station.site.python_side import stand_ins

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget", "ipycanvas")
_ONLY_SCRIPTS = ("jupyterlite_pyodide_kernel", "jupyterlab_widgets", tools.BORROWED)  # Not installed as they are.
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_LOADER = ("lab_python.js", "apple.js")
# JupyterLite removes every service worker at this origin, unless it finds its own version under this name.
_SPARE_THE_WORKER = """try {
  localStorage.setItem(navigator.serviceWorker.controller.scriptURL + "-version", %s);
} catch (error) {}"""


def lab_files(own: Files, notebooks: Files) -> Files:
    """By their paths in the site."""
    python = _python(own)
    lock = next(name for name in python if name.endswith(".json"))
    options = {"lockFileURL": f"./{lock}", "packages": list(json.loads(python[lock])["packages"])}
    kernel = {
        "pyodideUrl": "./static/pyodide/lab_python.js",
        "disablePyPIFallback": True,
        "pipliteUrls": [f"./extensions/{_KERNEL}/static/pypi/all.json"],
        "loadPyodideOptions": options | {"env": {"STATION_ROOM": "0" if f"{TEACHER}.ipynb" in notebooks else "1"}},
    }
    files = _jupyterlite(notebooks, {"appName": "Station Lab", "litePluginSettings": {f"{_KERNEL}:kernel": kernel}})
    version = json.loads(files["jupyter-lite.json"])["jupyter-config-data"]["appVersion"]
    script = f"<script>{BROWSERS.read_text(encoding='utf-8')}{_SPARE_THE_WORKER % json.dumps(version)}</script>"
    head = f"{(VOILA / 'icon.html').read_text(encoding='utf-8')}{script}</head>".encode()
    files["lab/index.html"] = files["lab/index.html"].replace(b"</head>", head, 1)
    files["drive-worker.js"] = files.pop("service-worker.js")
    return {f"lab/{name}": data for name, data in (files | python).items()}


def _jupyterlite(notebooks: Files, settings: dict[str, Any]) -> Files:
    extensions = [str(tools.wheels() / "share/jupyter/labextensions" / name) for name in _EXTENSIONS]
    build = {"apps": ["lab"], "no_sourcemaps": True, "ignore_sys_prefix": True, "federated_extensions": extensions}
    build |= {"contents": ["files"], "output_dir": "made", "source_date_epoch": 1_767_225_600}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_folder(folder / "files", notebooks)
        (folder / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}), encoding="utf-8")
        config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
        (folder / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")
        tools.run(*tools.PYTHON_M, "jupyterlite_core", "build", cwd=folder, failure="JupyterLite could not be built.")
        return {name: data for name, data in read_folder(folder / "made").items() if not name.endswith(".map")}


def _python(own: Files) -> Files:
    """Pyodide, with wheels and a list of them that name no other host."""
    pyodide = tools.node_packages() / "node_modules/pyodide"
    found = sorted(tools.wheels().glob("files/*/*.whl"))
    wheels = {path.name: path.read_bytes() for path in found if not path.name.lower().startswith(_ONLY_SCRIPTS)}
    wheels |= _own_wheel(own)
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    entries = [_lock_entry(name, data) for name, data in wheels.items()]
    lock = json.dumps({"info": info, "packages": {entry["name"]: entry for entry in entries}}).encode()
    files = wheels | {name.replace(".mjs", ".js"): (pyodide / name).read_bytes() for name in _PYODIDE}
    files |= {name: (tools.WEB / name).read_bytes() for name in _LOADER} | {f"{tools.digest(lock)}.json": lock}
    return {f"static/pyodide/{name}": data for name, data in files.items()}


def _own_wheel(own: Files) -> Files:
    """It also brings the two libraries that have no wheel for the browser. Its version changes with its contents."""
    files = own | read_folder(tools.wheels() / "apps" / tools.BORROWED, f"{tools.BORROWED}/")
    files |= {name: data for name, data in stand_ins().items() if name.startswith("PIL/")}
    version = f"0.{int(tools.digest(zipped(files)), 16)}"  # IIS refuses an address with a "+" in it.
    files[f"station_lab-{version}.dist-info/METADATA"] = (
        f"Metadata-Version: 2.1\nName: station-lab\nVersion: {version}\n".encode()
    )
    return {f"station_lab-{version}-py3-none-any.whl": zipped(files, zipfile.ZIP_DEFLATED)}


def _lock_entry(file_name: str, data: bytes) -> dict[str, Any]:
    name, version, *_ = file_name.split("-")
    known = {"name": name.lower().replace("_", "-"), "version": version, "file_name": file_name}
    usual = {"install_dir": "site", "package_type": "package", "depends": [], "imports": []}
    return known | usual | {"sha256": hashlib.sha256(data).hexdigest()}
