"""Every setting and rule, with its meaning and limits. The forms and the reference read this."""

import re
from collections.abc import Iterator

from msgspec import NODEFAULT, Struct, inspect

from controller.config.rules_file import DEFAULT, default_rules
from controller.football.rules import Rules
from controller.settings.schema import Settings
from controller.settings.sources import dotted, plain

_MEANINGS = {
    "hardware": 'Whether the handhelds and the motor are on the Pi\'s "pins" or on "usb"',
    "rules": "A league that comes with the rig, or a rules file beside the config file",
    "rule_changes": "What differs from those rules, shaped as a rules file is",
    "rules_folder": 'The rules to choose from for each game. Empty is "rules" in the data folder',
    "pins.backend": 'The pin library. "rpi-gpio" is for older systems, and not for a Pi 5',
    "pins.relay_active_high": "False for a relay that is on when its pin is low",
    "pins.speed_active_high": "False for a speed driver that is on when its pin is low",
    "pins.lamps_active_high": "False for lamps that are on when their pins are low",
    "pins.buttons_active_high": "True for buttons that close to 3.3 V instead of to ground",
    "motor.max_run_s": "A longer run is a stuck button, and is cut until that GO is released",
    "motor.pwm_hz": "Pulses a second to a DC board, from 100 to 2,000",
    "motor.board": "The board that a new rig starts on. After that it remembers the last one used",
    "boards.NAME.kind": 'The rig sets a DC board\'s speed. A mains ("relay") board has a dial',
    "boards.NAME.min_duty_percent": "A DC board's power at speed 1. Raise it if the motor stalls",
    "boards.NAME.max_duty_percent": "A DC board's power at speed 100. Lower it if it is fierce",
    "boards.NAME.kick_s": "Each run of a DC board begins at its most power for this long",
    "voice.device": "The sound card that the rig speaks through",
    "voice.volume": "How loud the rig is, from 0 to 100",
    "voice.talk": "How much the rig says",
    "voice.pitch": "The pitch of the voice and the tones, so that neighboring tables differ",
    "scale.protocol": 'The kind of scale. "efboard" is the load cell on a Pico',
    "scale.port": "The scale's serial port. A Pico is found without one",
    "scale.baud": "A bench scale's baud rate, if it is not the usual one",
    "scale.data_bits": "A bench scale's data bits, if they are not the usual ones",
    "scale.parity": "A bench scale's parity, if it is not the usual one",
    "scale.stop_bits": "A bench scale's stop bits, if they are not the usual ones",
    "vibration.enabled": "The board has a vibration sensor",
    "vibration.port": "The sensor's serial port. It is found without one",
    "vibration.tolerance_percent": "How far the board's level may stray before the rig says so",
    "vibration.running_g": "The least level that can be a running board",
    "web.port": "The port of the pages and the API",
    "web.listen": "An IP address. Empty is every network, or this machine alone under --sim",
    "web.names": "More host names that the rig answers to",
    "venue.host": "The venue's address",
    "venue.name": "What the venue calls this rig",
    "venue.password": "The password from the venue's invitation",
    "venue.port": "The port of the venue's broker",
    "venue.id": "Lets the rig find the venue again when its address changes",
}
_COMMENTED = re.compile(r"^\[(\w+)\]|^(\w+) = .*?  # ([\w.]+): (.*)", re.MULTILINE)


class Entry(Struct, omit_defaults=True):
    key: str  # NAME stands for any board's name
    kind: str  # int, float, bool, str, literal, or a collection such as vartuple
    meaning: str
    default: object
    rule: str | None = None  # its number in the rulebook, or "assumed"
    choices: tuple[object, ...] = ()
    least: float | None = None
    most: float | None = None
    optional: bool = False


def setting_entries() -> list[Entry]:
    entries, defaults = list(_entries(inspect.type_info(Settings), "")), dotted(plain(Settings()))
    for entry in entries:
        pin = "A BCM GPIO number" if entry.key.startswith("pins.") else ""
        entry.meaning = _MEANINGS.get(entry.key, pin)
        entry.default = defaults.get(entry.key, entry.default)
    return entries


def rule_entries() -> list[Entry]:
    """Their defaults, numbers and meanings are in caefl.toml."""
    entries = {entry.key: entry for entry in _entries(inspect.type_info(Rules), "")}
    prefix, defaults = "", dotted(default_rules())
    for table, name, rule, meaning in _COMMENTED.findall(DEFAULT.read_text(encoding="utf-8")):
        if table:
            prefix = f"{table}."
        else:
            entry = entries[prefix + name]
            entry.default, entry.rule, entry.meaning = defaults[entry.key], rule, meaning
    return list(entries.values())


def _entries(shape: inspect.Type, key: str, default: object = None) -> Iterator[Entry]:
    optional = isinstance(shape, inspect.UnionType) and shape.includes_none
    if isinstance(shape, inspect.UnionType):
        shape = shape.types[0]
    if isinstance(shape, inspect.StructType):
        for field in shape.fields:
            value = None if field.default is NODEFAULT else field.default
            yield from _entries(field.type, f"{key}.{field.name}".lstrip("."), value)
    elif isinstance(shape, inspect.DictType) and isinstance(shape.value_type, inspect.StructType):
        yield from _entries(shape.value_type, f"{key}.NAME")
    else:
        kind = type(shape).__name__.removesuffix("Type").lower()
        least, most = getattr(shape, "ge", None), getattr(shape, "le", None)
        choices = getattr(shape, "values", ())
        yield Entry(key, kind, "", default, None, choices, least, most, optional)
