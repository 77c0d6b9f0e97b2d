"""Decides who is cleared. Nothing else does, and it depends only on the facts.

1. `proof` says what a weight is worth. It is proven if the pan was at zero on either side of it,
   and it lies between two good checks of its scale.
2. `_assess` says how one figure stands. Each weight names the weights that it knew of, so a later
   one takes over only from those. The figure is cleared if every weight that nothing has taken
   over from is a proven pass, and no ruling stands against it.
3. `on_team` says whether it is on its team. A figure with anything against it stays until the
   official takes it off.
"""

import dataclasses
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from controller.core.structs import replace
from controller.weighing.facts import Ids, Look, Ruled, Weighed
from controller.weighing.figure import Figure
from controller.weighing.inspection import Attempt, Entry, Inspection, described
from controller.weighing.scale import CheckWeighing

VoidReason = Literal["not-lifted", "stray", "zero", "check", "no-zero", "no-check"]
Proof = Literal["proven", "unchecked", "waiting"] | VoidReason
# These run from the worst to the best.
Outcome = Literal[
    "removed", "rejected", "fail", "close", "not-weighed", "surplus", "waiting", "allowed", "pass",
    "recorded",
]  # fmt: skip
_VOID = frozenset(get_args(VoidReason))
_OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


class Clearance(NamedTuple):
    """How one figure stands."""

    id: str
    figure: Figure
    outcome: Outcome
    latest: Attempt | None  # This weight decides, unless it is void.
    weights: Ids  # A new weight or ruling names these.
    rulings: tuple[Ruled, ...]  # These still apply.
    against: Ids  # Something must name these before the figure can play or leave the team.
    unchecked: bool
    listed_in: Inspection | None = None  # It counts toward this list's limit of players.

    @property
    def cleared(self) -> bool:
        return self.outcome in ("pass", "allowed", "recorded")

    @property
    def findings(self) -> tuple[Look, ...]:
        return tuple(one.look for one in self.rulings if one.look)

    @property
    def weight(self) -> Weighed | None:
        """This is the weight that decides, if it is not void."""
        return self.latest.weight if self.latest and not is_void(self.latest) else None

    @property
    def barred(self) -> bool:
        """The figure is ruled out whatever it weighs."""
        return any(not (one.allowed or one.weight) for one in self.rulings)


def can_prove(reference_g: float, limit_g: float) -> bool:
    """A light reference hides a wrong gain that would pass a heavy figure."""
    return reference_g >= limit_g


def is_good(check: CheckWeighing | None, limit_g: float) -> bool:
    return check is not None and check.ok and can_prove(check.reference_g, limit_g)


def awaits_check(attempt: Attempt, scale: str | None) -> bool:
    """Says whether the next check of this scale bears on the weight."""
    settled = any(not one.far_off for one in attempt.closing)
    return attempt.weight.scale == scale and not (settled or attempt.weight.unlifted)


def proof(attempt: Attempt) -> Proof:
    weight, closing = attempt.weight, [one.check for one in attempt.closing]
    if weight.unlifted:
        return "not-lifted"
    if attempt.stray:
        return "stray"
    if "wrong" in attempt.zeros:
        return "zero"
    if not all(check.ok for check in closing):
        return "check"
    # A fail stands with no proof, but without it the fail takes over from no other weight.
    too_heavy = weight.verdict == "fail"
    if "missed" in attempt.zeros:
        return "waiting" if too_heavy else "no-zero"
    if not attempt.zeros:
        return "waiting"
    if weight.unchecked:
        return "unchecked"
    if not closing:
        return "waiting"
    inspection = attempt.entry.inspection
    opening, limit_g = inspection.checks.get(weight.opening_check), inspection.started.limit_g
    if opening and all(is_good(check, limit_g) for check in (opening.check, *closing)):
        return "proven"
    return "waiting" if too_heavy else "no-check"


def is_void(attempt: Attempt) -> bool:
    return proof(attempt) in _VOID


def _evidence(
    entries: Iterable[Entry], own: Entry | None = None
) -> tuple[dict[str, Attempt], list[Ruled]]:
    """Gives a figure's weights, and its rulings that are not withdrawn.

    For the result of its `own` entry, the others count only up to that inspection's finish.
    """
    end = own.inspection.finished.clock if own and own.inspection.finished else math.inf
    attempts, rulings, withdrawn = {}, [], set[str]()
    for entry in entries:
        until = math.inf if entry is own else end
        # What was discarded, or may be of another figure, can only count against this one.
        discarded = entry is not own and entry.inspection.discarded
        may_clear = entry is own or not (discarded or entry.listed.maybe)
        for attempt in entry.attempts:
            weight = attempt.weight
            counts = (may_clear or weight.verdict != "pass") and not weight.unlifted
            if counts and weight.clock <= until:
                attempts[weight.id] = attempt if may_clear else _knowing_nothing(attempt)
        for ruling in entry.rulings:
            if ruling.clock <= until and (may_clear or not ruling.allowed):
                rulings.append(ruling)
        if entry.inspection.withdrawn and not discarded:
            withdrawn |= {key for key, at in entry.inspection.withdrawn.items() if at <= until}
    return attempts, [one for one in rulings if one.id not in withdrawn]


def _knowing_nothing(attempt: Attempt) -> Attempt:
    """It then takes over from no other weight, so a close one cannot soften a fail."""
    return dataclasses.replace(attempt, weight=replace(attempt.weight, knows=()))


def _assess(id_: str, figure: Figure, attempts: dict[str, Attempt], made: list[Ruled]) -> Clearance:
    known = {key for one in attempts.values() for key in one.weight.knows}
    latest = {key: proof(one) for key, one in attempts.items() if key not in known}
    weighed = {key for key in latest if latest[key] not in _VOID}
    over_limit = _over_limit(attempts) if figure.judged else []
    rulings = tuple(one for one in made if not one.weight or one.weight in weighed)
    allowed = {one.weight for one in rulings if one.allowed}

    def outcome_of(key: str) -> Outcome:
        verdict = attempts[key].weight.verdict
        if key not in weighed:
            fails = (one for one in over_limit if one.weight.verdict == "fail")
            return "not-weighed" if all(map(is_void, fails)) else "fail"
        if not figure.judged:
            return "recorded"
        if verdict == "fail" or (verdict == "close" and key not in allowed):
            return verdict
        if latest[key] == "waiting":
            return "waiting"
        return "allowed" if verdict == "close" else "pass"

    worst = min(latest, key=lambda key: _OUTCOMES.index(outcome_of(key)), default=None)
    outcome: Outcome = "not-weighed" if worst is None else outcome_of(worst)
    bars = [one.id for one in rulings if not one.allowed]
    passed = outcome in ("pass", "allowed") and not bars
    return Clearance(
        id=id_,
        figure=figure,
        outcome="rejected" if bars else outcome,
        latest=None if worst is None else attempts[worst],
        weights=tuple(latest),
        rulings=rulings,
        against=() if passed else (*bars, *(one.weight.id for one in over_limit)),
        unchecked=passed and "unchecked" in latest.values(),
    )


def _over_limit(attempts: dict[str, Attempt]) -> list[Attempt]:
    """Gives the weights over the limit that no proven weight knew of, even through others."""
    over = [one for one in attempts.values() if one.weight.verdict != "pass" and not one.stray]
    lifting = [one for one in attempts.values() if over and proof(one) in ("proven", "unchecked")]
    lifted: set[str] = set()
    while lifting:
        new = [key for key in lifting.pop().weight.knows if key not in lifted]
        lifted.update(new)
        lifting += [attempts[key] for key in new if key in attempts]
    return [one for one in over if one.weight.id not in lifted]


def on_team(id_: str, entries: list[Entry], inspections: Sequence[Inspection]) -> Clearance | None:
    """Takes a figure's entries and its team's inspections, oldest first. Gives None if the figure
    is not on the team."""
    own = [entry for entry in entries if not entry.listed.maybe]
    if not own:
        return None  # The inspection that listed this figure has yet to arrive.
    attempts, rulings = _evidence(entries)
    joins = [one for one in own if one.inspection.counts and (one.listed.joins or one.replaces)]
    listed = joins[-1].listed if joins else own[0].listed
    # What was discarded cannot free one of the team's figures from the limit.
    kept = (o for o in own if o.figure.judged or not (o.inspection.discarded and o.listed.known_as))
    edits = [edit for entry in kept for edit in entry.edits if edit.clock > listed.clock]
    figure = described(listed.figure, sorted(edits, key=lambda one: (one.clock, one.id)))
    found = _assess(id_, figure, attempts, rulings)
    replaced = max([one.replaced.get(id_, 0) for one in inspections if one.counts], default=0)
    if removals := [one.removed for one in own if one.removed and not one.inspection.discarded]:
        stays = bool(set(found.against).difference(*(one.knows for one in removals)))
    elif joins or replaced:
        stays = bool(found.against) or (bool(joins) and listed.clock > replaced)
    else:  # It was challenged or repaired, and nobody said that it is one of the team's.
        weighed = any(not one.stray for one in attempts.values())
        stays = bool(found.against) or (weighed and not found.cleared)
    return found._replace(listed_in=joins[-1].inspection if joins else None) if stays else None


def in_entry(entry: Entry, entries: list[Entry]) -> Clearance:
    """Gives one entry's result, in the light of what its figure's entries held by the finish."""
    inspection = entry.inspection
    others = [one for one in entries if one.inspection is not inspection]
    attempts, rulings = _evidence([*others, entry], own=entry)
    if not entry.attempts:
        attempts = {}  # An earlier weight is no result of this inspection.
    found = _assess(entry.figure_id, entry.figure, attempts, rulings)
    if entry.removed or (inspection.discarded and found.cleared):
        return found._replace(outcome="removed", unchecked=False)
    return found._replace(listed_in=inspection)


def within_limit(figures: Iterable[Clearance]) -> list[Clearance]:
    """A list may hold only so many players (6.1), and those after the last are not cleared."""
    players: Counter[Inspection] = Counter()
    within = list(figures)
    for index, found in enumerate(within):
        if found.listed_in and found.figure.kind == "player":
            players[found.listed_in] += 1
            surplus = players[found.listed_in] > found.listed_in.started.max_players
            if surplus and (found.cleared or found.outcome == "waiting"):
                within[index] = found._replace(outcome="surplus", unchecked=False)
    return within
