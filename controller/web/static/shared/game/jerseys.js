// The optional second tap: who carried the ball, or threw it.

import { commandDialog } from "../command-form.js";
import { $, h, render } from "../dom.js";
import { textField } from "../form.js";
import { command, link, onState } from "../page.js";
import { notedOn } from "./log.js";

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9, "⌫", 0];
const LONGEST_NUMBER = 10;

/** The field raises no keyboard of its own, but a real keyboard can type in it. */
function keypad(title, toCommand, done) {
  const attributes = { required: true, maxlength: LONGEST_NUMBER, inputmode: "none" };
  const field = textField("Jersey number", "number", attributes);
  const input = $("input", field);
  function digitKey(key) {
    function onclick() {
      const typed = key === "⌫" ? input.value.slice(0, -1) : input.value + key;
      input.value = typed.slice(0, LONGEST_NUMBER);
    }
    const label = key === "⌫" && "Delete";
    return h("button", { type: "button", onclick, "data-repeat": true, "aria-label": label }, key);
  }
  const fields = [field, DIGITS.map(digitKey)];
  commandDialog(title, { fields, action: "Save", toCommand, done }).classList.add("keypad");
}

export function jerseyTiles() {
  const element = h("div.jerseys", { role: "group", "aria-label": "Who was it?" });
  let passerChosenFor = null; // the play whose passer the tiles name, if they have been switched
  let order = { of: null, numbers: [] }; // It is kept for a play, so no tile moves under a finger.

  function switchTo(play) {
    passerChosenFor = play;
    draw(link.state);
  }

  function draw(/** @type {State} */ { screen }) {
    const { credit, plays, jerseys } = screen;
    element.classList.toggle("idle", !credit);
    if (!credit)
      return render(element, null, () => h("button.name-one", { disabled: true }, "Carrier #"));
    const noted = notedOn(screen.log, plays);
    const role = !credit.carried || passerChosenFor === plays ? "passer" : "carrier";
    const chosen = role === "passer" ? credit.passer : noted.carrier;
    const inOrder = [...jerseys].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const of = [plays, role, credit.team].join();
    const known = [role === "passer" && chosen, ...credit.recent, ...inOrder, chosen];
    order = { of, numbers: [...new Set([...(order.of === of ? order.numbers : []), ...known])] };
    const note = (values) => ({ command: "note", play: plays, ...values });
    const caught = credit.carried && credit.thrown;
    const kept = noted.kind ? noted.kind === "run" : noted.carrier === credit.passer;
    const title = role === "passer" ? "Passer" : "Carrier";

    const toggle = (text, pressed, onclick) =>
      h("button.quiet", { onclick, "aria-pressed": String(pressed) }, text);
    const tile = (number) =>
      h(
        "button",
        {
          onclick: async () => (await command(note({ [role]: number }))) && switchTo(null),
          "aria-pressed": String(number === chosen),
        },
        number,
      );
    const typeANumber = () =>
      keypad(
        title,
        ({ number }) => note({ [role]: number }),
        () => switchTo(null),
      );
    render(element, [order, chosen, credit, kept], () => [
      h("button.name-one", { onclick: typeANumber }, `${title} #`),
      h("div.tiles", { "data-who": credit.team }, order.numbers.filter(Boolean).map(tile)),
      caught &&
        toggle(`Passer ${credit.passer ?? "?"}`, role === "passer", () =>
          switchTo(role === "passer" ? null : plays),
        ),
      credit.may_be_kept &&
        toggle("QB ran", kept, () => command(note(keeper(kept, credit, noted)))),
    ]);
  }
  onState(draw);
  return element;
}

/** The run is the passer's, unless a carrier has been named, as after a pitch. */
const keeper = (kept, /** @type {State["screen"]["credit"]} */ { passer }, { carrier }) =>
  kept ? { kind: "pass" } : { kind: "run", carrier: carrier ? "" : (passer ?? "") };
