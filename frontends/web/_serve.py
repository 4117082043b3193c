"""Run the app by itself, as `snakeladder serve` does."""

import asyncio
import contextlib
import signal
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from typing import cast

import ifaddr
import uvicorn
from starlette.applications import Starlette

import snakeladder as sl

from .._shared.offer import own_folder
from .._text import escaped
from ._app import create_app
from ._guard import is_loopback
from ._hosted import remember_address

_GRACE_SECONDS = 3


class _Server(uvicorn.Server):
    """Before it stops, uvicorn waits for every response. This sees to it that they all end."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        cast(Starlette, self.config.app).state.services().stop()
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._drop_stalled_clients)
        await super().shutdown(sockets)

    def _drop_stalled_clients(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def serve(
    database: Path, host: str, port: int, url: str | None, say: Callable[[str], None]
) -> None:
    """Serve until interrupted."""
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        names = _own_addresses() if bound in ("0.0.0.0", "::") else [bound]
        first, *others = (f"http://{f'[{n}]' if ':' in n else n}:{port}/" for n in names)
        public = url or (None if is_loopback(names[0]) else first)
        app = create_app(database, url=public, games=own_folder())
        remember_address(database, url or first)

        say(f"Open {url or first} to make a game.")
        if others and not url:
            say(f"This machine is also at {' and '.join(others)}")
        if is_loopback(names[0]) and not url:
            say("Only this machine can reach it. To let phones in, add --host 0.0.0.0")
        say(escaped(f"Games are kept in {database}. Press Ctrl-C to stop."))
        server = _Server(uvicorn.Config(app, log_level="warning"))
        if sys.platform != "win32":
            _allow_more_descriptors()
            # Stop tidily when told to or when the terminal closes, unless `nohup` says to go on.
            for number in (signal.SIGHUP, signal.SIGTERM):
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, server.handle_exit)
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])


def _allow_more_descriptors() -> None:
    """Each watcher holds one, and some systems allow only 256 until they are asked for more."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 4096 if hard == resource.RLIM_INFINITY else min(4096, hard)
    if 0 < soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError) as error:
        fault = f"cannot listen there, so try another --port or --host: {error}"
        raise sl.SnakeLadderError(escaped(fault)) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _own_addresses() -> list[str]:
    """As the network adapters give them, with those of a home network first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    reachable = [ip for ip in found if isinstance(ip, str) and not is_loopback(ip)]
    return sorted(reachable, key=lambda ip: not ip.startswith("192.168.")) or ["127.0.0.1"]
