// A new rig's questions. Each is given `next(settings)`, which takes its answer and moves on.

import { rulesChoice, settingsForm } from "../settings/fields.js";
import { picoPanel, restorePanel } from "../settings/files.js";
import { cardToPrint } from "../settings/network.js";
import { restartingCommand } from "../settings/restarts.js";
import { h } from "../shared/dom.js";
import { faultList } from "../shared/faults.js";
import { form, hint } from "../shared/form.js";
import { BUTTONS } from "../shared/game/words.js";
import { live } from "../shared/live.js";
import { command, commandOrThrow, link, request } from "../shared/page.js";
import { usbHandhelds } from "../shared/usb-handhelds.js";

const choice = (title, text, onclick, badge) =>
  h(
    "button.choice",
    { onclick },
    h("span.row", title, badge && h("span.badge.good", badge)),
    h("span.muted", text),
  );
const primary = (title, onclick) => h("button.primary", { onclick }, title);
const quiet = (title, onclick) => h("button.quiet", { onclick }, title);

/** @type {<const T>(pick: (state: State) => T, build: (data: T) => unknown) => any} */
const part = (pick, build) =>
  live(h("div.stack"), (state) => (state.settings ? pick(state) : null), build);

/** A simulated rig has no controllers to hold. */
function simulatedHandhelds() {
  if (!link.state.screen.simulated) return null;
  return h("a.button.quiet", { href: "/sim", target: "_blank" }, "Open the simulator's handhelds");
}

function start(next) {
  const element = h("div.stack");
  async function fromBackup() {
    const panel = await restorePanel({ isNew: true, done: next });
    element.replaceChildren(h("div.stack", panel, quiet("Back", ask)));
  }
  function ask() {
    element.replaceChildren(
      choice("A new rig", "Start with no games.", () => next()),
      choice("From a backup", "Bring back an old rig's games and settings.", fromBackup),
    );
  }
  ask();
  return element;
}

async function hardware(next, { in_config: config }) {
  const picos = await request("/api/picos");
  const pick = (/** @type {State} */ { usb }) => [
    ...Object.values(usb?.handhelds ?? {}).flatMap((one) =>
      one.state === "connected" ? [one.device] : [],
    ),
    ...(usb?.spare ?? []),
    ...(picos.blank || picos.with_micropython || usb?.motor === "connected" ? ["a Pico"] : []),
  ];
  return part(pick, (found) => [
    hint(
      found.length ? `Plugged in: ${found.join(", ")}.` : "No controller or Pico is plugged in.",
    ),
    choice(
      "The USB rig",
      "Game controllers or buzzers, and a Pico for the motor.",
      () => next({ hardware: "usb" }),
      found.length > 0 && "Suggested",
    ),
    config.hardware === "pins" &&
      choice(
        "The wired rig",
        "Handhelds and a relay that you wired to the Pi's pins.",
        () => next({ hardware: "pins" }),
        !found.length && "Suggested",
      ),
  ]);
}

function board(next) {
  const answer = (kind) => () => next({ boards: { [link.state.board.name]: { kind } } });
  return [
    choice(
      "Mains",
      "Its cord, or its adapter, goes to the relay outlet. Its own dial sets the speed.",
      answer("relay"),
    ),
    choice("DC", "Its motor is wired to the driver. The rig sets the speed.", answer("dc")),
  ];
}

function wiredHandhelds(next) {
  const pressed = new Set();
  const pick = (/** @type {State} */ { screen }) => {
    for (const [name, down] of Object.entries(screen.down)) if (down) pressed.add(name);
    return [...pressed];
  };
  const row = (who) =>
    h(
      "div.row",
      h("strong", who === "home" ? "Home" : "Away"),
      BUTTONS.map((button) => {
        const heard = pressed.has(`${who}.${button}`);
        return h(`span.badge${heard ? ".good" : ""}`, button.toUpperCase(), heard && " ✓");
      }),
    );
  return [
    hint("Tap each button, and check that the right one is marked."),
    part(pick, () => ["home", "away"].map(row)),
    primary("Next", () => next()),
  ];
}

function handhelds(next) {
  if (!link.state.usb) return [wiredHandhelds(next), simulatedHandhelds()];
  const isReady = (/** @type {State} */ { usb }) =>
    usb && !usb.learning && usb.handhelds.home.state === "connected";
  const onward = part(isReady, (ready) => ready && primary("Next", () => next()));
  return [usbHandhelds(), onward, simulatedHandhelds()];
}

const pico = (next) =>
  part(
    ({ usb }) => usb?.motor === "connected",
    (ready) =>
      ready
        ? [h("p.notice.good", "The motor Pico is ready."), primary("Next", () => next())]
        : [
            hint("Plug in the Pico that will run the board."),
            picoPanel(["motor"]),
            quiet("I have no Pico, and will use the board's own switch", () => next()),
          ],
  );

function sound(next, catalog) {
  const cards = catalog.entries.filter(({ key }) => key === "voice.device");
  const useCard = (settings) => restartingCommand({ command: "change-settings", settings });
  const hasOtherCards = Object.keys(catalog.plugged_in["voice.device"]).length > 1;
  const change = ({ target }) => command({ command: "volume", value: Number(target.value) });
  const range = { type: "range", min: 0, max: 100, step: 5, value: link.state.speaker.volume };
  return [
    part(
      ({ faults }) => faults.speaker,
      (trouble) =>
        trouble && [
          h("p.notice.bad", trouble),
          hasOtherCards && settingsForm(catalog, cards, useCard),
        ],
    ),
    h("button", { onclick: () => command({ command: "speaker-test" }) }, "Play the test"),
    h("label", "Volume", h("input", { ...range, onchange: change })),
    primary("I hear it", () => next()),
    quiet("Go on without sound", () => next()),
  ];
}

const CHECKS = [
  [
    "Did the board run while you held GO, and stop when you let go?",
    "If it kept running, switch the cut-off off now. Check that it is in the outlet's “normally off” socket, and check the wiring. If it never ran, check the cut-off, the board's own switch and the wires.",
  ],
  [
    "Hold GO again, and turn the cut-off switch off. Did the board stop?",
    "Unplug the board. Its power must go through the cut-off, which is all that stops a stuck relay. Do not play until it does.",
  ],
];

function test(next) {
  let [passed, failed] = [0, false];
  const questions = h("div.stack");
  function ask() {
    const [question, help] = CHECKS[passed];
    function answer(yes) {
      failed = !yes;
      if (yes && passed === CHECKS.length - 1) return next();
      passed += yes;
      ask();
    }
    const buttons = [
      primary("Yes", () => answer(true)),
      h("button", { onclick: () => answer(false) }, "No"),
    ];
    const warning = failed && h("p.notice.bad", { role: "alert" }, help);
    questions.replaceChildren(h("div.stack", h("p.dialog-title", question), warning, buttons));
  }
  ask();
  const pick = (/** @type {State} */ { usb, first_start: progress }) => ({
    hasRun: progress?.has_run,
    noPico: usb?.motor === "absent",
  });
  const motor = part(
    (state) => state.motor,
    (on) =>
      h(
        "p.row",
        h(`span.lamp${on ? ".on" : ""}`),
        on ? "The rig is running the board." : "The rig has the board off.",
      ),
  );
  const body = part(pick, ({ hasRun, noPico }) => {
    if (noPico)
      return [
        h("p.notice.warn", "There is no motor Pico, so the rig cannot run the board."),
        primary("Go on without the test", () => next()),
      ];
    const first =
      "Switch the board and its cut-off on. With a hand on the cut-off, hold GO, and then let go.";
    return [hasRun ? questions : h("p.dialog-title", first), motor];
  });
  return [faultList("rig"), body, simulatedHandhelds()];
}

const rules = (next, catalog) => [
  hint("You can change any one rule later, under Settings on the Rig page."),
  form({ fields: rulesChoice(catalog), action: "Next", submit: next }),
];

async function card(next) {
  async function kickOff() {
    await next();
    const solo = link.state.usb?.handhelds.away.state === "unlearned";
    const game = { command: "new-game", kicking: "toss", chains: true, solo };
    if (!link.state.live) await commandOrThrow(game);
    location.replace(link.state.screen.simulated ? "/sim" : "/table");
  }
  async function testFirst() {
    await next();
    location.replace("/rig");
  }
  const printed = await cardToPrint().catch((problem) => h("p.notice.warn", problem.message));
  return [
    hint("Print this or take a screenshot. The rig's own Wi-Fi will need this password."),
    printed,
    hint("Check that the cut-off is on again."),
    primary("Kick off", kickOff),
    quiet("Go to the self-test first", testFirst),
  ];
}

export const STEPS = {
  start: ["Is this a new rig?", start],
  hardware: ["Which rig did you build?", hardware],
  board: ["Mains or DC?", board],
  handhelds: ["The handhelds", handhelds],
  pico: ["The motor Pico", pico],
  sound: ["Can you hear the rig?", sound],
  test: ["Run the board", test],
  rules: ["Whose rules?", rules],
  card: ["The rig's card", card],
};
