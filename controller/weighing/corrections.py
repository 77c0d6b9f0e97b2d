"""The official's commands about the figures: the order of the calls, their text, and rulings."""

from controller.core.commands import Name
from controller.core.refusal import Refused
from controller.core.structs import replace
from controller.weighing import facts as f
from controller.weighing import wording
from controller.weighing.clearance import is_void
from controller.weighing.commands import ForInspection, Jersey, Note, Place
from controller.weighing.figure import MOST_FIGURES, Figure, FigureKind
from controller.weighing.inspection import Entry, Inspection, described
from controller.weighing.recognize import predecessors, recognize
from controller.weighing.store import OpenWeighIn
from controller.weighing.weigh_ins import WeighIns


class ForFigure(ForInspection, frozen=True):
    figure: Place


class SkipFigure(ForInspection, frozen=True):
    """Passes over the figure that is called. It is refused if `figure` is not that one."""

    figure: Place | None = None

    def run(self, weigh_ins: WeighIns) -> None:
        now = self.still_open(weigh_ins)[0]
        place = _called(weigh_ins, now)
        if place is None:
            raise Refused("Every figure has been called.")
        if self.figure not in (None, place):
            raise Refused(f"Figure {self.figure} is no longer the one that is called.")
        if not now.queue:
            raise Refused("With no roster there is nothing to skip. Place a figure, or finish.")
        now.uncall(place)


class PreviousFigure(ForInspection, frozen=True):
    """Goes back one figure."""

    def run(self, weigh_ins: WeighIns) -> None:
        now, inspection = self.still_open(weigh_ins)
        place = _called(weigh_ins, now)
        earlier = [one for one in inspection.entries[: place and place - 1] if not one.removed]
        if not earlier:
            raise Refused("This is the first figure.")
        now.call_first(earlier[-1].place)


class WeighAgain(ForFigure, frozen=True):
    """Calls a figure next. Here and elsewhere, `figure` is its place in the order, from 1."""

    def run(self, weigh_ins: WeighIns) -> None:
        now = self.still_open(weigh_ins)[0]
        now.call_first(weigh_ins.entry(now, self.figure).place)


class AddFigure(ForInspection, frozen=True):
    """Lists another figure, which is called after those that are waiting."""

    number: Jersey = ""
    position: Name = ""
    name: Name = ""
    kind: FigureKind = "player"

    def run(self, weigh_ins: WeighIns) -> None:
        figure = Figure(self.number.strip(), self.position.strip(), self.name.strip(), self.kind)
        _list(weigh_ins, *self.still_open(weigh_ins), figure)


class EditFigure(ForFigure, frozen=True):
    """Corrects a figure's text, or replaces its note. After the finish, it can only add a missing
    `number`."""

    number: Jersey | None = None
    position: Name | None = None
    name: Name | None = None
    kind: FigureKind | None = None
    note: Note | None = None

    def run(self, weigh_ins: WeighIns) -> None:
        inspection = self.named(weigh_ins)
        now = weigh_ins.progress.of(inspection)
        given = {key: getattr(self, key) for key in (*Figure.__struct_fields__, "note")}
        edit = f.Described("", **{key: t.strip() for key, t in given.items() if t is not None})
        if now and self.figure == weigh_ins.called(now) == len(inspection.entries) + 1:
            _list(weigh_ins, now, inspection, described(Figure(""), [edit]))
        entry = inspection.entry(self.figure, even_if_removed=now is not None)
        before, after = entry.figure, described(entry.figure, [edit])
        only_a_number = edit.number and edit == f.Described("", edit.number)
        if now is None and not (only_a_number and (entry.late_numbers or not before.number)):
            raise Refused(
                f"Inspection {inspection.number} is finished. Only a missing number can be added."
            )
        if entry.listed.figure.judged and before.judged and not after.judged:
            _refuse_if_failed(entry, weigh_ins.teams.fails(entry), after.kind)
        if after.kind == "player" != before.kind and not entry.removed:
            _refuse_another_player(inspection)
        if after != before or edit.note is not None:
            weigh_ins.add(inspection, replace(edit, entry=entry.id))
        if after.public != before.public and entry.replaces:
            weigh_ins.add(inspection, f.Replaces(entry.id, ""))
        if after != before:
            weigh_ins.add(inspection, *predecessors(weigh_ins.teams, inspection, entry))


class RemoveFigure(ForFigure, frozen=True):
    """Takes a figure out of the count and off the team. The others keep their places."""

    def run(self, weigh_ins: WeighIns) -> None:
        now, inspection = self.still_open(weigh_ins)
        entry = inspection.entry(self.figure)
        if now.on_pan == entry.place:
            weigh_ins.lose_sight(now)
        against = tuple(key for one in weigh_ins.teams.on_team(entry) for key in one.against)
        # If it had taken the place of another figure on this list, that one gets it back.
        took = {one.replaces for one in weigh_ins.teams.of(inspection).entries(entry.figure_id)}
        back = [
            f.Replaces(o.id, entry.figure_id) for o in inspection.entries if o.figure_id in took
        ]
        weigh_ins.add(inspection, f.Removed(entry.id, against), *back)
        now.uncall(entry.place)


class VoidWeight(ForFigure, frozen=True):
    """Voids a figure's weights in this inspection as a stray load, and calls it next."""

    def run(self, weigh_ins: WeighIns) -> None:
        now, inspection = self.still_open(weigh_ins)
        entry = inspection.entry(self.figure)
        weights = tuple(one.weight.id for one in entry.attempts if not is_void(one))
        if not weights:
            raise Refused("That figure has no weight to void.")
        if now.on_pan == entry.place:
            weigh_ins.lose_sight(now)
        weigh_ins.add(inspection, f.Withdrawn(weights))
        if not weigh_ins.teams.result(entry).barred:
            now.call_first(entry.place)


class RuleOnFigure(ForFigure, frozen=True):
    """Allows a close figure, rules a figure out, or reverses an earlier ruling."""

    allowed: bool
    note: Note = ""

    def run(self, weigh_ins: WeighIns) -> None:
        (now, inspection), allowed = self.still_open(weigh_ins), self.allowed
        entry = inspection.entry(self.figure) if allowed else weigh_ins.entry(now, self.figure)
        found = weigh_ins.teams.result(entry)
        verdict = found.weight.verdict if found.weight and found.figure.judged else "pass"
        if allowed and found.weight is None:
            raise Refused("That figure has not been weighed. Weigh it first (6.3).")
        if allowed and verdict == "fail":
            raise Refused("That figure is too heavy, and sits out until it passes. Weigh it again.")
        # A ruling on a weight ends with the next weight. Any other stands until it is reversed.
        on = found.weight.id if found.weight and (allowed or verdict != "pass") else ""
        rulings = (one for one in found.rulings if not one.look)
        earlier = tuple(one.id for one in rulings if allowed or one.weight or not on)
        ruled = f.Ruled(entry.id, allowed, self.note.strip(), on)
        weigh_ins.add(inspection, *[f.Withdrawn(earlier)] * bool(earlier), ruled)
        now.uncall(entry.place)


class MarkLook(ForInspection, frozen=True):
    """With a `figure`, `ok=false` rules it out for that look, and `ok=true` withdraws the finding.
    With none, it checks the look off for the whole team."""

    look: f.Look
    ok: bool
    figure: Place | None = None
    note: Note | None = None

    def run(self, weigh_ins: WeighIns) -> None:
        now, inspection = self.still_open(weigh_ins)
        if self.figure is None:
            weigh_ins.add(inspection, f.Looked(self.look, self.ok))
            return
        entry, result = weigh_ins.entry(now, self.figure), weigh_ins.teams.result
        found = tuple(one.id for one in result(entry).rulings if one.look == self.look)
        if self.note is not None:
            weigh_ins.add(inspection, f.Described(entry.id, note=self.note.strip()))
        if not (self.ok or found):
            weigh_ins.add(inspection, f.Ruled(entry.id, allowed=False, look=self.look))
            if entry.place != weigh_ins.called(now):
                now.uncall(entry.place)
        elif self.ok and found:
            weigh_ins.add(inspection, f.Withdrawn(found))
            if result(entry).outcome == "not-weighed" and entry.place not in now.queue:
                now.queue.append(entry.place)


COMMANDS = (
    SkipFigure, PreviousFigure, WeighAgain, AddFigure, EditFigure, RemoveFigure, VoidWeight,
    RuleOnFigure, MarkLook,
)  # fmt: skip


def _called(weigh_ins: WeighIns, now: OpenWeighIn) -> int | None:
    if now.on_pan:
        raise Refused("Lift the figure from the pan first.")
    return weigh_ins.called(now)


def _list(weigh_ins: WeighIns, now: OpenWeighIn, inspection: Inspection, figure: Figure) -> None:
    if len(inspection.entries) >= MOST_FIGURES:
        raise Refused(f"A weigh-in holds {MOST_FIGURES} figures at most.")
    if figure.kind == "player":
        _refuse_another_player(inspection)
    new = {entry.id for entry in inspection.entries}
    known = [one for one in weigh_ins.teams.figures(inspection) if one.id not in new]
    # A second figure with the number of one on this list is a twin, whoever else wears it.
    figures = [figure, *(one.figure for one in inspection.entries)]
    joins = inspection.started.purpose == "pre-game"
    id_ = recognize(figures, known, one_unit=now.whole_team or not joins)[0]
    weigh_ins.add(inspection, f.Listed(figure, "" if id_ in inspection.by_figure else id_, joins))
    now.queue.append(len(inspection.entries))
    weigh_ins.add(inspection, *predecessors(weigh_ins.teams, inspection, inspection.entries[-1]))


def _refuse_if_failed(entry: Entry, fails: set[str], kind: FigureKind) -> None:
    """A new figure that has failed only here may be a passer that nobody had yet described."""
    if fails if entry.listed.known_as else fails.difference(entry.inspection.attempts):
        raise Refused(
            f"A new kind lifts no fail. If this was always a {kind}, remove it and add it as one."
        )


def _refuse_another_player(inspection: Inspection) -> None:
    if inspection.players >= inspection.started.max_players:
        raise Refused(wording.too_many(inspection.players + 1, inspection.started.max_players))
