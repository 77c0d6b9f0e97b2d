"""Tells which of a team's figures the official means. Text is used only here, and only once:
from then on the figure is known by its id."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from controller.core.names import name_key
from controller.weighing.clearance import Clearance
from controller.weighing.facts import Replaces
from controller.weighing.figure import Figure
from controller.weighing.inspection import Entry, Inspection
from controller.weighing.teams import Teams


def alike(one: Figure, other: Figure, by_number: bool = True) -> bool:
    """Nothing that is given of both differs, and they share a name, a number with its position, or
    else just a number if that is enough."""
    if (one.kind, one.number) != (other.kind, other.number):
        return False
    texts = ((one.name, other.name), (one.position, other.position))
    agreed = [name_key(a) == name_key(b) for a, b in texts if a and b]
    return all(agreed) and bool((one.number and (by_number or agreed)) or (one.name and other.name))


def _same_list(figures: Sequence[Figure], known: Sequence[Clearance]) -> bool:
    """Says whether one list holds the other. If not, the new one may be another unit of the team,
    whose 12 is another figure (7.7)."""
    new, old = {one.public for one in figures}, {one.figure.public for one in known}
    return new <= old or old <= new


def recognize(figures: Sequence[Figure], known: Sequence[Clearance], one_unit: bool) -> list[str]:
    """Gives each figure's id where neither of the two could be anyone else, and otherwise "".

    A twin's pass must not lift a fail, so a number alone names a figure with something against it
    only if the official has said that the list is of the `one_unit` that the team already has.
    """
    wearers, by_number = defaultdict(list), one_unit or _same_list(figures, known)
    for one in known:
        wearers[one.figure.number].append(one)
    matches = [
        [o for o in wearers[new.number] if alike(new, o.figure, by_number)] for new in figures
    ]
    claims = Counter(one.id for found in matches for one in found)

    def id_of(figure: Figure, found: list[Clearance]) -> str:
        if len(found) != 1 or claims[found[0].id] != 1:
            return ""
        sure = one_unit or not found[0].against or alike(figure, found[0].figure, by_number=False)
        return found[0].id if sure else ""

    return list(map(id_of, figures, matches))


def may_be_a_twin(teams: Teams, entry: Entry) -> bool:
    """Says whether only its bare number ties an entry to a figure that has since failed."""
    inspection = entry.inspection
    others = [one for one in teams.of(inspection).entries(entry.figure_id) if one is not entry]
    named = any(alike(entry.listed.figure, one.figure, by_number=False) for one in others)
    failed = any(key not in inspection.attempts for key in teams.fails(entry))
    return entry.listed.joins and bool(entry.listed.known_as) and failed and not named


def predecessors(teams: Teams, inspection: Inspection, only: Entry | None = None) -> list[Replaces]:
    """Keeps figures that were not recognized when they were listed from being counted twice.

    Each may be another with the same number, so it lifts nothing from its predecessor. It only
    takes its place on the team, and only while nothing stands against that one.
    """
    entries = [only] if only else inspection.entries
    began = inspection.started.clock
    earlier = [o for o in teams.figures(inspection) if o.latest and o.latest.weight.clock < began]
    # A number that is typed by itself may be followed by any others, so only a roster can differ.
    by_number = bool(only) or _same_list([one.figure for one in entries], earlier)
    taken = {entry.figure_id for entry in inspection.entries}.union(inspection.replaced)
    free = [one for one in earlier if one.id not in taken and (one.cleared or one.against)]
    free.sort(key=lambda one: not one.cleared)
    facts = []
    for entry in entries:
        new = not (entry.listed.known_as or entry.listed.maybe or entry.replaces)
        if new and (found := [one for one in free if alike(entry.figure, one.figure, by_number)]):
            free.remove(found[0])
            facts.append(Replaces(entry.id, found[0].id))
    return facts
