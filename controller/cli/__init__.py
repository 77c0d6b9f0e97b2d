"""The `efboard` command. A group is imported only when it is used, to keep start-up quick."""

import contextlib
import errno
import importlib
import io
import os
import sys
from collections.abc import Iterator
from typing import Any, cast

import click

from controller.core.errors import UserError
from controller.core.text import visible

# Each module here defines the command of its own name, with - written as _.
_SHARED = {"__init__", "__main__", "client", "job", "options", "venue_league"}
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Mistake(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = {name[:-3] for name in os.listdir(__path__[0]) if name.endswith(".py")}
        return sorted(name.replace("_", "-") for name in modules - _SHARED)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        name = cmd_name.replace("-", "_")
        return cast(click.Command, getattr(importlib.import_module(f"{__name__}.{name}"), name))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if isinstance(raw := getattr(sys.stdout, "buffer", None), io.FileIO):
            # Under PYTHONUNBUFFERED, a write that a full disk cuts short would pass as whole.
            sys.stdout = open(  # noqa: SIM115
                raw.fileno(), "w", 1, sys.stdout.encoding, sys.stdout.errors, closefd=False
            )
        with _one_message():  # --help is printed from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _one_message():
            return super().invoke(ctx)


@contextlib.contextmanager
def _one_message() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise _Mistake(visible(str(error))) from None
    except OSError as error:
        if error.filename is not None:
            raise _Mistake(
                visible(f"{error.filename}: {error.strerror}. Check the path.")
            ) from None
        if error.errno not in _NO_ROOM:
            raise
        try:
            sys.stdout.flush()
        except OSError:  # Python would try again as it exits, and complain a second time
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise _Mistake(
            f"The output is incomplete: {error.strerror}. Free some space, or send it elsewhere."
        ) from None


def report(error: UserError | OSError) -> None:
    """Ends the program as this error would have ended a command."""
    try:
        with _one_message():
            raise error
    except _Mistake as mistake:
        mistake.show()
        sys.exit(mistake.exit_code)


@click.group(cls=_Commands)
@click.version_option(package_name="efboard")
def main() -> None:
    """The controller for electric football."""
