// The table's commands that need values.

import { minutesText } from "../clocks.js";
import { commandForm } from "../command-form.js";
import { confirmed, h, setText } from "../dom.js";
import { choiceField, numberField, textField } from "../form.js";
import { command, link, onState } from "../page.js";
import { toSideAndYard } from "./field.js";
import { ALLOWANCES, SIDES } from "./words.js";

const FOULS = {
  offside: "Offside",
  "far-offside": "Far offside",
  "twelve-men": "Twelve men",
  substitution: "Illegal substitution",
  conduct: "Conduct",
};

const teams = (/** @type {State} */ state) => SIDES.map((side) => [side, state.teams[side]]);
const teamChoice = (/** @type {State} */ state) => choiceField("Team", "team", teams(state));

export function boardChoice(/** @type {State} */ { screen, board }) {
  const names = Object.keys(screen.boards).map((name) => [name, name]);
  return choiceField("Board", "board", names, board.name);
}

const inline = (fields, action, toCommand, done) =>
  commandForm({ layout: "inline", guarded: true, fields, action, toCommand, done });

/** For when the speed is free to try: with no game on, and until both coaches accept it. */
export function speedCard() {
  const shown = h("span.speed-value");
  const slider = h("input", {
    type: "range",
    min: 1,
    max: 100,
    "aria-label": "Speed",
    oninput: () => setText(shown, slider.value),
    onchange: () => set(Number(slider.value)),
  });
  let speed = null;
  function show(value) {
    speed = value;
    slider.value = value;
    setText(shown, value);
  }
  async function set(value) {
    if (!(await command({ command: "speed", value }))) show(link.state.speed);
  }
  function nudge(step, sign, title) {
    const onclick = () => set(Math.min(100, Math.max(1, speed + step)));
    return h("button", { "aria-label": title, onclick }, sign);
  }
  const dial = h(
    "p.muted.small",
    "This board's own dial sets its speed. The rig records the position, and does not enforce it.",
  );
  const card = h(
    "section.card.speed-card",
    { hidden: true },
    h("h2", "Speed"),
    h(
      "div.speed.row",
      { "data-repeat": true },
      shown,
      nudge(-1, "−", "Slower"),
      slider,
      nudge(1, "+", "Faster"),
    ),
    dial,
  );
  onState((state) => {
    card.hidden = state.live && state.phase !== "speed_trial";
    dial.hidden = state.board.speed_enforced;
    if (state.speed !== speed) show(state.speed);
  });
  return card;
}

/** `noted` is what earlier notes have said of that play. Only what is changed is sent. */
export function noteForm(play, noted, done) {
  const kinds = [
    ["", "As played"],
    ["run", "A run"],
    ["pass", "A pass"],
  ];
  const jersey = (value) => ({ value, maxlength: 60, inputmode: "numeric" });
  const yards = { min: -110, max: 110, required: false, step: "any", value: noted.yards };
  const fields = [
    textField("Carrier", "carrier", jersey(noted.carrier)),
    textField("Passer", "passer", jersey(noted.passer)),
    choiceField("It was", "kind", noted.kind ? kinds.slice(1) : kinds, noted.kind),
    numberField("Yards, for the stats", "yards", yards),
    h("div.wide", textField("Note", "note", { maxlength: 500 })),
  ];
  const isNew = ([name, value]) => value !== "" && value !== null && value !== noted[name];
  const toCommand = (values) => ({
    command: "note",
    play,
    ...Object.fromEntries(Object.entries(values).filter(isNew)),
  });
  return commandForm({ layout: "fields", fields, action: "Save the note", toCommand, done });
}

export function respotForm(/** @type {State} */ state, done) {
  const fields = [
    choiceField("Half of", "side", teams(state), state.offense),
    numberField("Yard line", "yard", { min: 0, max: 50 }),
  ];
  return inline(fields, "Change where it ended", "respot", done);
}

export function injuryForm(/** @type {State["screen"]["injuries"][0]} */ { team, position }, done) {
  const jersey = { required: true, maxlength: 10, inputmode: "numeric" };
  const toCommand = ({ number }) => ({ command: "injured", team, position, number });
  return inline(textField("Jersey number", "number", jersey), "Save", toCommand, done);
}

async function clockCommand({ minutes, seconds }) {
  const [given, { period_s: periodS }] = [60 * minutes + seconds, link.state.screen];
  const text = `This period is only ${minutesText(periodS)} long.`;
  const meant =
    given <= periodS ||
    (await confirmed(`Set the clock to ${minutesText(given)}?`, text, "Set it"));
  return meant && { command: "set-clock", seconds: given };
}

/** The forms under More, by command. Each takes the state as it was when the form opened. */
export const CORRECTION_FORMS = {
  flag: (/** @type {State} */ state, done) => {
    const fields = [teamChoice(state), choiceField("Foul", "foul", Object.entries(FOULS))];
    return inline(fields, "Throw the flag", "flag", done);
  },
  "set-field": (/** @type {State} */ state, done) => {
    if (!state.field) return null;
    const { down, to_go: toGo } = state.field;
    const { ball, line } = state.screen.strip;
    // With goal to go, the distance follows from the yard line.
    const distance = line === 0 || line === 100 ? { placeholder: "Goal" } : { value: toGo };
    const { side, yard } = ball === null ? { side: state.offense } : toSideAndYard(ball);
    const fields = [
      numberField("Down", "down", { min: 1, max: 4, value: down }),
      numberField("To go", "to_go", { min: 1, max: 99, required: false, ...distance }),
      choiceField("Half of", "side", teams(state), side),
      numberField("Yard line", "yard", { min: 1, max: 50, value: yard, required: false }),
    ];
    const toCommand = (values) => ({
      command: "set-field",
      ...values,
      side: values.yard ? values.side : null,
    });
    return inline(fields, "Set the field", toCommand, done);
  },
  "set-clock": (/** @type {State} */ state, done) => {
    const [minutes, seconds] = minutesText(state.game_clock.seconds).split(":");
    const fields = [
      numberField("Minutes", "minutes", { min: 0, max: 99, value: minutes }),
      numberField("Seconds", "seconds", { min: 0, max: 59, value: seconds }),
    ];
    return inline(fields, "Set the clock", clockCommand, done);
  },
  "set-plays": (/** @type {State} */ state, done) => {
    const left = numberField("Plays left", "left", { min: 0, max: 99, value: state.plays_left });
    return inline(left, "Set the plays", "set-plays", done);
  },
  "set-score": (/** @type {State} */ state, done) => {
    const fields = [teamChoice(state), numberField("Points", "points", { min: 0, max: 999 })];
    return inline(fields, "Set the score", "set-score", done);
  },
  "set-allowance": (/** @type {State} */ state, done) => {
    const fields = [
      teamChoice(state),
      choiceField("Count", "kind", Object.entries(ALLOWANCES)),
      numberField("Left", "left", { min: 0, max: 99 }),
    ];
    return inline(fields, "Set the count", "set-allowance", done);
  },
  speed: (/** @type {State} */ state, done) => {
    const value = numberField("Speed", "value", { min: 1, max: 100, value: state.speed });
    return state.live && inline(value, "Propose the speed", "speed", done);
  },
  board: (/** @type {State} */ state, done) => {
    if (!state.live || Object.keys(state.screen.boards).length < 2) return null;
    const toCommand = ({ board }) => ({ command: "board", name: board });
    return inline(boardChoice(state), "Move to that board", toCommand, done);
  },
};
