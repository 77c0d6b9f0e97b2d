"""The rig has no use for TLS, and OpenSSL is slow to load. asyncio and aiohttp work without it."""

import contextlib
import sys
from collections.abc import Iterator


@contextlib.contextmanager
def without_tls() -> Iterator[None]:
    """What is imported in here finds no `ssl`, unless something has loaded it already."""
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if sys.modules["ssl"] is None:
            del sys.modules["ssl"]
