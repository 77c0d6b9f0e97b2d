"""The `efboard` program. A restart is dead time in a game, so the service takes a shortcut."""

import gc
import os
import sys

from controller.core import bundle


def main() -> None:
    match sys.argv[1:]:
        case ["run", "--config", config, "--data", data] if "NOTIFY_SOCKET" in os.environ:
            _run_service(config, data)
        case _:
            from controller import cli

            cli.main()


def _run_service(config: str, data: str) -> None:
    """This is `efboard run`, from the installer's bundle and with no click."""
    gc.disable()
    bundle.use(bundle.PATH, sys.path[1:])  # The first is only the program's own folder.
    from pathlib import Path

    from controller.app.running import run_rig
    from controller.core.errors import UserError

    try:
        run_rig(False, None, Path(data).resolve(), Path(config), None)
    except (UserError, OSError) as error:
        from controller import cli

        cli.report(error)
