// The weigh-in page: starting one, the team's progress, and the scale's card.

import { clearanceText } from "../shared/clearance.js";
import { commandForm } from "../shared/command-form.js";
import { $, h, render } from "../shared/dom.js";
import { faultList } from "../shared/faults.js";
import { follow } from "../shared/follow.js";
import { checkField, textField } from "../shared/form.js";
import { inspectionsPanel, resultButtons } from "../shared/inspections.js";
import { link, onState } from "../shared/page.js";
import { counted, timeText } from "../shared/text.js";
import {
  addDialog,
  assignDialog,
  challengeDialog,
  discard,
  figureDialog,
  halfTimeDialog,
  numbersDialog,
  referenceDialog,
  teamDialog,
  zero,
} from "./dialogs.js";
import { finishButton } from "./finish.js";
import { showPan } from "./pan.js";
import {
  describe,
  inGrams,
  KINDS,
  nameOf,
  referenceField,
  sign,
  TONES,
  teamField,
  tick,
} from "./parts.js";
import { forgetFile, forgetFileIfUsed, rosterFields, sendRoster, showRoster } from "./roster.js";
import { keepTracing } from "./trace.js";

const TALLIES = {
  pass: "weight OK",
  allowed: "allowed",
  recorded: "recorded",
  waiting: "waiting for the check",
  surplus: "too many",
  close: "close",
  fail: "too heavy",
  rejected: "ruled out",
};

const reference = referenceField();
const wholeTeam = checkField("This is the whole team, so drop its other figures", "whole_team");
const form = commandForm({
  fields: [
    h("div.fields", {}, teamField("Team"), textField("Official", "official", { maxlength: 60 })),
    rosterFields(),
    reference,
    wholeTeam,
  ],
  action: "Start weigh-in",
  async toCommand(values) {
    await sendRoster();
    return { command: "start-weigh-in", ...values };
  },
  done() {
    form.team.value = "";
    form.whole_team.checked = false;
    forgetFile();
    scrollTo(0, 0);
  },
});

// The lists are too long to send with every state, so they are fetched when they change.
/** @type {WeighInLists} */
let lists = {
  inspection: null,
  max_players: Infinity,
  figures: [],
  looked_at: [],
  looks: {},
  findings: {},
  roster: [],
  teams: [],
  incomplete: [],
};
follow(() => "/api/weigh-in/lists", {
  version: ({ scale }) => scale.screen.revision,
  timeoutMs: 5000,
  show(fresh) {
    lists = fresh;
    show(link.state);
  },
});

/** @param {Pick<State["scale"]["screen"], "identity" | "bench" | "calibration" | "check"> & Record<"absent" | "needed" | "busy", boolean>} scale */
function scaleCard({ absent, identity, bench, calibration, check, needed, busy }) {
  if (absent) return h("p.muted", {}, "Plug the scale into a USB port on the rig.");
  const calibrated = calibration
    ? `Calibrated ${timeText(calibration.at)} with ${calibration.reference_g} g.`
    : "Not calibrated.";
  const open = (text, name, primary) =>
    h(
      primary ? "button.primary" : "button",
      { disabled: busy, onclick: () => referenceDialog(`${text} the scale`, name) },
      text,
    );
  return [
    h(
      "div.muted.small",
      {},
      h("p", {}, bench ? `Bench scale${identity ? `: ${identity}` : ""}.` : calibrated),
      check &&
        h(
          "p",
          {},
          `Check ${check.ok ? "OK" : "failed"} ${timeText(check.at)}: ${check.reference_g} g read ${inGrams(check.grams)}.`,
        ),
    ),
    h(
      "div.actions",
      { "data-needs": "calibrate-scale" },
      !bench && calibration && h("button", { onclick: zero }, "Zero"),
      (bench || calibration) && open("Check", "check-scale"),
      !bench && open("Calibrate", "calibrate-scale", needed),
    ),
  ];
}

/** @param {[WeighInLists["teams"], WeighInLists["incomplete"]]} lists */
function teamsCard([teams, incomplete]) {
  const item = (title, text, action, onclick) =>
    h(
      "li",
      {},
      h("div", {}, h("strong", {}, title), h("p.muted.small", {}, text)),
      h(
        "button",
        { onclick, "aria-label": `${action}: ${title}`, "data-needs": "start-weigh-in" },
        action,
      ),
    );
  const teamItem = (/** @type {WeighInLists["teams"][0]} */ one) =>
    item(one.team, clearanceText(one), "Re-weigh", () => teamDialog(one));
  function numbers(/** @type {WeighInLists["incomplete"][0]} */ one) {
    const missing = one.figures.filter((figure) => !figure.number).length;
    const title = [`Inspection ${one.inspection}`, one.team].filter(Boolean).join(", ");
    if (!one.team)
      return item(title, "It has no team, so it clears nobody.", "Team", () =>
        assignDialog(one.inspection),
      );
    const text = missing ? `${counted(missing, "figure")} with no number.` : "Numbered late.";
    return item(title, text, "Numbers", () => numbersDialog(one));
  }
  return [
    teams.length > 0 && [h("h2", {}, "Teams"), h("ul.list", {}, teams.map(teamItem))],
    incomplete.length > 0 && [
      h("h2", {}, "Teams and numbers to add"),
      h("ul.list", {}, incomplete.map(numbers)),
    ],
  ];
}

function progress(/** @type {State["weigh_in"]} */ { team, figures, weighed, screen }) {
  const tallies = Object.entries(TALLIES).filter(([outcome]) => screen.outcomes[outcome]);
  return [
    h(
      "div.row.spread",
      {},
      h("h2", {}, [screen.title, team].filter(Boolean).join(": ")),
      h(
        "strong",
        { id: "count" },
        screen.open_ended ? `${weighed} weighed` : `${weighed} of ${figures} weighed`,
      ),
    ),
    !screen.open_ended &&
      h("progress", { max: figures, value: weighed, "aria-labelledby": "count" }),
    tallies.length > 0 &&
      h(
        "div.row.tally",
        {},
        tallies.map(([outcome, words]) =>
          h(`span.badge.${TONES[outcome] ?? "plain"}`, {}, `${screen.outcomes[outcome]} ${words}`),
        ),
        screen.unchecked > 0 && h("span.badge.warn", {}, `${screen.unchecked} unchecked`),
      ),
    screen.players > screen.max_players &&
      h(
        "p.notice.bad",
        {},
        `${screen.players} players, and a team may have ${screen.max_players} (6.1). Tap any stationary, passer or kicker, and mark it as one.`,
      ),
  ];
}

/** @param {[number, WeighInLists["figures"][0], boolean]} shown */
function tile([inspection, figure, current]) {
  const tone = TONES[figure.outcome];
  const weight = figure.grams === null ? "" : inGrams(figure.grams);
  return h(
    `button.${tone ?? "plain"}`,
    {
      "aria-current": current && "true",
      "aria-label": [nameOf(figure), describe(figure), weight, figure.words]
        .filter(Boolean)
        .join(", "),
      onclick: () => figureDialog(inspection, figure, lists.findings),
    },
    h(
      "strong",
      {},
      figure.number || `(${figure.place})`,
      figure.kind !== "player" && h("small", {}, KINDS[figure.kind][0]),
    ),
    h("span.weight", {}, h("span.sign", {}, sign(tone)), figure.grams?.toFixed(2)),
  );
}

/** Tile by tile, so that one under a finger is not replaced when another is weighed. */
function showFigures(current) {
  const list = $("#figures");
  while (list.children.length > lists.figures.length) list.lastChild.remove();
  for (const [index, figure] of lists.figures.entries()) {
    render(
      list.children[index] ?? list.appendChild(h("li")),
      [lists.inspection, figure, figure.place === current],
      tile,
    );
  }
}

const duringAGame = () => [
  h("button", { type: "button", onclick: challengeDialog }, "Challenge a figure"),
  h("button", { type: "button", onclick: halfTimeDialog }, "Half-time re-weigh"),
];

function show(/** @type {State} */ state) {
  const { scale, weigh_in } = state;
  const { identity, bench, calibration, check, procedure, reference_g } = scale.screen;
  showPan(state, lists);
  const needed = ["uncalibrated", "check-failed"].includes(scale.status);
  render(
    $("#scale"),
    {
      absent: scale.status === "absent",
      identity,
      bench,
      calibration,
      check,
      needed,
      busy: procedure?.purpose === "calibrate",
    },
    scaleCard,
  );
  $("#start").hidden = Boolean(weigh_in);
  $("#team").hidden = !weigh_in;
  // Lists fetched during a weigh-in lack its result, and would be redrawn under a finger.
  $("#teams").hidden =
    Boolean(weigh_in || lists.inspection) || lists.teams.length + lists.incomplete.length === 0;
  const playing = state.live ? Object.values(state.teams) : [];
  render(
    $("#team-names"),
    [...playing, ...(state.venue?.teams ?? []), ...lists.teams.map(({ team }) => team)],
    (names) => [...new Set(names)].map((value) => h("option", { value })),
  );
  if (!weigh_in) {
    form.reference_g.defaultValue = reference_g ?? "";
    form.reference_g.disabled = reference.hidden = !scale.screen.checks;
    wholeTeam.hidden = lists.teams.length === 0;
    showRoster(lists);
    render($("#teams"), [lists.teams, lists.incomplete], teamsCard);
    return;
  }
  forgetFileIfUsed(lists);
  render($("#progress"), weigh_in, progress);
  // Until the lists catch up with the state, they are another inspection's.
  $("#figures").hidden = $("#looks").hidden = lists.inspection !== weigh_in.inspection;
  showFigures(weigh_in.figure);
  render(
    $("#looks"),
    [lists.inspection, lists.looks, lists.looked_at],
    ([inspection, looks, done]) =>
      Object.entries(looks).map(([look, text]) =>
        tick(
          text,
          done.some((one) => one === look),
          (ok) => ({ command: "mark-look", inspection, look, ok }),
        ),
      ),
  );
  render($("#team-actions"), [weigh_in.inspection, weigh_in.team], ([inspection, team]) => [
    finishButton(inspection),
    resultButtons(inspection),
    h("button", { onclick: () => addDialog(inspection) }, "Add a figure"),
    h(
      "button",
      { onclick: () => assignDialog(inspection, team) },
      team ? "Change the team" : "Give it a team",
    ),
    duringAGame(),
    h("button.danger", { onclick: () => discard(inspection) }, "Discard"),
  ]);
  $("#finish").classList.toggle(
    "primary",
    weigh_in.stage === "done" && !weigh_in.screen.check_wanted,
  );
}

$("#pan").before(faultList("weigh-in"));
$("#start-buttons").before(form);
$("#start-buttons").append(...duringAGame());
$("#side").append(inspectionsPanel());
onState(show);
keepTracing($("#trace"));
