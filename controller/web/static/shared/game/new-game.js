// The form that starts a game. What it asks follows the rules that are chosen.

import { commandForm } from "../command-form.js";
import { h, render, toast } from "../dom.js";
import { follow } from "../follow.js";
import { checkField, choiceField, textField } from "../form.js";
import { live } from "../live.js";
import { ensurePaired, link, may } from "../page.js";
import { boardChoice } from "./forms.js";
import { withLeague } from "./next-game.js";

const KICKERS = [
  ["home", "Home team"],
  ["away", "Away team"],
  ["toss", "Toss a coin"],
];

function formatFields(/** @type {RulesListing["rules"][0]["game"]} */ game) {
  const { half_minutes: halves, plays_per_period: plays, periods, coin_toss: toss } = game;
  const lengths = halves.map((minutes) => [
    minutes,
    plays ? `${plays} plays` : `${(2 * minutes) / periods} minutes`,
  ]);
  return [
    choiceField("Kicks off", "kicking", KICKERS, toss ? "toss" : "away"),
    choiceField(periods === 2 ? "Halves" : "Quarters", "half", lengths.slice(0, plays ? 1 : 10)),
  ];
}

// Rules files may be added at any time, so the list is fetched again when the page is returned to.
/** @type {RulesListing} */
let listing = null;
let showListing = () => {}; // It is the latest form's, since there is one at a time.
const refresh = follow(() => "/api/rules", {
  version: ({ live, venue }) =>
    live || document.hidden || !may("GET /api/rules") ? null : [venue?.rules],
  show(found) {
    listing = found;
    showListing();
  },
});
document.addEventListener("visibilitychange", refresh);

function newGameForm(/** @type {RulesListing["rules"][0]} */ own, boards) {
  const listed = () => listing?.rules ?? [own]; // Without the list, the rig's own can be played.
  let picked = null; // Until a coach chooses, the rules that the venue offers are the default.
  const rules = h("select", { name: "rules", onchange: pick });
  const [format, problems] = [h("div.contents"), h("div.wide.stack")];
  const playoff = checkField("Playoff: no ties", "playoff");
  function pick() {
    picked = rules.value;
    showListing();
  }
  showListing = () => {
    const wanted = picked ?? link.state.venue?.rules;
    const { name, game } = listed().find((one) => one.name === wanted) ?? own;
    render(rules, listed(), (all) => all.map((one) => h("option", { value: one.name }, one.title)));
    rules.value = name;
    render(format, game, formatFields);
    playoff.lastChild.textContent = game.overtime_minutes ? "Playoff: no ties" : "Playoff";
    render(problems, listing?.problems, (texts) => texts?.map((text) => h("p.notice.warn", text)));
    problems.hidden = !problems.firstChild;
  };
  showListing();
  const fields = [
    textField("Home team", "home", { maxlength: 60, placeholder: "Home" }),
    textField("Away team", "away", { maxlength: 60, placeholder: "Away" }),
    h("label.wide", "Rules", rules),
    problems,
    format,
    boards.length > 1 && boardChoice(link.state),
    h(
      "div.row.wide.checks",
      checkField("Keep downs and stats", "chains", true),
      checkField("With a referee", "referee"),
      playoff,
      checkField("Alone, on one handheld", "solo"),
    ),
  ];
  // A device that is not paired has no list, so its form cannot yet show what the venue offers.
  async function toCommand({ half, ...values }) {
    if (link.state.venue?.rules && !link.device) {
      if (await ensurePaired()) toast("The venue offers rules. Check them, then start the game.");
      return null;
    }
    return { command: "new-game", ...values, half_minutes: Number(half), ...leagueKeys() };
  }
  const form = commandForm({
    layout: "fields",
    fields,
    action: "Start the game",
    toCommand,
    guarded: true,
  });
  const leagueKeys = withLeague(form);
  return form;
}

export function newGameCard() {
  const pick = (/** @type {State} */ { screen }) =>
    screen.own_rules && { own: screen.own_rules, boards: Object.keys(screen.boards) };
  return live(h("section.card.new-game"), pick, ({ own, boards }) => [
    h("h2", "New game"),
    newGameForm(own, boards),
  ]);
}
