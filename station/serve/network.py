"""Ports and addresses. Finding one sends no packet."""

import errno
import ipaddress
import logging
import re
import socket
from typing import Any
from urllib.parse import urlsplit

import psutil
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from station.errors import StationError, quote

EVERYWHERE = ("0.0.0.0", "::")
_PORTS_TO_TRY = 50
_TAKEN = {errno.EADDRINUSE, errno.EACCES, 10013}  # The last is Windows' "access denied".

# Adapters' names, on Linux, Macs and Windows. A Mac's Wi-Fi is en0.
_WIRELESS = re.compile(r"wl|wi-?fi|wireless|en0$", re.IGNORECASE)
_WIRED = re.compile(r"en|eth", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|docker|br-|bridge\d|veth|virbr|vmnet|vbox|lx[cd])"
    r"|vpn|virtual|vmware|tailscale|zerotier|wireguard|nordlynx|warp|hamachi",
    re.IGNORECASE,
)
# Windows may call one just "Ethernet 2". These are VirtualBox, VMware, OpenVPN, Cisco, GlobalProtect and Fortinet.
_VIRTUAL_MAKERS = ("0a:00:27", "00:50:56:c0", "00:ff", "00:05:9a", "02:50:41", "00:09:0f")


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


def answer_on(sockets: list[socket.socket], app: Application) -> None:
    """Have the app answer these sockets, from the present event loop."""
    logging.getLogger("tornado").setLevel(logging.ERROR)  # The address to join must not scroll away.
    logging.getLogger("tornado.access").setLevel(logging.CRITICAL)
    # Uploads go by websocket. A device that leaves the room does not close its connections.
    HTTPServer(app, max_body_size=100_000, idle_connection_timeout=120).add_sockets(sockets)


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
    found = [
        (_rank(name, entries, entry), entry.address.startswith("172."), address)  # 172.x is mostly for containers.
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == family
        if not ((address := ipaddress.ip_address(entry.address)).is_loopback or address.is_link_local)
    ]
    return list(dict.fromkeys(url(str(address), port) for *_, address in sorted(found)))


def labelled(address: str) -> str:
    """One of `join_urls`, with the name of its adapter."""
    host = urlsplit(address).hostname
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.address == host:
                return f"{address} ({name}{', VPN or virtual' if _is_virtual(name, entries, entry) else ''})"
    return address


def _rank(name: str, entries: list[Any], entry: Any) -> int:
    if _is_virtual(name, entries, entry):
        return 3
    return 0 if _WIRELESS.match(name) else 1 if _WIRED.match(name) else 2


def _is_virtual(name: str, entries: list[Any], entry: Any) -> bool:
    """`entries` are all of the adapter's addresses, with that of its hardware."""
    hardware = [each.address.lower().replace("-", ":") for each in entries if each.family == psutil.AF_LINK]
    is_tunnel = entry.ptp or entry.netmask == "255.255.255.255"
    return bool(is_tunnel or _VIRTUAL.search(name) or any(each.startswith(_VIRTUAL_MAKERS) for each in hardware))
