"""Files inspections under their teams, and keeps clearance.py's answers while they hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from controller.core.league_teams import LeagueTeam, TeamFinder
from controller.core.names import name_key
from controller.weighing.clearance import Clearance, in_entry, on_team, within_limit
from controller.weighing.facts import Assigned, Fact, SharedRecord, Started, facts_of
from controller.weighing.inspection import Entry, Inspection

MOST_NAMED = 6  # Every screen gets a summary at every press.


class Summary(Struct, frozen=True):
    team: str
    figures: int
    cleared: int
    not_cleared: tuple[str, ...]  # These are the first few, by number only.
    waiting: int
    unchecked: int
    too_many_players: bool


class Team:
    """A fact costs only the figures that it bears on, however many weigh-ins the team has had."""

    def __init__(self, name: str = "") -> None:
        self.name = name  # It is empty unless the league lists the team.
        self.inspections: list[Inspection] = []  # These are oldest first.
        self._stale: set[str] = set()  # These figures' places on the team must be decided again.
        self._on_team: dict[str, Clearance | None] = {}
        self._in_entry: dict[str, dict[Entry, Clearance]] = defaultdict(dict)
        self._lists: dict[Inspection | None, list[Clearance]] = {}

    def forget(self, figures: Iterable[str]) -> None:
        self._lists = {}
        vars(self).pop("summary", None)
        for id_ in figures:
            self._stale.add(id_)
            self._in_entry.pop(id_, None)

    def catch_up(self, inspection: Inspection | None = None) -> Iterator[object]:
        """At each step it judges one figure that has changed, on the team or in this inspection."""
        yield from map(self.figure, list(self._stale))
        for entry in inspection.entries if inspection else ():
            if entry not in self._in_entry[entry.bears_on[0]]:
                yield self._result(entry)

    def entries(self, id_: str) -> list[Entry]:
        return [entry for one in self.inspections for entry in one.by_figure.get(id_, ())]

    def figure(self, id_: str) -> Clearance | None:
        if id_ in self._stale:
            self._stale.remove(id_)
            self._on_team[id_] = on_team(id_, self.entries(id_), self.inspections)
        return self._on_team.get(id_)

    def figures(self) -> list[Clearance]:
        if None not in self._lists:
            ids = dict.fromkeys(id_ for one in self.inspections for id_ in one.by_figure)
            self._lists[None] = within_limit(filter(None, map(self.figure, ids)))
        return self._lists[None]

    def results(self, inspection: Inspection) -> list[Clearance]:
        if inspection not in self._lists:
            self._lists[inspection] = within_limit(map(self._result, inspection.entries))
        return self._lists[inspection]

    @cached_property
    def summary(self) -> Summary | None:
        if not (figures := self.figures()):
            return None
        out, latest = [one for one in figures if not one.cleared], self.inspections[-1]
        # A fail comes first, so that figures that only lack a weight or a check never hide it.
        out.sort(key=lambda one: (one.outcome == "waiting", not one.against))
        players = sum(one.figure.kind == "player" for one in figures)
        return Summary(
            team=self.name or latest.team,
            figures=len(figures),
            cleared=len(figures) - len(out),
            not_cleared=tuple(one.figure.short_name for one in out[:MOST_NAMED]),
            waiting=sum(one.outcome == "waiting" for one in out),
            unchecked=sum(one.unchecked for one in figures),
            too_many_players=players > latest.started.max_players,
        )

    def _result(self, entry: Entry) -> Clearance:
        known = self._in_entry[entry.bears_on[0]]
        if entry not in known:
            known[entry] = in_entry(entry, self.entries(entry.figure_id))
        return known[entry]


class Teams:
    def __init__(
        self, records: Iterable[SharedRecord] = (), league: Sequence[LeagueTeam] = ()
    ) -> None:
        self.inspections: dict[str, Inspection] = {}
        self.records: dict[str, dict[str, SharedRecord]] = defaultdict(dict)  # by inspection
        self.set_league(league)
        self.put(*records)

    def set_league(self, league: Sequence[LeagueTeam]) -> None:
        """A team that the league renames, or merges with another, keeps its weigh-ins."""
        self.league, self._find = league, TeamFinder(league)
        self._teams: dict[object, Team] = {}
        for inspection in self.inspections.values():
            self._file(inspection)

    def put(self, *records: SharedRecord) -> None:
        """Reads their inspections afresh, since the new facts may belong among the old."""
        for record in records:
            self.records[record.inspection][record.id] = record
        for id_ in dict.fromkeys(record.inspection for record in records):
            facts = facts_of(self.records[id_].values())
            if facts and isinstance(facts[0], Started) and facts[0].id == id_:
                if id_ in self.inspections:
                    self._unfile(self.inspections[id_])
                self._file(Inspection(facts[0], facts))

    def add(self, inspection: Inspection, fact: Fact) -> None:
        """Takes a new fact of this rig's, which comes after all the others."""
        if isinstance(fact, Assigned):
            self._unfile(inspection)
            inspection.add(fact)
            self._file(inspection)
        else:
            self.of(inspection).forget(inspection.add(fact))

    def all_records(self) -> list[SharedRecord]:
        return [record for of_one in self.records.values() for record in of_one.values()]

    def of(self, team: str | Inspection) -> Team:
        """Gives the team with this name, or an inspection's team."""
        return self._teams.get(self._key(team)) or Team()

    def figures(self, team: str | Inspection) -> list[Clearance]:
        return self.of(team).figures()

    def results(self, inspection: Inspection) -> list[Clearance]:
        """Gives the result of each of an inspection's entries, in their order."""
        return self.of(inspection).results(inspection)

    def result(self, entry: Entry) -> Clearance:
        return self.results(entry.inspection)[entry.place - 1]

    def on_team(self, entry: Entry) -> list[Clearance]:
        """Gives the team's figure that an entry is, or those that it may be."""
        return list(filter(None, map(self.of(entry.inspection).figure, entry.bears_on)))

    def fails(self, entry: Entry) -> set[str]:
        """Gives the weights over the limit that stand against an entry's figure."""
        figures = self.on_team(entry)
        rulings = {ruling.id for one in figures for ruling in one.rulings}
        return {key for one in figures for key in one.against} - rulings

    def assigned(self, name: str) -> Assigned:
        listed = self._find(name)
        return Assigned(name, listed.id if listed else "")

    def summaries(self) -> list[Summary]:
        found = (one.summary for key, one in self._teams.items() if not isinstance(key, Inspection))
        return sorted(filter(None, found), key=lambda one: name_key(one.team))

    def jerseys(self, team: str) -> dict[str, bool]:
        """Says of each number whether all who wear it are cleared. A player's passer or kicker
        does not bear on him (7.7)."""
        figures = [one for one in self.figures(team) if one.figure.number]
        players = {one.figure.number for one in figures if one.figure.kind == "player"}
        own = [o for o in figures if o.figure.kind == "player" or o.figure.number not in players]
        out = {one.figure.number for one in own if not one.cleared}
        return {one.figure.number: one.figure.number not in out for one in figures}

    def _key(self, team: str | Inspection) -> object:
        """An inspection with no team stands alone."""
        name, id_ = (team, "") if isinstance(team, str) else (team.team, team.team_id)
        return self._find(name, id_) or name_key(name) or team

    def _file(self, inspection: Inspection) -> None:
        key = self._key(inspection)
        team = self._teams.setdefault(key, Team(key.name if isinstance(key, LeagueTeam) else ""))
        self.inspections[inspection.id] = inspection
        team.inspections.append(inspection)
        team.inspections.sort(key=lambda one: (one.started.clock, one.id))
        team.forget(inspection.figure_ids)

    def _unfile(self, inspection: Inspection) -> None:
        self.of(inspection).inspections.remove(inspection)
        self.of(inspection).forget(inspection.figure_ids)
