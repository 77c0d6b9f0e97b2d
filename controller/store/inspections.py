"""Keeps scales and weigh-ins in the database as they change, and brings the open ones back."""

import contextlib

import msgspec

from controller.inspection.figure import Figure
from controller.inspection.records import RECORD_VERSION, Inspection, ScaleRecord
from controller.store.journal import Journal

SCALE = "scale"
INSPECTION = "inspection"
_DESK = ("weigh-in", "desk")


class Desk(msgspec.Struct, frozen=True):
    version: int = RECORD_VERSION
    open_keys: tuple[str, ...] = ()
    roster: tuple[Figure, ...] = ()  # for the next weigh-in


def key_of(inspection: Inspection) -> str:
    """With the time in it, so that a number given out twice could not overwrite a record."""
    return f"{inspection.number:08d} {inspection.started_at}"


def load_scales(journal: Journal) -> dict[str, ScaleRecord]:
    """A record that cannot be read is a scale that must be calibrated again."""
    records = {}
    for key, body in journal.database.read("SELECT key, body FROM records WHERE kind = ?", SCALE):
        with contextlib.suppress(msgspec.DecodeError, TypeError):
            record = msgspec.json.decode(body, type=ScaleRecord)
            if record.calibration is None or record.calibration.counts_per_g:
                records[key] = record
    return records


class InspectionStore:
    """Start-up reads the open inspections only, however many are stored."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        desk = journal.load(*_DESK, Desk) or Desk()
        found = (journal.load(INSPECTION, key, Inspection) for key in desk.open_keys)
        # A challenge stands on top of the weigh-in that it interrupted.
        self.open = [one for one in found if one is not None and one.finished_at is None]
        self.roster = desk.roster
        sql = "SELECT max(key) FROM records WHERE kind = ?"
        rows = journal.database.read(sql, INSPECTION)
        digits = str(rows[0][0])[:8] if rows else ""
        self.last_number = int(digits) if digits.isdecimal() else 0
        journal.on_replaced.append(self._write_everything)

    def add(self, inspection: Inspection) -> None:
        self.open.append(inspection)
        self.last_number = inspection.number
        self._write_everything()

    def update(self, inspection: Inspection) -> None:
        key = key_of(inspection)
        self._journal.put(INSPECTION, key, inspection)
        updated = (inspection if key_of(one) == key else one for one in self.open)
        self.open = [one for one in updated if one.finished_at is None]
        if inspection.finished_at is not None:
            self._write_everything()

    def set_roster(self, roster: tuple[Figure, ...]) -> None:
        self.roster = roster
        self._write_everything()

    def _write_everything(self) -> None:
        for inspection in self.open:
            self._journal.put(INSPECTION, key_of(inspection), inspection)
        keys = tuple(map(key_of, self.open))
        self._journal.put(*_DESK, Desk(open_keys=keys, roster=self.roster))
