"""Runs the open weigh-ins: calls each figure, and writes down what it weighs."""

from controller.core.notices import Notice, NoticeKind
from controller.core.publisher import Publisher
from controller.core.signals import Notices
from controller.football.rules import Rules
from controller.table.table import Table
from controller.weighing import facts as f
from controller.weighing import wording
from controller.weighing.calibration import Procedure, Task
from controller.weighing.clearance import is_void
from controller.weighing.figure import MOST_FIGURES, Figure
from controller.weighing.inspection import Entry, Inspection
from controller.weighing.pan import SAME_LOAD_G, ZeroSeen
from controller.weighing.proofs import Proofs
from controller.weighing.recognize import may_be_a_twin
from controller.weighing.scale import CheckWeighing
from controller.weighing.station import ScaleStation
from controller.weighing.store import Inspections, OpenWeighIn
from controller.weighing.verdict import WORDS, Verdict, judge

LIGHTEST_SHARE = 0.25  # A load under this share of the limit is a crumb or a drift, not a figure.
Call = tuple[str, int | None]  # This is an inspection's id, and the place of the figure it wants.


class WeighIns:
    def __init__(
        self,
        station: ScaleStation,
        inspections: Inspections,
        proofs: Proofs,
        notices: Notices,
        publisher: Publisher,
        table: Table,
    ) -> None:
        self.station, self.inspections, self.proofs = station, inspections, proofs
        self.teams, self.progress, self.table = inspections.teams, inspections.progress, table
        self.add = inspections.add
        self._say, self._publish = notices.emit, publisher.changed
        self._told: tuple[float, Verdict | None] | None = None  # This was said of the load.
        self._announced: Call | None = None
        self._led_to_check = False
        self._identity: str | None = None
        self._resume()
        self._last_call = self._call()
        station.changed.connect(self.follow)
        station.zero_seen.connect(self._take_zero)
        station.measured.connect(self._take_measure)
        inspections.changed.connect(publisher.changed)

    @property
    def rules(self) -> Rules:
        return self.table.rulebooks.in_force

    def called(self, now: OpenWeighIn) -> int | None:
        """Gives the place of the figure that is on the pan or wanted on it."""
        unlisted = len(self.inspections[now.inspection].entries) + 1
        more = now.open_ended and unlisted <= MOST_FIGURES
        return now.on_pan or (now.queue[0] if now.queue else unlisted if more else None)

    def entry(self, now: OpenWeighIn, place: int) -> Entry:
        """With no roster, this lists the next figure as soon as something is known of it."""
        inspection = self.inspections[now.inspection]
        if place == self.called(now) == len(inspection.entries) + 1:
            joins = inspection.started.purpose == "pre-game"
            self.add(inspection, f.Listed(Figure(""), joins=joins))
            now.queue.append(place)
        return inspection.entry(place, even_if_removed=place == self.called(now))

    def limits_g(self) -> tuple[float, float]:
        """An inspection keeps the limit and the band that it began with."""
        now = self.progress.now
        rules = self.inspections[now.inspection].started if now else self.rules.inspection
        return rules.limit_g, rules.close_band_g

    def figure_g(self) -> float | None:
        """Gives the weight to judge, unless the load is a reference mass or too light."""
        station, scale = self.station, self.station.scale
        if scale.grams is None or station.procedure or station.reference_on_pan:
            return None
        return None if self.too_light(scale.grams) else scale.pan.heaviest_g

    def too_light(self, grams: float) -> bool:
        return grams < LIGHTEST_SHARE * self.limits_g()[0]

    def lose_sight(self, now: OpenWeighIn | None) -> None:
        """What is on the pan may no longer be the figure that was weighed."""
        if now and now.on_pan:
            self._lift(now)
            now.pan_must_empty = True

    def announce_done(self, inspection: Inspection) -> None:
        if self._announced != (inspection.id, None):
            self._announced = (inspection.id, None)
            results = [one for one in self.teams.results(inspection) if one.outcome != "removed"]
            cleared = sum(one.cleared for one in results)
            text = f"Weigh-in done: {cleared} of {len(results)} cleared."
            self._say(Notice(NoticeKind.WEIGH_IN_DONE, text, number=len(results) - cleared))

    def follow(self) -> None:
        """Takes the next step, after any change to the scale or to a weigh-in."""
        scale, now = self.station.scale, self.progress.now
        if now and self._call() != self._last_call:  # Any load was meant for the call before.
            now.pan_must_empty |= self.station.count_arriving_load()
        if scale.identity != self._identity:
            self._follow_other_scale(now)
        if scale.pan.loaded is False:
            if scale.status != "off-zero":
                self._told = None
            if now:
                self._lift(now)
        elif self.station.reference_on_pan and now:
            self.lose_sight(now)
            now.pan_must_empty = True
        elif scale.status == "faulty":
            self.lose_sight(now)
        self._begin_any_check(now)
        if (grams := self.figure_g()) is not None:
            self._weighed(now, grams)
        elif now and self.called(now) and scale.status in ("off-zero", "weighed"):
            self._ask_for_empty_pan(now, scale.pan.settled_g or 0.0)
        self._announce_call(now)
        self._last_call = self._call()
        self.inspections.store_progress()
        self._publish()

    def _call(self) -> Call | None:
        now = self.progress.now
        return (now.inspection, self.called(now)) if now else None

    def _resume(self) -> None:
        """Takes up the work that a restart interrupted."""
        now = self.progress.now
        if not (now and now.on_pan and now.inspection == self.progress.zero_due):
            self.proofs.add_zero("missed")  # The next zero might be another day's.
        self.lose_sight(now)
        done = now and self.called(now) is None
        if now and done and not self.proofs.wants_check(self.inspections[now.inspection]):
            self._announced = self._call()

    def _take_zero(self, seen: ZeroSeen) -> None:
        if seen == "missed":
            self._told = None
        self.lose_sight(self.progress.now)
        self.follow()

    def _take_measure(self, check: CheckWeighing, purpose: Task) -> None:
        if purpose == "calibrate":
            self._ask_for_checks()
        elif purpose == "check" and self.progress.now:
            self.progress.now.check_due_g = None if check.ok else check.reference_g
        self.follow()

    def _follow_other_scale(self, now: OpenWeighIn | None) -> None:
        self._identity, self._told = self.station.scale.identity, None
        self.lose_sight(now)
        if self._identity is not None:
            self._ask_for_checks(unless_of=self._identity)
        elif not (now and now.inspection == self.progress.zero_due):
            self.proofs.add_zero("missed")

    def _ask_for_checks(self, unless_of: str | None = None) -> None:
        """The weights that follow a calibration or a change of scale need a new check first."""
        for one in self.progress.open:
            checks = [fact.check for fact in self.inspections[one.inspection].checks.values()]
            if one.checks and checks and checks[-1].scale != unless_of:
                one.check_due_g = checks[-1].reference_g

    def _begin_any_check(self, now: OpenWeighIn | None) -> None:
        station = self.station
        if station.procedure and station.procedure.unasked and (now is None or self.called(now)):
            station.drop_check()
        if station.procedure is None and now and now.check_due_g:
            station.begin(Procedure("check", now.check_due_g))
        elif station.procedure is None and (load_g := self.proofs.load_to_repeat_g()):
            station.begin(Procedure("repeat", load_g))

    def _lift(self, now: OpenWeighIn) -> None:
        place, now.on_pan, now.pan_must_empty = now.on_pan, None, False
        entry = self.inspections[now.inspection].entries[place - 1] if place else None
        if entry and self.teams.result(entry).outcome == "close":
            verdicts = [one.weight.verdict for one in entry.attempts if not is_void(one)]
            if verdicts.count("close") == 1:
                now.call_first(entry.place)  # It is weighed once more, and then the official rules.

    def _announce_call(self, now: OpenWeighIn | None) -> None:
        """Calls the next figure once, when the pan is at zero, so that its weight can be proven."""
        station, scale = self.station, self.station.scale
        place = self.called(now) if now else None
        if now is None or now.on_pan or now.pan_must_empty or station.procedure:
            if place or now is None:
                self._announced = None
            return
        if not scale.pan.at_zero or scale.status in ("absent", "uncalibrated"):
            return
        inspection = self.inspections[now.inspection]
        if place is None:
            self._close(inspection)
        elif self._announced != self._call():
            self._announced = self._call()
            entry = inspection.entries[place - 1] if place <= len(inspection.entries) else None
            figure, again = entry.figure if entry else Figure(""), bool(entry and entry.attempts)
            text = wording.label(figure.public, place) + (", again." if again else ".")
            detail = "again" if again else figure.kind
            self._say(Notice(NoticeKind.FIGURE_CALLED, text, place, figure.number or None, detail))

    def _close(self, inspection: Inspection) -> None:
        """Every figure has been called, so the rig asks for the closing check by itself."""
        if not self.proofs.wants_check(inspection):
            self.announce_done(inspection)
        elif not self._led_to_check and (reference_g := self.station.usual_reference_g):
            self._led_to_check, self._announced = True, None
            self.station.begin(Procedure("check", reference_g, unasked=True))

    def _ask_for_empty_pan(self, now: OpenWeighIn, grams: float) -> None:
        if self.station.procedure is None and not self.station.reference_on_pan:
            if self._told is None:
                self.station.prompt("empty-pan", "Empty the pan. It must read zero first.")
            self._told = (grams, None)
            now.pan_must_empty |= bool(self.station.scale.pan.loaded and not now.on_pan)

    def _weighed(self, now: OpenWeighIn | None, grams: float) -> None:
        told, pan, verdict = self._told, self.station.scale.pan, judge(grams, *self.limits_g())
        if told and told[1] in (verdict, None) and abs(grams - told[0]) <= SAME_LOAD_G:
            return
        if now is None:
            self._say_weight(grams, WORDS[verdict], verdict)
        elif (place := self.called(now)) is None:
            self._say_weight(grams, "not recorded")
        elif now.pan_must_empty or pan.off_zero or not pan.from_zero:
            self._ask_for_empty_pan(now, grams)
            return
        else:
            self._record(now, self.entry(now, place), grams, verdict)
        self._told = (grams, verdict)

    def _record(self, now: OpenWeighIn, entry: Entry, grams: float, verdict: Verdict) -> None:
        inspection, before = entry.inspection, self.teams.result(entry)
        # With no lift, it may be a moving zero or another figure, so only a rise counts.
        fell = bool(now.on_pan and before.latest and grams <= before.latest.weight.grams)
        knows = [key for one in (before, *self.teams.on_team(entry)) for key in one.weights]
        if not now.whole_team and may_be_a_twin(self.teams, entry):
            knows = [key for key in knows if key in inspection.attempts]
        calibration = self.station.scale.record.calibration
        if calibration and calibration not in inspection.calibrations:
            self.add(inspection, f.Calibrated(calibration))
        weight = f.Weighed(
            entry=entry.id,
            grams=grams,
            verdict=verdict,
            scale=str(self._identity),
            calibrated_at=calibration.at if calibration else None,
            opening_check=self.proofs.opening_check(inspection) if now.checks else "",
            unchecked=not now.checks,
            knows=tuple(dict.fromkeys(knows)),
            unlifted=fell,
        )
        self.add(inspection, weight)
        self.proofs.expect(inspection)
        if not now.on_pan:
            now.uncall(entry.place)
        now.on_pan, self._led_to_check = entry.place, False
        if fell:
            self._say_weight(grams, "does not count, because the figure was not lifted")
            self.station.prompt("empty-pan", "Empty the pan.")
        elif entry.figure.judged:
            self._say_weight(grams, WORDS[verdict], verdict)
        else:
            self._say_weight(grams, "recorded")
        players, most = inspection.players, inspection.started.max_players
        if players > most and entry.figure.kind == "player" and len(entry.attempts) == 1:
            self._say(Notice(NoticeKind.REFUSED, wording.too_many(players, most)))

    def _say_weight(self, grams: float, words: str, verdict: Verdict | None = None) -> None:
        text = f"{grams:.2f} g: {words}."
        self._say(Notice(NoticeKind.WEIGHT, text, number=grams, detail=verdict))
