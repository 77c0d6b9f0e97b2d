"""The two lists: one makes a rig, and the other a venue. Each name is a folder with a feature."""

import importlib
from collections.abc import Iterable

from controller.core.feature import Feature

# A press needs these, so they load first. Keep what they import at their tops small.
RIG_FIRST = ("table", "board_monitor", "upkeep")
# These load on a thread once the buttons work. The voice is first, so that it hears the others.
RIG_PLAY = ("voice", "handhelds", "weighing", "venue.link", "upkeep.selftest", "simulator")
# Only pages use these, so play does not wait for them. The journal has its thread by then, and
# they may not read the store as they are built.
RIG_SET_UP = ("settings", "setup.computer", "access", "setup.first_start")
RIG_REST = RIG_PLAY + RIG_SET_UP
VENUE = ("access", "venue.hub")


def load(names: Iterable[str]) -> list[Feature]:
    return [importlib.import_module(f"controller.{name}.feature").FEATURE for name in names]
