"""The pages and what they load, held in memory so that serving them never touches the disk."""

import hashlib
import html
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from aiohttp import web

from controller.core.feature import Page

FOLDER = Path(__file__).parent / "static"
# A page's file has its styles and scripts, then a blank line, then its body. They go in here.
SHELL = Path(__file__).with_name("shell.html")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class StaticFiles:
    """A page's HTML is at /NAME, and the rest of its folder is under /static/."""

    def __init__(self, pages: Sequence[Page], noun: str) -> None:
        self._files: dict[str, tuple[bytes, str]] = {}
        found = dict(_read_all())
        folders = tuple(
            f"{name.partition('/')[0]}/" for name in ["shared", *(p.file for p in pages)]
        )
        for name, content in found.items():
            if name.startswith(folders) and not name.endswith(".html"):
                self._files[f"/static/{name}"] = (content, _TYPES[os.path.splitext(name)[1]])
        front = [page for page in pages if page.front][-1]
        listed = sorted((page for page in pages if page.listed), key=lambda page: page != front)
        top_bar = html.escape(json.dumps({page.path: page.title for page in listed}))
        shell = SHELL.read_text(encoding="utf-8")
        for page in pages:
            head, _, body = found[page.file].decode().partition("\n\n")
            text = shell.format(noun=noun, pages=top_bar, title=page.title, head=head, body=body)
            self._files[page.path] = (text.encode(), _TYPES[".html"])
        self._files["/"] = self._files[front.path]
        # An open page reloads when this changes, which is at an update and not with the settings.
        self.fingerprint = _digest(found[file] for file in sorted(found))
        self._etag = _digest(self._files[path][0] for path in sorted(self._files))

    def __contains__(self, path: str) -> bool:
        return path in self._files

    def routes(self) -> list[web.RouteDef]:
        return [web.get(path, self._serve) for path in self._files]

    async def _serve(self, request: web.Request) -> web.Response:
        body, content_type = self._files[request.path]
        headers = {"ETag": f'"{self._etag}"', "Cache-Control": "no-cache"}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        return web.Response(body=body, headers=headers | {"Content-Type": content_type})


def _read_all() -> Iterator[tuple[str, bytes]]:
    """The first page waits for this, which takes twice as long with pathlib."""
    for folder, _, names in os.walk(FOLDER):
        for path in (f"{folder}/{name}" for name in names if name.endswith(tuple(_TYPES))):
            with open(path, "rb", buffering=0) as file:
                yield path.removeprefix(f"{FOLDER}/"), file.read()


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]
