// The dialogs that change the league. Each is given the league as it is.

import { commandDialog } from "../shared/command-form.js";
import { h, toast } from "../shared/dom.js";
import { checkField, choiceField, hint, labelled, numberField, textField } from "../shared/form.js";
import { fetched } from "../shared/link.js";
import { TIE_BREAKERS } from "./parts.js";
import { scoreText, sourceText, teamsText } from "./words.js";

const sorted = (names) => [...names].sort((a, b) => a.localeCompare(b));

/** The form cannot be sent until one of the names has been chosen. */
function nameChoice(title, name, names, chosen) {
  const options = [["", "Choose…"], ...names.map((one) => [one, one])];
  const field = choiceField(title, name, options, chosen);
  field.lastChild.required = true;
  return field;
}

const teamChoice = (/** @type {League} */ { teams }, title, name, chosen) =>
  teams.length
    ? nameChoice(title, name, sorted(teams.map((team) => team.name)), chosen)
    : textField(title, name, { value: chosen, required: true, maxlength: 60 });

export function editTeams(/** @type {League} */ { listed, teams }) {
  const shown = teams.filter(({ id }) => !listed.length || listed.includes(id));
  const rows = shown.map(({ id, name, division }) => ({
    id,
    name: h("input", { value: name, maxlength: 60, "aria-label": `Name of ${name}` }),
    division: h("input", {
      value: division,
      maxlength: 60,
      placeholder: "Division",
      "aria-label": `Division of ${name}`,
    }),
  }));
  const fields = [
    rows.length > 0 &&
      hint(
        "A new spelling follows a team everywhere. Empty a name to take that team off the list.",
      ),
    rows.map(({ name, division }) => h("div.pair.team-row", name, division)),
    labelled("New teams, one a line", h("textarea", { name: "added", rows: rows.length ? 3 : 10 })),
  ];
  async function toCommand({ added }) {
    const typed = [
      ...rows.map(({ id, name, division }) => ({ id, name: name.value, division: division.value })),
      ...added.split("\n").map((name) => ({ id: "", name })),
    ].filter(({ name }) => name.trim());
    // A team that another official has listed meanwhile stays on the list.
    /** @type {League} */
    const now = await fetched("/api/league");
    const isNew = ({ id, name }) =>
      now.listed.includes(id) &&
      !listed.includes(id) &&
      !typed.some((one) => one.id === id || one.name.trim() === name);
    return { command: "set-teams", teams: [...typed, ...(now?.teams.filter(isNew) ?? [])] };
  }
  commandDialog("Teams", { fields, action: "Save the teams", toCommand });
}

export function mergeTeams(/** @type {League} */ league) {
  const names = new Set([
    ...league.teams.map(({ name }) => name),
    ...league.weighed.map(({ team }) => team),
    ...league.waiting.flatMap(({ home, away }) => [home, away]),
  ]);
  const fields = [
    nameChoice("This name", "team", sorted(names)),
    teamChoice(league, "Is really", "to"),
    hint("Its results and weigh-ins become that team's, now and from now on."),
  ];
  commandDialog("Merge two teams", { fields, action: "Merge", toCommand: "rename-team" });
}

export function chooseTieBreakers(/** @type {League} */ { tie_breakers: chosen }) {
  const options = [["", "None"], ...Object.entries(TIE_BREAKERS)];
  const fields = ["First", "Second", "Third", "Fourth"].map((title, at) =>
    choiceField(title, title, options, chosen[at]),
  );
  const toCommand = (values) => ({
    command: "set-tie-breakers",
    tie_breakers: Object.values(values).filter(Boolean),
  });
  commandDialog("Tie-breakers", { fields, action: "Save the tie-breakers", toCommand });
}

/** A list whose teams can be moved up. `show(teams, count)` grays out those after `count`. */
function orderedList(noteOn = (_team) => "") {
  const element = h("ol.list.order");
  let [teams, count] = [[], 0];
  function moveUp(at) {
    teams.splice(at - 1, 0, ...teams.splice(at, 1));
    show(teams, count);
    element.querySelectorAll("button")[Math.max(0, at - 2)].focus();
  }
  const line = (team, at) =>
    h(
      at < count ? "li" : "li.muted",
      h(
        "div",
        h("p", at < count ? `${at + 1}. ${team}` : `Out: ${team}`),
        h("p.flag.small", noteOn(team)),
      ),
      at > 0 &&
        h(
          "button",
          { type: "button", onclick: () => moveUp(at), "aria-label": `Move ${team} up` },
          "Up",
        ),
    );
  function show(now, shown = now.length) {
    [teams, count] = [[...now], shown];
    element.replaceChildren(...teams.map(line));
  }
  return { element, show, teams: () => teams };
}

export function orderTeams(/** @type {League} */ league, /** @type {Standing[]} */ rows) {
  const list = orderedList();
  list.show(rows.map(({ team }) => team));
  const fields = [hint("No tie-breaker separates these teams. Put the best first."), list.element];
  const toCommand = () => ({
    command: "order-teams",
    teams: list.teams(),
    season: league.season.id,
  });
  commandDialog("Order tied teams", { fields, action: "Save the order", toCommand });
}

export function startPlayoffs(/** @type {League} */ { teams, seeding }) {
  const count = numberField("How many teams", "count", {
    min: 2,
    max: teams.length,
    value: Math.min(4, teams.length),
  });
  const byDivision = checkField("Division winners first", "winners", true);
  byDivision.hidden = !teams.some(({ division }) => division);
  const seeds = () => (byDivision.firstChild.checked ? seeding.winners_first : seeding.by_record);
  const levelWith = (team) => seeds().find((seed) => seed.team === team).level_with;
  const list = orderedList((team) =>
    levelWith(team).length ? `Tied with ${levelWith(team).slice(0, 4).join(", ")}` : "",
  );
  const sure = checkField("I have put the tied teams in order", "sure");
  function draw(order) {
    const wanted = Number(count.lastChild.value);
    list.show(order, wanted);
    const tied = seeds().some(({ level_with: others }, at) => at < wanted && others.length);
    sure.hidden = !tied;
    sure.firstChild.required = tied;
  }
  const reset = () => draw(seeds().map(({ team }) => team));
  count.addEventListener("input", () => draw(list.teams()));
  byDivision.addEventListener("change", reset);
  reset();
  const warnings = seeding.warnings.map((text) => h("p.notice.warn", text));
  commandDialog("Playoffs", {
    fields: [warnings, count, byDivision, list.element, sure],
    action: "Start the playoffs",
    toCommand: (values) => ({
      command: "start-playoffs",
      seeds: list.teams().slice(0, values.count),
    }),
  });
}

export function newSeason(/** @type {League} */ { season, seasons }, done) {
  const value = `Season ${seasons.length + 1}`;
  const fields = [
    textField("Its name", "name", { value, required: true, maxlength: 60 }),
    hint(`The teams, rigs and devices stay. ${season.name} can still be read and corrected.`),
  ];
  commandDialog("New season", {
    fields,
    action: "Start the season",
    toCommand: "new-season",
    done,
  });
}

export function renameSeason(/** @type {League} */ { season }) {
  const fields = textField("Name", "name", { value: season.name, required: true, maxlength: 60 });
  commandDialog("Rename the season", { fields, action: "Rename", toCommand: "rename-season" });
}

const SIDES = { away: "Away", home: "Home" };
const FORFEITS = [
  ["", "Nobody"],
  ["away", "The away team"],
  ["home", "The home team"],
  ["both", "Both teams: a loss each"],
];

export function makeSchedule(
  /** @type {League} */ { tables, scheduled_tables: scheduled, schedule, meetings },
) {
  const names = (scheduled.length ? scheduled : tables).join("\n");
  const fields = [
    labelled("One table a line", h("textarea", { name: "tables", rows: 5 }, names)),
    checkField("Each pair meets twice", "twice", meetings === 2),
    schedule.length > 0 && hint("This replaces the schedule. Results and postponements are kept."),
  ];
  const toCommand = (values) => ({
    command: "make-schedule",
    tables: values.tables.split("\n").filter((line) => line.trim()),
    meetings: values.twice ? 2 : 1,
  });
  commandDialog("Round robin", { fields, action: "Make the schedule", toCommand });
}

export function dropTable(/** @type {League} */ { scheduled_tables: tables }) {
  const fields = [
    nameChoice("Table", "table", tables),
    hint("Its games move to the other tables, and so does any that it was in the middle of."),
  ];
  commandDialog("Drop a table", { fields, action: "Drop the table", toCommand: "drop-table" });
}

export function addGame(/** @type {League} */ league) {
  const fields = [
    Object.entries(SIDES).map(([side, title]) => teamChoice(league, `${title} team`, side)),
    textField("Week or round", "round", { maxlength: 60 }),
    textField("Date", "date", { type: "date" }),
    textField("Place", "place", { maxlength: 60 }),
  ];
  commandDialog("Add a game", { fields, action: "Add the game", toCommand: "add-game" });
}

export function changeGame(/** @type {ScheduleLine} */ fixture) {
  const choices = [
    ["postpone", "Postpone it"],
    fixture.postponed && ["back", "Put it back in its turn"],
    ["remove", "Remove it from the schedule"],
  ].filter(Boolean);
  const what = choiceField("What to do", "what", choices);
  const date = textField("New date, if there is one", "date", { type: "date" });
  what.addEventListener("change", ({ target }) => (date.hidden = target.value === "remove"));
  const toCommand = (values) =>
    values.what === "remove"
      ? { command: "remove-game", fixture: fixture.id }
      : {
          command: "postpone",
          fixture: fixture.id,
          postponed: values.what === "postpone",
          date: values.date || null,
        };
  commandDialog(teamsText(fixture), { fields: [what, date], action: "Save", toCommand });
}

/** Both scores are needed, unless there is a forfeit. `teamField(side)` goes before each. */
function scoreFields(/** @type {Partial<ResultLine>} */ game, teamField) {
  const scores = Object.entries(SIDES).map(([side, title]) =>
    numberField(`${title} score`, `${side}_score`, {
      min: 0,
      max: 999,
      inputmode: "numeric",
      value: game[`${side}_score`],
    }),
  );
  const forfeit = choiceField("Forfeit by", "forfeit", FORFEITS, game.forfeit_by ?? "");
  forfeit.addEventListener("change", ({ target }) => {
    for (const score of scores) score.lastChild.required = !target.value;
  });
  const rows = Object.keys(SIDES).map((side, at) => h("div.pair", teamField(side), scores[at]));
  return [rows, forfeit];
}

// A page that is not served over HTTPS has no randomUUID.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function sayIfLeftOut({ left_out: why }) {
  if (why) toast(`It is kept, but does not count yet. ${why}`);
}

/** `fixture` has the `id`, `home` and `away` of a game in the schedule or the bracket. */
export function enterResult(
  /** @type {League} */ league,
  /** @type {Pick<ScheduleLine, "id" | "home" | "away">} */ fixture = null,
) {
  const id = newId(); // Pressing again after a stall then enters nothing twice.
  const hasList = league.listed.length > 0;
  const teamField = (side) => {
    if (fixture) return h("p.team-name", fixture[side]);
    const title = `${SIDES[side]} team`;
    if (hasList) return teamChoice(league, title, side);
    return textField(title, side, { required: true, maxlength: 60, list: "teams" });
  };
  const names = league.teams.map(({ name }) => h("option", { value: name }));
  const fields = [
    scoreFields({}, teamField),
    h("datalist", { id: "teams" }, names),
    !fixture && checkField("Playoff game", "playoff"),
    !fixture && league.schedule.length > 0 && checkField("It is not in the schedule", "extra"),
  ];
  const toCommand = (values) => ({
    command: "enter-result",
    id,
    season: league.season.id,
    ...(fixture && { fixture: fixture.id, home: fixture.home, away: fixture.away }),
    ...values,
    forfeit: values.forfeit || null,
  });
  commandDialog("Enter a result", {
    fields,
    action: "Enter the result",
    toCommand,
    done: sayIfLeftOut,
  });
}

/** For a game that counts, and for one that an official may make count. */
export function amendResult(/** @type {League} */ league, /** @type {ResultLine} */ game) {
  const counts = !game.left_out;
  const teamField = (side) => {
    const known = league.teams.some(({ name }) => name === game[side]);
    const title = known ? `${SIDES[side]} team` : `${SIDES[side]} team, typed as ${game[side]}`;
    return league.listed.length
      ? teamChoice(league, title, side, game[side])
      : textField(title, side, { value: game[side], required: true, maxlength: 60 });
  };
  const fields = [
    scoreFields(game, teamField),
    checkField("Playoff game", "playoff", game.playoff),
    counts && checkField("Strike it out", "struck"),
  ];
  function toCommand(values) {
    // Only what was changed is sent, so as not to undo what another official has done meanwhile.
    const keys = ["home", "away", "home_score", "away_score", "playoff"];
    const changed = keys.filter((key) => values[key] !== game[key]);
    return {
      command: "amend-result",
      id: game.id,
      ...Object.fromEntries(changed.map((key) => [key, values[key]])),
      ...(values.forfeit !== (game.forfeit_by ?? "") && { forfeit: values.forfeit || "none" }),
      ...((values.struck || !counts) && { counts: !values.struck }),
      ...(!counts && !game.struck && { season: league.season.id }),
    };
  }
  const [title, action] = counts
    ? ["Amend a result", "Save the result"]
    : ["Count a game", "Count it"];
  commandDialog(title, { fields, action, toCommand });
}

export function settleConflict(/** @type {ResultLine[]} */ versions) {
  const choice = (value, text) =>
    h("label.check", h("input", { type: "radio", name: "choice", value, required: true }), text);
  const last = versions.at(-1);
  const fields = [
    hint("Which is right? If neither is, choose one and then amend it."),
    versions.map((game, at) => choice(at, `${scoreText(game)} (${sourceText(game)})`)),
    last.id !== versions[0].id && choice("both", "Both: they are two different games"),
  ];
  function toCommand(values) {
    if (values.choice === "both") return { command: "amend-result", id: last.id, extra: true };
    const { id, home_score, away_score, forfeit_by: forfeit } = versions[values.choice];
    return { command: "amend-result", id, home_score, away_score, forfeit: forfeit ?? "none" };
  }
  commandDialog(teamsText(versions[0]), { fields, action: "Settle it", toCommand });
}
