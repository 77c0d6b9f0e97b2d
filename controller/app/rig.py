"""Builds a rig from its features, the same under `efboard run` and `efboard play`."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from msgspec import Struct

from controller.app import features
from controller.app.program import Program
from controller.config.rulebooks import Rulebooks
from controller.core.feature import Environment, Feature
from controller.core.handhelds import Handhelds
from controller.core.signals import MotorChanged
from controller.football.rules import Rules
from controller.settings.schema import Settings
from controller.settings.sources import Sources
from controller.setup.first_start.progress import step_of
from controller.store.database import Database
from controller.store.journal import Journal
from controller.table.dice import roll_dice
from controller.table.settings import Boards
from controller.table.table import DiceRoller, Table
from hal import Hardware, Panel
from hal.scheduler import Scheduler


class _Screen(Struct):
    simulated: bool


class Rig(Program):
    def __init__(
        self,
        hardware: Hardware,
        panel: Panel,
        database: Database,
        settings: Settings,
        rules: Rules,
        environment: Environment,
        *,
        given: Mapping[object, object] = {},
        watch: Callable[["Rig"], object] = lambda rig: None,
    ) -> None:
        """`given` has more parts, by type. `watch` may listen ahead of all but the table."""
        super().__init__(environment, settings)
        self.panel, self.settings, self.scheduler = panel, settings, panel.scheduler
        self.journal = Journal(database, self.scheduler, self.faults)
        rulebooks = Rulebooks(rules, Path(settings.rules_folder or environment.data_dir / "rules"))
        self.parts.add(self.journal, rulebooks, Handhelds(panel), MotorChanged())
        self.parts.put({Hardware: hardware, Panel: panel, Scheduler: self.scheduler})
        self.parts.put({Boards: settings.boards, DiceRoller: roll_dice})
        self.parts.put({Sources: Sources(lambda: settings)})
        self.parts.put(given)
        self._is_new = environment.real_time and step_of(environment.data_dir) != "done"
        self.publisher.add_key("screen", lambda: _Screen(environment.simulated))
        panel.motor.on_change = self._motor_changed

        table, *others = features.load(features.RIG_FIRST)
        self.add([table])
        self.table = self.parts[Table]
        watch(self)
        self.add(others)

    def start(self) -> None:
        """The buttons work from here on."""
        self.lifecycle.start()

    def load_the_rest(self, names: Iterable[str]) -> list[Feature]:
        """It only imports, so another thread may call it."""
        absent = {
            "handhelds": self.settings.hardware != "usb",
            "venue.link": not self.settings.venue,
            "simulator": not self.environment.simulated,
            "setup.first_start": not self._is_new,
        }
        return features.load(name for name in names if not absent.get(name))

    def add_the_rest(self, names: Iterable[str] = features.RIG_REST) -> None:
        """Call it after `start`. Those for play read the store, before the journal has a thread."""
        self.add(self.load_the_rest(names))
        self.lifecycle.start()

    def close(self) -> None:
        """The caller flushes the journal after this."""
        self.panel.close()
        self.table.wake()
        self.lifecycle.closing.emit()

    def _motor_changed(self, on: bool, at_s: float) -> None:
        self.parts[MotorChanged].emit(on, at_s)
        self.publisher.changed()
