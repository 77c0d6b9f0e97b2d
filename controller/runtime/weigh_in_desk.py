"""Runs the weigh-in: the pan and the official's commands go in, and calls and verdicts come out."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from controller.game.commands import Command
from controller.game.facts import Refused
from controller.game.phases import Phase
from controller.inspection import commands, weigh_in
from controller.inspection.calibration import Checking
from controller.inspection.figure import Figure
from controller.inspection.pan import CLUTTER_G
from controller.inspection.records import CheckWeighing, Inspection
from controller.inspection.verdict import WORDS, Verdict, judge
from controller.inspection.wording import STATUSES, label
from controller.runtime.hub import View
from controller.runtime.notices import Notice, NoticeKind
from controller.runtime.rig import Rig
from controller.runtime.scale_station import ScaleStation
from controller.store.inspections import InspectionStore

# A figure that is knocked, or shaken by the board, settles again within this, and is not news.
SAME_LOAD_G = 0.025

C = TypeVar("C", bound=Command)


class WeighInDesk:
    def __init__(self, rig: Rig, station: ScaleStation) -> None:
        self._rig = rig
        self._hub = hub = rig.hub
        self.station = station
        self.store = InspectionStore(rig.journal)
        self.revision = 0
        self.voided: list[str] = []  # in finished records; shown until another weigh-in starts
        self._told: tuple[float, Verdict | None] | None = None
        self._called: tuple[int, int | None] | None = None
        # Forgotten with the scale: another day's zero says nothing about a finished record.
        self._finished_on_old_zero: list[Inspection] = []
        self._scale_identity: str | None = None
        if self.inspection and self.inspection.current is None:
            self._called = (
                self.inspection.number,
                None,
            )  # its end was announced before the restart
        self._change(weigh_in.lost_sight)
        station.on_change.append(self._follow_pan)
        station.on_check.append(self._checked)
        hub.add_command(commands.LoadRoster, self._load_roster)
        hub.add_command(commands.StartWeighIn, self._start)
        hub.add_command(commands.FinishWeighIn, self._finish)
        hub.add_command(commands.SkipCheck, self._skip_check)
        hub.add_command(commands.CancelCalibration, self._cancel_calibration)
        self._add(commands.SkipFigure, weigh_in.skip)
        self._add(commands.PreviousFigure, lambda now, _: weigh_in.go_back(now))
        self._add(commands.WeighAgain, weigh_in.weigh_again)
        self._add(commands.EditFigure, weigh_in.edit)
        self._add(commands.MarkLook, weigh_in.mark)
        self._add(commands.RuleOnFigure, lambda now, c: weigh_in.rule(now, c, hub.wall_time()))

    @property
    def inspection(self) -> Inspection | None:
        return self.store.open[-1] if self.store.open else None

    @property
    def limits_g(self) -> tuple[float, float]:
        """An inspection keeps the limit and band that it began with."""
        rules = self.inspection or self._rig.league.inspection
        return rules.limit_g, rules.close_band_g

    @property
    def verdict(self) -> Verdict | None:
        grams, now = self.station.figure_g, self.inspection
        if grams is None or (now and now.on_pan and not now.entry(now.on_pan).judged):
            return None
        return judge(grams, *self.limits_g)

    def _add(self, shape: type[C], step: Callable[[Inspection, C], Inspection]) -> None:
        def run(command: C, _: str) -> None:
            before = self._open()
            after = step(before, command)
            if after.current != before.current and self._pan_is_loaded():
                after = replace(after, pan_must_empty=True)  # it was put there for the last call
            self._keep(after)
            self._call()

        self._hub.add_command(shape, run)

    def _pan_is_loaded(self) -> bool:
        pan = self.station.scale.pan
        pan.count_arriving_load()
        return bool(pan.loaded)

    def _open(self) -> Inspection:
        if self.inspection is None:
            raise Refused("No weigh-in is open. Start one.")
        return self.inspection

    def _change(self, step: Callable[[Inspection], Inspection]) -> None:
        if self.inspection is not None:
            self._keep(step(self.inspection))

    def _keep(self, inspection: Inspection) -> None:
        if inspection != self.inspection:
            self.store.update(inspection)
            self._changed()

    def _changed(self) -> None:
        self.revision += 1
        self._hub.changed()

    def _load_roster(self, command: commands.LoadRoster, _: str) -> None:
        weigh_in.check_roster(command.figures, self._rig.league.inspection.max_players)
        self.store.set_roster(command.figures)
        self._changed()

    def _start(self, command: commands.StartWeighIn, _: str) -> View:
        challenge = command.purpose == "challenge"
        if not challenge and (command.number or command.kind != "player"):
            raise Refused("Only a challenge takes a number and a kind. Add purpose=challenge.")
        blank = self._blank(command)
        figures = (Figure(command.number, kind=command.kind),) if challenge else self.store.roster
        weigh_in.check_roster(figures, blank.max_players)
        self._make_way(challenge)
        if not challenge:
            self.store.set_roster(())
        self.store.add(weigh_in.begin(blank, figures))
        self.station.last_result, self.voided = None, []
        self._changed()
        self._take_over()
        return {"inspection": blank.number}

    def _blank(self, command: commands.StartWeighIn) -> Inspection:
        game, league = self._rig.table.state, self._rig.league
        if command.purpose == "half-time":
            if game.live and game.playoff:
                raise Refused(
                    "In a playoff, figures may not be repaired until the game ends (5.1)."
                )
            if game.phase is not Phase.HALFTIME:
                raise Refused("It is not half-time. During play, challenge the figure (6.3).")
        reference_g = command.reference_g or self.station.usual_reference_g
        if command.check and reference_g is None:
            raise Refused("Give reference_g for the check weighing, or check=false to go without.")
        in_game = game.live and command.purpose != "pre-game"
        sides = {"home": game.home, "away": game.away} if game.live else {}
        return Inspection(
            number=self.store.last_number + 1,
            team=sides.get(command.team, command.team.strip()),
            purpose=command.purpose,
            official=command.official.strip(),
            game=f"{game.away} at {game.home}, period {game.period}" if in_game else "",
            league=league.name,
            limit_g=league.inspection.limit_g,
            close_band_g=league.inspection.close_band_g,
            max_players=league.inspection.max_players,
            started_at=self._hub.wall_time(),
            check_due_g=reference_g if command.check else None,
        )

    def _make_way(self, challenge: bool) -> None:
        """Finishes what has nothing left to do. A challenge waits for no weigh-in (6.3)."""
        in_the_way = [one for one in self.store.open if not challenge or one.purpose == "challenge"]
        for one in in_the_way:
            if one.queue or one.open_ended or any(e.outcome == "close" for e in one.entries):
                whose = f" for {one.team}" if one.team else ""
                what = "challenge" if one.purpose == "challenge" else "weigh-in"
                raise Refused(f"The {what}{whose} is still open. Finish it first.")
        for _ in in_the_way:
            self._close(self._open())
        self._change(weigh_in.lost_sight)

    def _close(self, now: Inspection) -> None:
        finished = weigh_in.finish(now, self._hub.wall_time())
        self._keep(finished)
        if any(attempt.zero_unproven for entry in now.entries for attempt in entry.attempts):
            self._finished_on_old_zero.append(finished)

    def _finish(self, _command: commands.FinishWeighIn, _: str) -> View:
        now = self._open()
        if now.current is not None and now.listed:
            self._announce_done(now)
        self._close(now)
        self._take_over()
        return {"inspection": now.number}

    def _take_over(self) -> None:
        """The scale now serves another inspection, or none."""
        self._called = None
        if isinstance(self.station.procedure, Checking):
            self.station.procedure = None
        self._change(lambda now: replace(now, pan_must_empty=self._pan_is_loaded()))
        self._follow_pan()

    def _skip_check(self, _command: commands.SkipCheck, _: str) -> None:
        if self.station.scale.status == "check-failed":
            raise Refused(STATUSES["check-failed"])
        self._keep(weigh_in.skip_check(self._open()))
        self._take_over()

    def _cancel_calibration(self, _command: commands.CancelCalibration, _: str) -> None:
        procedure, now = self.station.procedure, self.inspection
        if procedure is None:
            raise Refused("No calibration or check is under way.")
        if isinstance(procedure, Checking) and now and now.check_due_g:
            raise Refused("This check belongs to the weigh-in. Skip the check instead.")
        self.station.reference_on_pan = self._pan_is_loaded()
        self.station.begin(None)

    def _checked(self, check: CheckWeighing) -> None:
        calibration = self.station.scale.record.calibration
        self._change(lambda now: weigh_in.checked(now, check, calibration))

    def _follow_pan(self) -> None:
        station, pan = self.station, self.station.scale.pan
        self._follow_scale()
        if pan.loaded is False:
            self._told = None
            self._change(weigh_in.lifted)
        elif station.reference_on_pan:
            self._change(lambda now: replace(weigh_in.lost_sight(now), pan_must_empty=True))
        elif station.scale.status == "faulty":
            self._change(weigh_in.lost_sight)
        if pan.zero_confirmed or pan.zero_was_wrong:
            self._prove_zero(pan.zero_was_wrong)
        now = self.inspection
        if now and now.check_due_g and station.procedure is None:
            station.begin(Checking(now.check_due_g))
        grams = station.figure_g
        if grams is not None and grams >= CLUTTER_G:
            self._weighed(grams)
        elif now and now.current and station.scale.status in ("off-zero", "weighed"):
            self._ask_for_empty_pan(pan.settled_g or 0.0)
        self._call()

    def _prove_zero(self, wrong: bool) -> None:
        finished, self._finished_on_old_zero = self._finished_on_old_zero, []
        for before in (*self.store.open, *finished):
            after = weigh_in.prove_zero(before, str(self.station.scale.identity), wrong)
            if after != before:
                self._keep(after)
                if wrong and after.finished_at is not None:
                    self._announce_void(before, after)

    def _follow_scale(self) -> None:
        identity, now = self.station.scale.identity, self.inspection
        if identity == self._scale_identity:
            return
        self._scale_identity, self._told = identity, None
        self._finished_on_old_zero = []
        if identity and now and now.checks and now.checks[-1].scale != identity:
            self._keep(replace(now, check_due_g=now.checks[-1].reference_g))
        self._change(weigh_in.lost_sight)

    def _ask_for_empty_pan(self, grams: float) -> None:
        if self.station.procedure is None and not self.station.reference_on_pan:
            if self._told is None:
                self.station.prompt("empty-pan", "Empty the pan. It must read zero first.")
            self._told = (grams, None)

    def _weighed(self, grams: float) -> None:
        scale, now = self.station.scale, self.inspection
        verdict = judge(grams, *self.limits_g)
        told = self._told
        if told and told[1] in (verdict, None) and abs(grams - told[0]) <= SAME_LOAD_G:
            return
        if now and now.current and (now.pan_must_empty or scale.pan.off_zero):
            self._ask_for_empty_pan(grams)
            return
        self._told = (grams, verdict)
        if now and now.current:
            at, calibration = self._hub.wall_time(), scale.record.calibration
            unproven = not scale.pan.zero_confirmed
            self._keep(weigh_in.weighed(now, grams, at, str(scale.identity), calibration, unproven))
        shown = self.verdict
        text = f"{grams:.2f} g: {WORDS[shown] if shown else 'recorded'}."
        self._hub.announce(Notice(NoticeKind.WEIGHT, text, number=grams, detail=shown))
        after = self.inspection
        if now and after and after.players > max(now.players, now.max_players):
            too_many = weigh_in.too_many(after.players, now.max_players)
            self._hub.announce(Notice(NoticeKind.REFUSED, too_many))

    def _call(self) -> None:
        """Calls the next figure, once, as soon as the pan is ready for it."""
        now, station = self.inspection, self.station
        if now is None or now.on_pan or now.pan_must_empty or station.procedure:
            self._called = None
            return
        call = (now.number, now.current)
        if call == self._called or station.scale.status in ("absent", "uncalibrated"):
            return
        self._called = call
        if now.current is None:
            self._announce_done(now)
            return
        entry = now.entry(now.current)
        text = label(entry.figure, now.current) + (", again." if entry.attempts else ".")
        detail = "again" if entry.attempts else entry.figure.kind
        digits = entry.figure.number or None
        self._hub.announce(Notice(NoticeKind.FIGURE_CALLED, text, now.current, digits, detail))

    def _announce_void(self, before: Inspection, after: Inspection) -> None:
        whose = after.team or f"inspection {after.number}"
        for place, entry in enumerate(after.entries, 1):
            if entry != before.entry(place):
                text = (
                    f"The scale's zero was wrong, so a weight for {whose} is void: "
                    f"{label(entry.figure, place)}. Challenge that figure to weigh it again."
                )
                self.voided.append(text)
                self._hub.announce(Notice(NoticeKind.REFUSED, text))

    def _announce_done(self, now: Inspection) -> None:
        count = now.not_cleared
        text = f"Weigh-in done: {len(now.listed) - count} of {len(now.listed)} cleared."
        self._hub.announce(Notice(NoticeKind.WEIGH_IN_DONE, text, number=count))
