"""The system packages and the Python environment that the service runs in."""

import importlib.metadata
import json
import os
import re
import sys
import sysconfig
import tempfile
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import controller
from controller.core.errors import UserError
from controller.setup.install import layout
from controller.setup.install.machine import Machine
from controller.setup.install.steps import Plan, Step, must_run

PACKAGES = (
    "python3-venv",
    "python3-evdev",  # PyPI has no Arm wheel of it
    "alsa-utils",
    "avahi-daemon",  # NAME.local
    "dnsmasq-base",  # gives out addresses on the hotspot
    "iw",
    "wireless-regdb",  # what each country lets a radio do
    "polkitd",
    "tzdata",  # the list of countries
)
PIN_PACKAGES = ("python3-lgpio",)  # PyPI has no lgpio wheel for Trixie's Python 3.13


def running_program() -> list[str]:
    script = Path(sysconfig.get_path("scripts")) / "efboard"
    return [str(script)] if script.exists() else [sys.executable, "-m", "controller.cli"]


def source_to_install() -> str | Path | None:
    """Where this efboard came from, as pip takes it.

    If it is in a slot already, that slot, or None if the slot is the one in use.
    """
    package = Path(controller.__file__).resolve().parent
    for slot in layout.SLOTS:
        if package.is_relative_to(slot.resolve()):
            return None if slot == slot_in_use(Machine()) else slot
    if (package.parent / "pyproject.toml").exists():
        return str(package.parent)
    return source_of(importlib.metadata.distribution("efboard").read_text("direct_url.json"))


def source_of(direct_url: str | None) -> str:
    """Reads the record that pip keeps of a clone, a wheel or a git URL (PEP 610)."""
    origin = json.loads(direct_url or "{}")
    url: str = origin.get("url", "")
    if vcs := origin.get("vcs_info"):
        return f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    source = url2pathname(urlsplit(url).path) if url.startswith("file:") else url
    if not source or (source != url and not os.path.exists(source)):
        raise UserError(
            f"{source or 'The source of this efboard'} cannot be found, and the service's own copy "
            "is made from it. Put it back, or run `make install` in a clone."
        )
    return source


def slot_in_use(machine: Machine) -> Path | None:
    link = machine.at(layout.CURRENT)
    return layout.HOME / os.readlink(link) if link.is_symlink() else None


def spare_slot(machine: Machine) -> Path:
    return next(slot for slot in layout.SLOTS if slot != slot_in_use(machine))


def plan_environment(plan: Plan, source: str | Path | None, pins: bool) -> Path | None:
    """Builds it beside the one in use, and returns where."""
    machine = plan.machine
    if source or (pins and not machine.has(layout.MOTOR_OFF)):
        _plan_packages(plan, PACKAGES + PIN_PACKAGES if pins else PACKAGES)
    if source is None:
        return None
    if isinstance(source, Path):
        slot = source
    else:
        plan.remove(layout.LAST_UPDATE)  # it speaks of the slot that is about to be replaced
        plan_slot(plan, slot := spare_slot(machine), source)

    def try_it() -> None:
        code = "import hal.usb.wiring, hal.usb.bus"
        if pins:
            code += ", hal.gpio.backends, hal.gpio.wiring, hal.gpio.button_lines, lgpio"
            code += "; lgpio.gpiochip_open"
        code += "; from controller.app.bundling import write_bundle; write_bundle()"
        with tempfile.TemporaryDirectory() as folder:  # lgpio makes its FIFO here.
            must_run(machine, "env", f"LG_WD={folder}", f"{slot}/bin/python", "-I", "-c", code)

    plan.steps.append(Step(f"Check that {slot} can load efboard, and bundle its code", try_it))
    return slot


def plan_slot(plan: Plan, slot: Path, *what: str) -> None:
    plan.folder(layout.HOME)
    # The system's packages are let in for lgpio and evdev. What pip installs comes before them.
    plan.run("/usr/bin/python3", "-m", "venv", "--clear", "--system-site-packages", str(slot))
    # A library's newest release may have no Arm wheel yet, and a Pi may be unable to compile it.
    plan.run(
        f"{slot}/bin/python", "-I", "-m", "pip", "install", "--quiet", "--prefer-binary", *what
    )


def _plan_packages(plan: Plan, packages: tuple[str, ...]) -> None:
    status = plan.machine.read("/var/lib/dpkg/status") or ""
    installed = re.findall(r"(?m)^Package: (\S+)\n(?:.+\n)*?Status: \w+ ok installed$", status)
    if missing := [package for package in packages if package not in installed]:
        plan.run("apt-get", "update")
        plan.run("apt-get", "install", "--yes", "--no-install-recommends", *missing)
