"""`station app` and `station lab`."""

import os
import threading
import webbrowser
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from station.cli import app
from station.formats.links import is_loopback
from station.formats.resources import NOTEBOOKS
from station.kernel.optional import SLOWER, has_numba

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
) -> None:
    """Open the games and lessons in a browser. With --host, serve a room from this computer."""
    from station.serve import limits, network
    from station.serve.app import serve
    from station.serve.door import Door
    from station.serve.processes import warming_up

    sockets = network.listen(host, port)
    places = limits.make_room_for(max_pages)
    door = Door(notebooks or NOTEBOOKS, room=room or not is_loopback(host), max_pages=places)
    used = sockets[0].getsockname()[1]
    here = network.url(host, used)
    lines = [f"Station Lab is at {here}", _who_can_reach(host)]
    if door.room:
        joins = network.join_urls(host, used)
        os.environ["STATION_ORIGIN"] = joins[0] if joins else here  # For links that the teacher shares.
        lines += [
            "",
            f"Students join at {'  or  '.join(joins)}" if joins else "This computer is on no network yet.",
            "They need no password. They get the games and lessons, but not your files or the answer keys.",
            "",
            f"The teacher's page (keep this link off the projector): {here}teacher?key={door.key}",
            "",
        ]
        if places < max_pages:
            lines.append(
                f"The room holds only {places} of the {max_pages} pages. For more, raise ulimit -n (open files)."
            )
    with warming_up():
        serve(door, sockets, lambda: _announce(lines, port, used, None if no_browser else here))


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


def _announce(lines: list[str], wanted_port: int, port: int, open_at: str | None) -> None:
    moved = [f"Port {wanted_port} is not free, so this is port {port}."] if wanted_port not in (0, port) else []
    slow = [] if has_numba() else [SLOWER]
    print(*moved, *lines, *slow, "Press Ctrl+C here to stop.", sep="\n", flush=True)
    if open_at:
        threading.Thread(target=webbrowser.open, args=[open_at], daemon=True).start()
