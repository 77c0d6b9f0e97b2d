"""Bundles the code that the service loads as it starts. The installer runs it with `python -I`."""

import importlib
import sys
from pathlib import Path

from controller.app import features
from controller.core import bundle
from controller.store.files import write_whole

# A start also loads these, from inside functions. One that is missing here only loads more slowly.
_ALSO = (
    "controller.app.running", "controller.app.launching", "controller.app.site", "hal.devices",
    "hal.scale.link", "hal.scale.protocols", "concurrent.futures.thread", "miniaudio",
)  # fmt: skip


def write_bundle(path: str = bundle.PATH) -> None:
    loaded = features.load({*features.RIG_FIRST, *features.RIG_REST} - {"simulator"})
    for name in (*_ALSO, *(feature.routes for feature in loaded if feature.routes)):
        importlib.import_module(name)
    write_whole(Path(path), bundle.pack(sys.path), 0o644)
