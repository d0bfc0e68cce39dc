"""`station app --site`: a built site with the live class beside it, and no kernel."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

from tornado.web import Application

from station.serve import limits, network, pages
from station.serve.door import Door
from station.serve.live.routes import class_routes
from station.serve.site import BuiltSite, SiteFile
from station.serve.stopping import when_told_to_stop


def serve_site(site: BuiltSite, door: Door, sockets: list[socket.socket], on_ready: Callable[[], None]) -> None:
    """Serve until Ctrl+C."""
    pages.use_standard_file_types()
    routes: list[Any] = [*class_routes(), (r"/(.*)", SiteFile, {"path": str(site.folder)})]
    app = Application(routes, door=door, site=site, port=sockets[0].getsockname()[1], page_url="/{}.html")

    async def run() -> None:
        stopped = asyncio.Event()
        when_told_to_stop(asyncio.get_running_loop(), stopped.set)
        network.answer_on(sockets, app)
        door.open()
        on_ready()
        await stopped.wait()

    with asyncio.Runner(loop_factory=limits.new_event_loop) as runner:
        runner.run(run())
