"""Plain HTTP: who may ask at all, and the page's files with their headers."""

import re
from collections.abc import Iterable
from http import HTTPStatus
from importlib.resources import files

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

SOCKET = "/socket"

_HOST = re.compile(r"(?P<name>[a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
_TYPES = {  # our own, because Windows takes its types from the registry
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Connection": "close",
}


class Pages:
    """The files are read once, so no path that is asked for ever reaches the disk."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {name.lower() for name in names}
        self._files = {
            f"/{file.name}": (kind, file.read_bytes())
            for file in files(__package__).joinpath("page").iterdir()
            if (kind := _TYPES.get(file.name.rpartition(".")[2]))
        }
        self._files["/"] = self._files["/index.html"]

    def answer(self, request: Request) -> Response | None:
        """None lets it open the socket."""
        path = request.path.partition("?")[0]
        host = self._host_of(request)
        if host is None:
            return _error(HTTPStatus.FORBIDDEN, "Use the address that the GM's screen shows.")
        origins = request.headers.get_all("Origin")
        if (origins or path == SOCKET) and origins != [f"http://{host}"]:
            return _error(HTTPStatus.FORBIDDEN, "Only the tracker's own page may ask.")
        if getattr(request, "method", "GET") != "GET":  # before 17, websockets refuses it itself
            return _error(HTTPStatus.METHOD_NOT_ALLOWED, "There is only a page to get here.")
        if path == SOCKET:
            return None
        if path not in self._files:
            return _error(HTTPStatus.NOT_FOUND, "There is no such page.")
        return _response(HTTPStatus.OK, *self._files[path], socket=f" ws://{host}")

    def _host_of(self, request: Request) -> str | None:
        """Any other name may be a web site's, pointed at this laptop to pass for the page."""
        match request.headers.get_all("Host"):
            case [host] if found := _HOST.fullmatch(host.lower()):
                return found[0] if found["name"] in self._names else None
        return None


def _error(status: HTTPStatus, words: str) -> Response:
    return _response(status, "text/plain; charset=utf-8", f"{words}\n".encode())


def _response(status: HTTPStatus, kind: str, body: bytes, socket: str = "") -> Response:
    headers = Headers(_HEADERS)
    headers["Content-Security-Policy"] = _POLICY.format(socket=socket)
    headers["Content-Type"] = kind
    headers["Content-Length"] = str(len(body))
    return Response(status.value, status.phrase, headers, body)
