"""Writes docs/reference.md from the code: `make docs`."""

import importlib
import inspect
import json
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from unittest.mock import MagicMock, patch

import msgspec

from controller.app import features
from controller.app.program import Program
from controller.app.rig import Rig
from controller.core.feature import Environment
from controller.football.phases import PHASES
from controller.script.virtual_rig import VirtualRig
from controller.settings.catalog import rule_entries, setting_entries
from controller.settings.schema import Settings
from controller.venue.hub.settings import HubSettings
from controller.web import command_routes, state_routes
from controller.web.routes import Routes

PAGE = Path(__file__).parents[1] / "docs/reference.md"
INTRODUCTION = """\
# Reference

`make docs` generates this page from the code. [Program it](program.md) says how to send a command.
Keys in brackets are optional, and a number such as 4.1 is a rule in the CAEFL rulebook.

[Commands](#commands) · [Routes](#routes) · [Settings](#settings) · [Rules](#rules) ·
[Phases](#phases)"""
# A command goes under the first title whose prefix its module has. No title hides it.
COMMAND_TITLES = {
    "controller.football": "The game",
    "controller.weighing": "Weighing",
    "controller.handhelds": "A USB rig's handhelds",
    "controller.venue": "A venue",
    "controller.simulator": "The simulator",
    "controller.setup.first_start": None,
    "": "Voice, upkeep and settings",
}
HOLDERS = {
    "none": "Nobody",
    "any": "Anyone",
    "O": "The offense",
    "D": "The defense",
    "chaser": "Whoever chases the ball",
    "kicker": "As `kicks.switch` says",
    "loose": "The referee, or else the defense",
    "onside": "The referee, or else the kicking team",
}


def table(head, rows):
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join([f"| {' | '.join(head)} |", "|---" * len(head) + "|", *lines])


def said_by(thing):
    return " ".join((thing.__doc__ or "").split())


def either(words):
    return "/".join(f"`{word}`" for word in words)


def built_programs(folder):
    """A rig with every feature that any rig can have, and a venue."""
    every = [name for name in features.RIG_REST if name != "venue.link"]
    rig = VirtualRig(Settings(hardware="usb"), None, folder / "rig", durable=False)
    with patch.object(Rig, "load_the_rest", lambda rig, names: features.load(every)):
        rig.boot()
    rig.close()
    venue = Program(Environment(folder), HubSettings())
    venue.add(features.load(features.VENUE))
    venue.lifecycle.closing.emit()
    return rig.rig, venue


def limit_of(field):
    shape = getattr(field.type, "item_type", field.type)
    shapes = getattr(shape, "types", [shape])
    choices = [value for one in shapes for value in getattr(one, "values", ())]
    low, high = getattr(shapes[0], "ge", None), getattr(shapes[0], "le", None)
    if isinstance(shapes[0], msgspec.inspect.BoolType):
        return ""
    return either(choices) or (f"{low:g} to {high:g}" if None not in (low, high) else "")


def fields_of(shape):
    return msgspec.inspect.type_info(shape).fields


def shared_limits(shapes):
    """The limits of keys that come often and always alike, so that a section states them once."""
    seen = defaultdict(list)
    for field in (field for shape in shapes for field in fields_of(shape)):
        seen[field.encode_name].append(limit_of(field))
    alike = {key: found[0] for key, found in seen.items() if len(found) > 2 and len({*found}) == 1}
    return {key: limit for key, limit in alike.items() if limit}


def keys_of(shape, shared):
    def key_of(field):
        limit = "" if field.encode_name in shared else limit_of(field)
        return f"`{field.encode_name}`" + (f" ({limit})" if limit else "")

    needed = [key_of(field) for field in fields_of(shape) if field.required]
    optional = ", ".join(key_of(field) for field in fields_of(shape) if not field.required)
    return ", ".join(needed + ([f"[{optional}]"] if optional else []))


def roles_table(head, rows, remarks=""):
    """Each row is a name, a role and the rest. Only a role that is not the usual one is shown."""
    roles = [role for _, role, _ in rows]
    usual = max(sorted(set(roles)), key=roles.count)
    who = "Anyone may use these" if usual == "anyone" else f"These need the role {usual}"
    yield who + ("." if set(roles) == {usual} else ", unless another role is named.") + remarks
    marked = [(name if role == usual else f"{name} ({role})", rest) for name, role, rest in rows]
    yield table(head, marked)


def commands():
    """Each is its title, name, role and shape."""
    with tempfile.TemporaryDirectory() as folder:
        programs = built_programs(Path(folder))
    for dispatcher in (program.dispatcher for program in programs):
        for name, shape in dispatcher.shapes.items():
            prefix = next(one for one in COMMAND_TITLES if shape.__module__.startswith(one))
            if title := COMMAND_TITLES[prefix]:
                yield title, name, dispatcher.roles[name], shape


def command_sections():
    found = list(commands())
    yield "## Commands"
    for title in filter(None, COMMAND_TITLES.values()):
        own = [command[1:] for command in found if command[0] == title]
        shared = shared_limits(shape for _, _, shape in own)
        rows = [
            (f"**`{name}`** {keys_of(shape, shared)}".strip(), role, said_by(shape))
            for name, role, shape in own
        ]
        yield f"### {title}"
        limits = "".join(f" `{key}` is {limit}." for key, limit in shared.items())
        yield from roles_table(("Command and keys", "Does"), rows, limits)


def routes_of(names):
    """A route with no docstring belongs to the pages, and is not promised."""
    routes = Routes([*state_routes.routes, *command_routes.routes])
    for feature in features.load(names):
        if feature.routes:
            add = importlib.import_module(feature.routes).add_routes
            add(*(routes if name == "routes" else MagicMock() for name in parameters_of(add)))
    return [
        (f"`{method} {plain_path(path)}`", need, said_by(handler))
        for method, path, need, handler in routes
        if handler.__doc__
    ]


def parameters_of(function):
    return inspect.signature(function).parameters


def plain_path(path):
    """`{number:[0-9]{1,9}}` becomes NUMBER, and `{form:csv|json}` becomes {csv,json}."""
    path = re.sub(r"{\w+:([a-z|]+)}", lambda found: f"{{{found[1].replace('|', ',')}}}", path)
    return re.sub(r"{(\w+)(:(?:[^{}]|{[^}]*})*)?}", lambda found: found[1].upper(), path)


def route_sections():
    of_pages = ("simulator", "setup.first_start")
    rig = routes_of(n for n in (*features.RIG_FIRST, *features.RIG_REST) if n not in of_pages)
    venue = routes_of(features.VENUE)
    yield "## Routes"
    for title, rows in (
        ("On a rig and a venue", [row for row in rig if row in venue]),
        ("On a rig", [row for row in rig if row not in venue]),
        ("On a venue", [row for row in venue if row not in rig]),
    ):
        yield f"### {title}"
        yield from roles_table(("Route", "Does"), rows)


def value_of(entry):
    return "" if entry.default in (None, "") else f"`{json.dumps(entry.default)}`"


def meaning_of(entry):
    others = [json.dumps(one) for one in entry.choices if one != entry.default]
    unnamed = [one for one in others if one not in entry.meaning]
    choices = f"{'Or' if value_of(entry) else 'One of'} {either(unnamed)}" if unnamed else ""
    return ". ".join(filter(None, (entry.meaning, choices)))


def is_pin(entry):
    return entry.key.startswith("pins.") and entry.kind == "int"


def setting_sections():
    entries = setting_entries()
    rows = [(f"`{e.key}`", value_of(e), meaning_of(e)) for e in entries if not is_pin(e)]
    yield "## Settings"
    yield "These are the keys of [the config file](install.md#the-config-file)."
    yield table(("Setting", "Default", "Meaning"), rows)
    yield '`voice.device` is "auto" for the first USB card, "none", or a name from `aplay -L`.'
    yield "[The pin table](../wiring/README.md#pins) has the keys for the wired rig's pins."


def rule_sections():
    def row_of(entry):
        cited = "" if entry.rule == "assumed" else f" ({entry.rule})"
        return f"`{entry.key}`", value_of(entry), meaning_of(entry) + cited

    yield "## Rules"
    yield (
        "These are the keys of [a rules file](rules.md#your-leagues-rules). A name that ends in "
        "`_s` is in seconds, and a value with no rule number is the rig's assumption."
    )
    yield table(("Key", "CAEFL", "Meaning"), map(row_of, rule_entries()))


def phase_sections():
    phases = {holder: [] for holder in HOLDERS.values()}
    for phase, row in PHASES.items():
        name = phase.name.lower()
        is_plain = name.replace("_", "") == re.sub(r"\W", "", row.title.lower())
        phases[HOLDERS[row.holder]].append(f"`{name}`" + ("" if is_plain else f" ({row.title})"))
    yield "## Phases"
    rows = [(holder, ", ".join(names)) for holder, names in phases.items()]
    yield table(("Who has the switch", "The state's `phase`"), rows)


def page():
    makers = (command_sections, route_sections, setting_sections, rule_sections, phase_sections)
    return "\n\n".join([INTRODUCTION, *(part for make in makers for part in make())]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
