"""`station app` and `station lab`."""

import os
import platform
import threading
import webbrowser
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from station.cli import app
from station.formats.links import is_loopback
from station.formats.resources import NOTEBOOKS
from station.kernel.optional import SLOWER, has_numba

CLASSES = Path("station-classes.sqlite")
Port = Annotated[int, typer.Option(min=0, max=65535, help="If it is busy, the next free one is used.")]
Host = Annotated[str, typer.Option(help="The address to listen on. Alone, --host means every network.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]
Folder = Annotated[
    Path | None,
    typer.Option(exists=True, file_okay=False, resolve_path=True, help="Serve this copy of the notebooks."),
]


class _HostMayStandAlone(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        following = [*args[1:], "-"]
        args = [
            "--host=0.0.0.0" if arg == "--host" and after.startswith("-") else arg
            for arg, after in zip(args, following, strict=False)
        ]
        return super().parse_args(ctx, args)


@app.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        run_app()


@app.command("app", cls=_HostMayStandAlone)
def run_app(
    port: Port = 8866,
    host: Host = "127.0.0.1",
    no_browser: NoBrowser = False,
    notebooks: Folder = None,
    room: Annotated[bool, typer.Option("--room", help="Apply a room's rules on loopback too.")] = False,
    max_pages: Annotated[int, typer.Option(min=1, help="How many pages a room may have open.")] = 60,
    site: Annotated[
        Path | None, typer.Option(exists=True, help="Serve this static site, or its zip, and start no kernels.")
    ] = None,
    classes: Annotated[Path, typer.Option(dir_okay=False, help="The file that keeps live classes.")] = CLASSES,
) -> None:
    """Open the games and lessons in a browser. With --host, serve a room and a live class from this computer."""
    from station.serve import limits, network
    from station.serve.door import Door
    from station.serve.live.addresses import students_address
    from station.serve.live.opening import open_classes
    from station.serve.processes import warming_up
    from station.serve.site import opened
    from station.serve.site_app import serve_site

    with ExitStack() as stack:
        built = stack.enter_context(opened(site)) if site else None
        sockets = network.listen(host, port)
        places, used = limits.make_room_for(max_pages), sockets[0].getsockname()[1]
        door = Door(notebooks or NOTEBOOKS, room=room or not is_loopback(host), max_pages=places)
        here = first = network.url(host, used)
        lines = [f"Station Lab is at {here}", _who_can_reach(host)]
        if door.room:
            joins = partial(network.join_urls, host, used)
            os.environ["STATION_ROOM_URL"] = here  # A page asks it for the address to put in a share link.
            door.live, warnings = stack.enter_context(open_classes(classes, door.folder, built, joins))
            first = f"{here}class?key={door.key}"
            lines += ["", *_for_students(students_address(door.live), joins()), "", _links(here, door.key), ""]
            lines += warnings
            door.on_new_key = lambda: print(f"\nThe old links no longer work.\n{_links(here, door.key)}", flush=True)
            if places < max_pages and not built:
                lines.append(
                    f"The room holds only {places} of the {max_pages} pages. For more, raise ulimit -n (open files)."
                )
        ready = partial(_announce, lines, port, used, None if no_browser else first, simulates=not built)
        if built:
            return serve_site(built, door, sockets, ready)
        from station.serve.app import serve

        with warming_up():
            serve(door, sockets, ready)


def _for_students(address: str, joins: list[str]) -> list[str]:
    import psutil

    from station.serve.network import labelled

    lines = [f"Students join at {labelled(address)}" if address else "This computer is on no network yet."]
    if others := [labelled(each.rstrip("/")) for each in joins if each.rstrip("/") != address]:
        lines.append(f"This computer's other addresses: {', '.join(others)}")
    if platform.system() == "Windows":
        # The firewall knows the program that runs, which is not the python.exe in .venv.
        lines.append(f"If they cannot connect, Windows Firewall may be blocking {psutil.Process().exe()}")
        lines.append('Show your technician "Windows Firewall" in docs/serving.md.')
    return [*lines, "They need no password. They get the games and lessons, but not your files or the answer keys."]


def _links(here: str, key: str) -> str:
    return (
        f"The teacher's page (keep this link off the projector): {here}teacher?key={key}\n"
        f"Start a class (and this one too): {here}class?key={key}"
    )


@app.command("lab", cls=_HostMayStandAlone)
def run_lab(
    port: Port = 8888, host: Host = "127.0.0.1", no_browser: NoBrowser = False, notebooks: Folder = None
) -> None:
    """Open the notebooks in JupyterLab, to read and change their code."""
    from station.serve import lab, network
    from station.serve.processes import warming_up

    sockets = network.listen(host, port)
    free = sockets[0].getsockname()[1]
    for listener in sockets:
        listener.close()
    folder = notebooks or lab.working_folder()

    def ready(used: int, path: str) -> None:
        os.environ["STATION_ORIGIN"] = network.url(host, used)  # For share links.
        address = network.url(host, used) + path
        lines = [f"Station Lab is at {address}", f"The notebooks are in {folder}", _who_can_reach(host)]
        lines.append("Keep the token in that address to yourself: whoever has it can run code as you.")
        _announce(lines, port, used, None if no_browser else address)

    with warming_up():
        lab.serve(folder, host, free, ready)


def _who_can_reach(host: str) -> str:
    if is_loopback(host):
        return "Only this computer can reach it."
    return "Anyone on the same network as this computer can reach it, and the connection is not encrypted."


def _announce(lines: list[str], wanted_port: int, port: int, open_at: str | None, simulates: bool = True) -> None:
    moved = [f"Port {wanted_port} is not free, so this is port {port}."] if wanted_port not in (0, port) else []
    slow = [SLOWER] if simulates and not has_numba() else []
    print(*moved, *lines, *slow, "Press Ctrl+C here to stop.", sep="\n", flush=True)
    if open_at:
        threading.Thread(target=webbrowser.open, args=[open_at], daemon=True).start()
