"""The `scale` and `weigh_in` keys of the state, and the long lists that only the page asks for."""

from collections import Counter

import msgspec

from controller.inspection.calibration import Calibrating, Checking
from controller.inspection.records import Entry, Inspection
from controller.inspection.wording import FINDINGS, LOOKS, OUTCOMES, PURPOSES, STATUSES
from controller.runtime.hub import View
from controller.runtime.scale_station import ScaleStation
from controller.runtime.weigh_in_desk import WeighInDesk


class ScaleView:
    def __init__(self, desk: WeighInDesk) -> None:
        self._desk = desk
        self._summary: tuple[Inspection | None, View | None] = (None, None)
        self._lists = (-1, b"")

    def state(self) -> View:
        desk, station = self._desk, self._desk.station
        scale, procedure = station.scale, station.procedure
        if self._summary[0] is not desk.inspection:
            self._summary = (desk.inspection, _summary(desk.inspection))
        limit_g, close_band_g = desk.limits_g
        noise_g = scale.noise_g
        screen = {
            "text": station.problem or STATUSES[scale.status],
            "identity": scale.identity,
            "bench": scale.bench is not None,
            "rate_hz": scale.rate_hz,
            "noise_g": noise_g and round(noise_g, 4),
            "off_zero": scale.pan.off_zero,
            "old_zero": not scale.pan.zero_confirmed,
            "loaded": bool(scale.pan.loaded),
            "reference_on_pan": station.reference_on_pan,
            "calibration": msgspec.to_builtins(scale.record.calibration),
            "check": msgspec.to_builtins(scale.record.check),
            "reference_g": station.usual_reference_g,
            "procedure": procedure and {
                "purpose": procedure.purpose,
                "stage": procedure.stage,
                "text": _instruction(procedure, station),
            },
            "last_result": station.last_result,
            "voided": " ".join(desk.voided),
            "limit_g": limit_g,
            "close_band_g": close_band_g,
            "revision": desk.revision,
        }  # fmt: skip
        return {
            "scale": {
                "grams": scale.grams,
                "verdict": desk.verdict,
                "status": scale.status,
                "screen": screen,
            },
            "weigh_in": self._summary[1],
        }

    def trace(self) -> View:
        return {"grams": [round(grams, 3) for grams in self._desk.station.scale.trace]}

    def lists(self) -> bytes:
        """As JSON, made once however many screens ask."""
        desk, now = self._desk, self._desk.inspection
        if self._lists[0] != desk.revision:
            entries = now.listed if now else ()
            lists = {
                "figures": [_row(entry, place) for place, entry in enumerate(entries, 1)],
                "looked_at": now.looked_at if now else (),
                "looks": LOOKS,
                "findings": FINDINGS,
                "roster": desk.store.roster,
            }
            self._lists = (desk.revision, msgspec.json.encode(lists))
        return self._lists[1]


def _instruction(procedure: Calibrating | Checking, station: ScaleStation) -> str:
    status = station.scale.status
    waits_for = ["absent", "faulty", "overload", "motor", "unsteady"]
    if isinstance(procedure, Checking):
        waits_for += ["uncalibrated", "off-zero"]
    if status in waits_for:
        return station.problem or STATUSES[status]
    if procedure.stage == "place-reference":
        return f"Place the {procedure.reference_g:g} g reference, and leave it there."
    if station.scale.pan.loaded:
        return "Empty the pan. If it is empty, zero the scale."
    return "Leave the pan empty."


def _summary(now: Inspection | None) -> View | None:
    if now is None:
        return None
    place, outcomes = now.current, Counter(entry.outcome for entry in now.listed)
    stage = "check" if now.check_due_g else "weighing" if place else "done"
    return {
        "inspection": now.number,
        "team": now.team,
        "stage": stage,
        "figure": place,
        "number": now.entry(place).figure.number if place else None,
        "figures": len(now.listed),
        "weighed": sum(entry.latest is not None for entry in now.listed),
        "cleared": len(now.listed) - now.not_cleared,
        "screen": {
            "title": PURPOSES[now.purpose],
            "current": _row(now.entry(place), place) if place else None,
            "on_pan": now.on_pan is not None,
            "pan_must_empty": now.pan_must_empty,
            "open_ended": now.open_ended,
            "players": now.players,
            "max_players": now.max_players,
            "outcomes": dict(outcomes),
        },
    }


def _row(entry: Entry, place: int) -> View:
    latest, ruling = entry.latest, entry.ruling
    return {
        "place": place,
        **msgspec.structs.asdict(entry.figure),
        "grams": latest and latest.grams,
        "verdict": latest.verdict if latest and entry.judged else None,
        "attempts": [attempt.grams for attempt in entry.attempts if not attempt.void],
        "outcome": entry.outcome,
        "words": OUTCOMES[entry.outcome],
        "note": ruling.note if ruling else "",
        "findings": list(entry.findings),
    }
