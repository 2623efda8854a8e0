"""A plain file server on loopback, for a look at a site."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from failuremap.core.errors import InputError

LOOPBACK = "127.0.0.1"


class Files(SimpleHTTPRequestHandler):
    # Windows' registry may call these plain text, which browsers refuse to run.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # A page asks for dozens of files at once.
    allow_reuse_address = sys.platform != "win32"  # There, it would share a port that is in use.

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A tab was closed or reloaded.
            super().handle_error(request, client_address)


def server_for(folder: Path, port: int) -> Server:
    try:
        return Server((LOOPBACK, port), partial(Files, directory=str(folder.absolute())))
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from None
