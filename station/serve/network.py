"""Ports and addresses. Nothing here sends a packet."""

import errno
import ipaddress
import socket

import psutil
from tornado.netutil import bind_sockets

from station.errors import StationError, quote

EVERYWHERE = ("0.0.0.0", "::")
_PORTS_TO_TRY = 50
_TAKEN = {errno.EADDRINUSE, errno.EACCES, 10013}  # The last is Windows' "access denied".


def listen(host: str, port: int) -> list[socket.socket]:
    """Sockets on the first free port from `port` up. Port 0 is any free port."""
    if not host.strip():  # To a socket, that would mean every network.
        raise StationError("--host is empty. Give an address, or use --host alone to serve a room.")
    for candidate in range(port, min(port + _PORTS_TO_TRY, 65536)):
        try:
            return bind_sockets(candidate, host)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) not in _TAKEN:
                raise StationError(
                    f"--host {quote(host)} is not an address of this computer. "
                    "Use --host alone to serve a room, or leave it out to serve only this computer."
                ) from error
    raise StationError(f"Port {port} and the ports after it are busy or not allowed. Choose another --port.")


def url(host: str, port: int) -> str:
    """The address that this computer's browser opens."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def join_urls(host: str, port: int) -> list[str]:
    """The addresses that other devices can try, the likeliest first."""
    if host not in EVERYWHERE:
        return [url(host, port)]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = {
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == family
    }
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    # Addresses in 172.x mostly belong to virtual machines and containers.
    return [url(address, port) for address in sorted(usable, key=lambda a: (a.startswith("172."), a))]
