"""`station app`: Voila with only the routes that a page needs.

There is no file listing, no notebook source and no way to start a kernel but to open a page. Voila lets only
widget messages through to a kernel, so a visitor cannot run code in one.
"""

import asyncio
import logging
import os
import socket
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

import zmq
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from station.serve import limits, network, pages
from station.serve.door import Door
from station.serve.janitor import Janitor
from station.serve.live.routes import class_head, class_routes, leads_to_class
from station.serve.plain import PlainErrors
from station.serve.processes import give_way
from station.serve.stopping import when_told_to_stop

_KEPT_ROUTES = (
    "/api/kernels/",  # One kernel, by its secret id; not the list of them.
    "/voila/templates/",
    "/voila/static/",
    "/voila/api/themes/",
    "/voila/api/shutdown/",
    "/voila/labextensions/",
)


class FrontDoor(PlainErrors):
    def get(self, *args: Any) -> None:
        self.redirect("/join" if leads_to_class(self) else self.page_url("home"))


class Page(PlainErrors, TornadoVoilaHandler):
    """Runs one notebook for a visitor whom the door lets in."""

    _left = False

    async def get(self, path: str = "") -> None:
        teacher, self.class_head = self.is_teacher, class_head(self)
        self.door.check(path, teacher=teacher)
        student = str(self.request.remote_ip) if self.door.room and not teacher else None
        self._kernels = _PageKernels(self.settings["kernel_manager"], self.door, student)
        await TornadoVoilaHandler.get(self, path)
        kernel_id, janitor = self._kernels.started, self.settings["janitor"]
        if kernel_id and self._left:  # An impatient reload must not pile up kernels.
            await self._kernels.shutdown_kernel(kernel_id, now=True)
        elif kernel_id:
            janitor.expect_page(kernel_id)
            if teacher:
                janitor.keep_while(kernel_id, partial(self.door.sign_ins.lasts, self.sign_in))

    def on_connection_close(self) -> None:
        self._left = True
        super().on_connection_close()

    @property
    def kernel_manager(self) -> Any:
        return self._kernels


class Kernel(KernelHandler):
    """A page that is slow to load asks after its kernel, and so keeps its place."""

    async def get(self, kernel_id: str) -> None:
        self.settings["janitor"].expect_page(kernel_id)
        await ensure_async(super().get(kernel_id))


class _PageKernels:
    """The server's kernel manager as one page sees it. Students' kernels are counted, and low in priority."""

    _students: ClassVar[WeakKeyDictionary[Any, str]] = WeakKeyDictionary()  # Each kernel's network address.

    def __init__(self, kernels: Any, door: Door, student: str | None) -> None:
        self._kernels, self._door, self._student = kernels, door, student
        self.started: str | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._kernels, name)

    async def start_kernel(self, **options: Any) -> str | None:
        options["extra_arguments"] = ["--HistoryManager.enabled=False"]  # Else all share one database.
        if self._student is None:
            self.started = await self._kernels.start_kernel(**options)
            return self.started
        taken = Counter(who for kernel, who in self._students.items() if kernel.kernel_id in self._kernels)
        with self._door.place_for(self._student, taken):
            self.started = await self._kernels.start_kernel(**options)
        kernel = self._kernels.get_kernel(self.started)
        self._students[kernel] = self._student
        give_way(kernel.provisioner.pid)  # The server relays everyone's clicks, so it must come first.
        return self.started


class StationApp(Voila):
    """Voila on sockets that are already open."""

    sockets: list[socket.socket]
    on_ready: Callable[[], None]

    def init_handlers(self) -> list[Any]:
        routes = super().init_handlers()
        page_options = next(route[2] for route in routes if route[1] is TornadoVoilaHandler)
        return [
            *((route[0], Kernel) for route in routes if route[1] is KernelHandler),
            *(route for route in routes if route[0].startswith(_KEPT_ROUTES)),
            (r"/voila/render/(.+)", Page, page_options),
            *class_routes(),
            (r"/(?:voila/?|voila/tree/?|voila/render/?)?", FrontDoor),
            (r".*", PlainErrors),
        ]

    def listen(self) -> None:
        network.answer_on(self.sockets, self.app)
        self.kernel_manager.context.set(zmq.MAX_SOCKETS, limits.FILES_WANTED)
        self.app.settings["janitor"] = janitor = Janitor(self.kernel_manager)
        self.ioloop = IOLoop.current()
        self.ioloop.add_callback(janitor.start)
        self.ioloop.add_callback(self.app.settings["door"].open)
        self.ioloop.add_callback(self.on_ready)
        when_told_to_stop(asyncio.get_event_loop(), self.ioloop.stop)
        try:
            self.ioloop.start()
        finally:
            self.stop()


def serve(door: Door, sockets: list[socket.socket], on_ready: Callable[[], None]) -> None:
    """Serve the door's folder until Ctrl+C."""
    pages.install_template()
    pages.use_standard_file_types()
    if door.room:
        os.environ.update(STATION_ROOM="1", STATION_WORKERS="1", OPENBLAS_NUM_THREADS="1")
    config = Config()
    config.VoilaConfiguration.update(pages.voila_settings())
    config.MappingKernelManager.transport_encryption = "auto"  # Else every kernel prints a warning.
    config.VoilaExecutor.startup_timeout = 240  # A whole class may start at once.
    port = sockets[0].getsockname()[1]
    ours = {"door": door, "port": port, "page_url": "/voila/render/{}.ipynb"}
    app = StationApp.instance(
        config=config,
        config_file_paths=[],
        log_level=logging.ERROR,
        root_dir=str(door.folder),
        port=port,
        # Outside a room, a web site that points its own name at this computer is refused.
        tornado_settings={**ours, "allow_remote_access": door.room, **pages.NO_CDN},
    )
    app.sockets, app.on_ready = sockets, on_ready
    app.initialize([])
    asyncio.set_event_loop(limits.new_event_loop())  # Only now: on Windows, Voila has just reset the loop.
    app.start()
