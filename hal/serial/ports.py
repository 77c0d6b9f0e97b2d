"""Finds and opens the serial port of a scale or a Pico."""

import errno
import glob
import os
import termios

import serial
from serial.tools.list_ports_linux import SysFS

from hal.serial.lines import LineSettings
from hal.serial.status import PortTrouble

PICO_USB_ID = (0x2E8A, 0x0005)  # any Pico that runs MicroPython
PICO_LINE = LineSettings(115200)  # it takes any
_WRITE_TIMEOUT_S = 0.05


class PortError(Exception):
    """Its message names the port and the fix."""

    def __init__(self, trouble: PortTrouble, message: str) -> None:
        super().__init__(message)
        self.trouble: PortTrouble = trouble


def find_picos() -> list[str]:
    """Goes by USB ids alone, and opens nothing."""
    found = []
    for device in sorted(glob.glob("/dev/ttyACM*")):
        try:
            usb = SysFS(device)
        except (OSError, TypeError, ValueError):  # it was unplugged while being read
            continue
        if (usb.vid, usb.pid) == PICO_USB_ID:
            found.append(device)
    return found


def open_port(port: str, line: LineSettings, title: str = "scale") -> serial.Serial:
    """Opens it for reads that never block, and locks it against other efboard commands."""
    # A pseudo-terminal has no framing, and refuses to be given any.
    framed = not os.path.realpath(port).startswith("/dev/pts/")
    try:
        connection = serial.Serial(
            port,
            line.baud,
            bytesize=line.data_bits if framed else 8,
            parity=line.parity[0].upper() if framed else "N",
            stopbits=line.stop_bits,
            timeout=0,
            write_timeout=_WRITE_TIMEOUT_S,
            exclusive=True,
        )
        if line.parity != "none":
            _check_parity(connection)
    except (OSError, termios.error, ValueError) as error:
        raise _explained(port, line, title, getattr(error, "errno", None)) from error
    return connection


def _check_parity(connection: serial.Serial) -> None:
    """pyserial lets a damaged character through. This makes it a NUL, which spoils its line."""
    attributes = termios.tcgetattr(connection.fileno())
    attributes[0] = (attributes[0] | termios.INPCK) & ~termios.IGNPAR
    termios.tcsetattr(connection.fileno(), termios.TCSANOW, attributes)


def _explained(port: str, line: LineSettings, title: str, code: int | None) -> PortError:
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.EIO):
        return PortError(
            "absent",
            f"{port}: there is no such port. Plug the {title} in, or look for its port in "
            "/dev/serial/by-id.",
        )
    if code in (errno.EAGAIN, errno.EBUSY):
        return PortError(
            "busy",
            f"{port}: another program has this port open. If that is the rig, stop it first "
            "(sudo systemctl stop efboard) and start it again afterward.",
        )
    if code in (errno.EACCES, errno.EPERM):
        return PortError(
            "denied",
            f"{port}: this user may not open the port. Add the user to the dialout group "
            "(sudo adduser USER dialout) and log in again.",
        )
    return PortError(
        "unusable",
        f"{port}: it does not work as a serial port at {line}. Check the "
        f"line settings, and look for the {title}'s port in /dev/serial/by-id.",
    )
