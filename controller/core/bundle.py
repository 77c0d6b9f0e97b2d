"""One file with the compiled code of many modules, because finding and opening each module is a
third of importing it. This runs before all else, so it imports next to nothing.

As with a .pyc, a module's copy is used only while its source keeps its time and size. The file has
the length of its index in four bytes, then the index, and then the code.
"""

import marshal
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType

PATH = f"{sys.prefix}/efboard.{sys.implementation.cache_tag}.bundle"


def pack(search_path: list[str]) -> bytes:
    """Bundles every module that this process has loaded from a source file."""
    index, codes = {}, bytearray()
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if spec and isinstance(spec.loader, SourceFileLoader):
            code = marshal.dumps(spec.loader.get_code(spec.name))
            place = (spec.origin, spec.cached, spec.submodule_search_locations)
            index[spec.name] = (*place, _stamp(spec.origin), len(codes), len(code))
            codes += code
    head = marshal.dumps((_folders(search_path), index))
    return len(head).to_bytes(4) + head + codes


def use(path: str, search_path: list[str]) -> None:
    try:
        finder = _Finder(path, search_path)
    except (OSError, EOFError, ValueError, TypeError, MemoryError):
        return  # With a missing or damaged bundle, modules load in the usual way.
    sys.meta_path.insert(0, finder)


class _Finder:
    def __init__(self, path: str, search_path: list[str]) -> None:
        self._fd = os.open(path, os.O_RDONLY)
        head = os.read(self._fd, int.from_bytes(os.read(self._fd, 4)))
        folders, index = marshal.loads(head)
        self._index = index if folders == _folders(search_path) else {}
        self._codes_at = 4 + len(head)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._index:
            return None
        source, cached, folders, stamp, at, size = self._index.pop(name)
        if _stamp(source) != stamp:
            return None
        loader = _Loader(name, source)
        loader.code = os.pread(self._fd, size, self._codes_at + at)
        spec = ModuleSpec(name, loader, origin=source)
        spec.has_location, spec.cached, spec.submodule_search_locations = True, cached, folders
        return spec


class _Loader(SourceFileLoader):
    code = b""

    def get_code(self, fullname: str) -> CodeType | None:
        code, self.code = self.code, b""
        return marshal.loads(code) if code else super().get_code(fullname)


def _folders(search_path: list[str]) -> list[object]:
    """A new folder, or a new package in the environment's own, could hide a bundled module."""
    own = [one for one in search_path if one.startswith(sys.prefix) and os.path.isdir(one)]
    return [*search_path, *({*os.listdir(one)} - {"__pycache__"} for one in own)]


def _stamp(source: str) -> tuple[int, int] | None:
    try:
        found = os.stat(source)
    except OSError:
        return None
    return int(found.st_mtime), found.st_size
