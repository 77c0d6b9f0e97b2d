"""Runs the rig until it stops, and decides what follows: an exit, a new start or a page."""

import gc
import os
import sys
from functools import partial
from pathlib import Path

from controller.app.without_tls import without_tls
from controller.core.errors import UserError


def run_rig(
    sim: bool, port: int | None, data: Path, config: Path | None, rules: str | None
) -> None:
    gc.disable()  # start-up keeps nearly all that it makes; the daemon turns this on again
    with without_tls():
        from controller.app.daemon import run_daemon
    from controller.app.launching import Options, read_launch
    from controller.config.places import default_config
    from controller.store.staging import RolledBack, Trial

    config = config or (None if sim else default_config())
    # Both are read now, because the daemon clears the variable, and lgpio changes the folder.
    variables = dict(os.environ)
    installed = "NOTIFY_SOCKET" in variables
    start_again = partial(_start_again, installed, Path.cwd())
    trial = Trial(data)
    read = partial(read_launch, Options(data, config, rules, port, sim, installed), trial)
    launch = None
    try:
        with trial.watching():
            launch = read()
            ending = run_daemon(launch)
    except UserError as error:
        # A data folder that cannot be used is no mistake in a file, and systemd should see it fail.
        if not installed or (launch and str(error).startswith(str(data))):
            raise
        from controller.setup.mistake_page import show_mistake

        gc.enable()
        show_mistake(error, read, config, port, sim, variables)  # then systemd starts it again
    except RolledBack:
        start_again()
    else:
        if not ending.stored_all:
            raise SystemExit(1)
        if ending.restart:  # port 0 is any that is free, and the screens know the one that it was
            start_again(*(["--port", str(ending.port)] if launch.settings.web.port == 0 else []))


def _start_again(under_systemd: bool, folder: Path, *options: str) -> None:
    """systemd starts the service again whenever it ends. Elsewhere it takes its own place."""
    if not under_systemd:
        os.chdir(folder)
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:], *options])
