"""The local web server: the built site, the named files and their side files, and nothing else."""

from __future__ import annotations

import contextlib
import errno
import os
import re
import socketserver
from collections.abc import Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote, unquote_to_bytes, urlencode

from .models import is_inside
from .project import Failure
from .side_files import find_side_file

ADDRESS = "127.0.0.1"
DEFAULT_PORT = 8000
PORTS_TO_TRY = 100
# Any other name means that a stranger's page has pointed its own domain at this machine.
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
# A URL is this and the absolute path, so that `../` in a reference means what it does on disk.
FILES_FOLDER = "files"

# Not the system's table, which may lack wasm or call a module text/plain.
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".map": "application/json",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
    ".gz": "application/gzip",
    ".obj": "model/obj",
    ".mtl": "model/mtl",
    ".jpg": "image/jpeg",
    ".svg": "image/svg+xml",
    **{f".{kind}": f"image/{kind}" for kind in ("avif", "bmp", "gif", "jpeg", "png", "webp")},
}
# The user's files are data: they never run as a page, and no other site may embed them.
USER_FILE_HEADERS = {
    "Content-Security-Policy": "sandbox",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port: int, site: Path, files: Sequence[Path]) -> None:
        super().__init__((ADDRESS, port), Handler)
        self.site = site
        self.files = files

    def page_address(self) -> str:
        models = [("model", FILES_FOLDER + quote(os.fsencode(file))) for file in self.files]
        link = f"#{urlencode(models, safe='/')}" if models else ""
        return f"http://{ADDRESS}:{self.server_address[1]}/index.html{link}"

    def site_file(self, names: Sequence[str]) -> Path | None:
        file = self.site.joinpath(*names or ["index.html"])
        return file if is_inside(file, self.site) else None

    def user_file(self, names: Sequence[str]) -> Path | None:
        file = Path("/", *names)
        return file if file in self.files else find_side_file(self.files, file)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def do_GET(self) -> None:
        if not OWN_HOST.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, "Only 127.0.0.1 and localhost are served")
            return
        path = os.fsdecode(unquote_to_bytes(self.path.partition("?")[0]))
        names = [name for name in path.split("/") if name]
        if ".." in names or "\0" in path:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif names[:1] == [FILES_FOLDER]:
            self.send_file(self.server.user_file(names[1:]), USER_FILE_HEADERS)
        else:
            self.send_file(self.server.site_file(names), {})

    do_HEAD = do_GET

    def send_file(self, file: Path | None, headers: dict[str, str]) -> None:
        if file is None or not os.path.isfile(file):
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not os.access(file, os.R_OK):
            self.send_error(HTTPStatus.FORBIDDEN, "The file is not readable")
        else:
            content_type = CONTENT_TYPES.get(file.suffix.lower(), "application/octet-stream")
            with open(file, "rb") as stream:
                self.send_stream(stream, {"Content-Type": content_type, **headers})

    def send_stream(self, stream: BinaryIO, headers: dict[str, str]) -> None:
        size = os.fstat(stream.fileno()).st_size
        self.send_response(HTTPStatus.OK)
        for name, value in {**headers, "Content-Length": str(size)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET" and size and self.connection.sendfile(stream, 0, size) < size:
            self.close_connection = True  # The file shrank; the browser must not wait for more.

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        super().end_headers()

    def handle(self) -> None:
        # The browser hangs up whenever a load is cancelled.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Stays quiet: the viewer looks for side files by trial, so a 404 is no news."""


def listen(port: int | None, site: Path, files: Sequence[Path]) -> Server:
    """Listens on exactly this port, or without one on the first free port from the default."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TO_TRY) if port is None else [port]
    for candidate in ports:
        try:
            return Server(candidate, site, files)
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise Failure(f"Cannot listen on port {candidate}: {error}") from error
    raise Failure(f"Port {ports[0]} is in use. Choose another with --port.")
