"""A piece of network between one device and a server on loopback, which a test can cut."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Relay(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Passing)
        self.target, self.port, self.is_cut, self.passing = port, self.server_address[1], False, set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def cut(self):
        self.is_cut = True
        for each in list(self.passing):
            _end(each)

    def mend(self):
        self.is_cut = False

    def __exit__(self, *error):
        self.cut()
        self.shutdown()
        super().__exit__(*error)


class _Passing(BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target)) as onward:
            self.server.passing.add(self.request)
            if not self.server.is_cut:
                threading.Thread(target=_copy, args=[onward, self.request], daemon=True).start()
                _copy(self.request, onward)
        self.server.passing.discard(self.request)


def _copy(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    _end(target)


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
