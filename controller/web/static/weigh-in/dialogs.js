// The weigh-in page's dialogs. Each names the inspection that it was opened for.

import { commandDialog, commandForm } from "../shared/command-form.js";
import { confirmed, dialog, h } from "../shared/dom.js";
import { choiceField, form, hint, textField } from "../shared/form.js";
import { command, commandOrThrow, link, request } from "../shared/page.js";
import {
  describe,
  figureFields,
  inGrams,
  jerseyField,
  kindField,
  nameOf,
  referenceField,
  TONES,
  teamField,
  tick,
} from "./parts.js";

const toTop = () => scrollTo(0, 0);

export function figureDialog(
  inspection,
  /** @type {WeighInLists["figures"][0]} */ figure,
  findings,
) {
  const { attempts, verdict } = figure;
  const named = { inspection, figure: figure.place };
  const note = h("input", { maxlength: 200, value: figure.note, autocomplete: "off" });
  let sentNote = figure.note;
  const withNote = (body) => {
    if (note.value === sentNote) return body;
    sentNote = note.value;
    return { ...body, note: note.value };
  };
  // Only what was changed here is sent, since another official may have changed the rest.
  const changed = (values) =>
    Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== figure[key]));
  const element = dialog(nameOf(figure), (close) => {
    const run = async (body) => {
      if (await command({ ...named, ...body })) close();
      else sentNote = figure.note;
    };
    const action = (selector, text, toBody) => h(selector, { onclick: () => run(toBody()) }, text);
    const ruling = (allowed) => () => withNote({ command: "rule-on-figure", allowed });
    const mayAllow = verdict !== "fail" && figure.grams !== null && figure.findings.length === 0;
    const remarks = [...figure.findings.map((look) => findings[look]), figure.note]
      .filter(Boolean)
      .map((text) => h("p", {}, text));
    async function remove() {
      const warning = "It leaves the team, and the sheet lists it as removed.";
      if (await confirmed(`Remove ${nameOf(figure)}?`, warning, "Remove it"))
        await run({ command: "remove-figure" });
    }
    return [
      h(
        "div.row",
        {},
        h(`span.badge.${TONES[figure.outcome] ?? "plain"}`, {}, figure.words),
        describe(figure),
      ),
      figure.earlier && h("p", {}, figure.earlier),
      attempts.length > 0 && h("p", {}, `Weighed: ${attempts.map(inGrams).join(", ")}`),
      figure.void && h("p", {}, `Its last weight is void: ${figure.void}.`),
      h("div", { "data-instead": "edit-figure" }, remarks),
      h("div.stack", { "data-needs": "edit-figure" }, [
        action("button.primary", attempts.length ? "Weigh again" : "Weigh it next", () => ({
          command: "weigh-again",
        })),
        h("label", {}, "Note", note),
        h(
          "div.actions",
          {},
          mayAllow &&
            ["close", "rejected"].includes(figure.outcome) &&
            action("button", "Allow", ruling(true)),
          action("button.danger", "Rule out", ruling(false)),
        ),
        h(
          "details",
          { open: figure.findings.length > 0 },
          h("summary", {}, "Rule out for something besides weight"),
          Object.entries(findings).map(([look, text]) =>
            tick(
              text,
              figure.findings.some((one) => one === look),
              (found) => withNote({ command: "mark-look", ...named, look, ok: !found }),
            ),
          ),
        ),
        h(
          "details",
          { open: !figure.number },
          h("summary", {}, "Number, name and kind"),
          commandForm({
            fields: figureFields(figure),
            action: "Save",
            toCommand: (values) => ({ command: "edit-figure", ...named, ...changed(values) }),
            done: close,
          }),
        ),
        h(
          "details",
          {},
          h("summary", {}, "A stray load, or not on the team"),
          h(
            "div.actions",
            {},
            figure.grams !== null &&
              action("button", "Void its weight", () => ({ command: "void-weight" })),
            h("button.danger", { onclick: remove }, "Remove the figure"),
          ),
        ),
      ]),
    ];
  });
  element.addEventListener("close", () => {
    if (note.value !== sentNote) command(withNote({ command: "edit-figure", ...named }));
  });
  element.querySelector("button.primary").focus(); // not a field, which would raise the keyboard
}

export const addDialog = (inspection) =>
  commandDialog("Add a figure", {
    fields: [hint("It is called after those that are waiting."), figureFields({ kind: "player" })],
    action: "Add it",
    toCommand: (values) => ({ command: "add-figure", inspection, ...values }),
  });

export const assignDialog = (inspection, team) =>
  commandDialog(`The team of inspection ${inspection}`, {
    fields: teamField("Team", { value: team, required: true }),
    action: "Save the team",
    toCommand: (values) => ({ command: "assign-team", inspection, ...values }),
  });

export function numbersDialog(
  /** @type {WeighInLists["incomplete"][0]} */ { inspection, team, figures },
) {
  const row = (/** @type {WeighInLists["figures"][0]} */ figure) => {
    const weight = figure.grams !== null && inGrams(figure.grams);
    const about = [`Figure ${figure.place}`, describe(figure), weight, figure.words];
    return jerseyField(about.filter(Boolean).join(" · "), figure.place, figure.number);
  };
  dialog(`Numbers: ${team || `inspection ${inspection}`}`, (close) =>
    form({
      fields: [
        hint("The sheet will say that these numbers were added after the finish."),
        figures.map(row),
      ],
      action: "Save the numbers",
      async submit(typed) {
        for (const { place, number: before } of figures) {
          const number = typed[place].trim();
          if (number && number !== before)
            await commandOrThrow({ command: "edit-figure", inspection, figure: place, number });
        }
        close();
      },
    }),
  );
}

/** It asks for the reference mass only if the league has one and the rig does not know it yet. */
function startDialog(title, action, fields, toKeys) {
  const { checks, reference_g } = link.state.scale.screen;
  commandDialog(title, {
    fields: [fields, checks && !reference_g && referenceField()],
    action,
    async toCommand(values) {
      const keys = await toKeys(values);
      return keys && { command: "start-weigh-in", ...keys };
    },
    done: toTop,
  });
}

export function challengeDialog() {
  const twins = h("div");
  let askedFor = null;
  // Two figures can wear one number, and a fail would count against both.
  async function toKeys({ figure_id, ...values }) {
    const keys = { purpose: "challenge", ...values };
    const wanted = JSON.stringify([values.team, values.number, values.kind]);
    if (wanted === askedFor) return { ...keys, figure_id };
    const team = await request(`/api/weigh-in/team?name=${encodeURIComponent(values.team)}`);
    const number = values.number.trim();
    const wearers = team.filter(
      ({ figure }) => number && figure.number === number && figure.kind === values.kind,
    );
    if (wearers.length < 2) return keys;
    askedFor = wanted;
    const choices = wearers.map(({ id, figure, words }) => [id, `${describe(figure)} ${words}`]);
    const title = `${wearers.length} figures wear ${number}. Which is it?`;
    twins.replaceChildren(choiceField(title, "figure_id", [["", "I cannot tell"], ...choices]));
  }
  const fields = [
    hint("The game is not stopped for it, and the ruling holds for this game (6.3)."),
    h("div.fields", {}, jerseyField("Jersey number", "number"), kindField("player")),
    teamField("Whose figure"),
    twins,
  ];
  startDialog("Challenge a figure", "Weigh it", fields, toKeys);
}

const CALLS = {
  none: "Any that are brought",
  "not-cleared": "Those that are not cleared",
  kept: "The whole team",
};

const reweighFields = (...calls) => [
  choiceField(
    "Figures",
    "roster",
    calls.filter(Boolean).map((value) => [value, CALLS[value]]),
  ),
  textField("Official", "official", { maxlength: 60 }),
];

export function halfTimeDialog() {
  const fields = [
    hint("For a game at this table or another. In a playoff, no figure may be repaired (5.1)."),
    teamField("Team", { required: true }),
    reweighFields("none", "not-cleared", "kept"),
  ];
  const toKeys = (values) => ({ purpose: "half-time", ...values });
  startDialog("Half-time re-weigh", "Start the re-weigh", fields, toKeys);
}

export function teamDialog(/** @type {WeighInLists["teams"][0]} */ { team, figures, cleared }) {
  const fields = [
    h("p", {}, `${team}: ${cleared} of ${figures} cleared.`),
    reweighFields(cleared < figures && "not-cleared", "kept"),
  ];
  startDialog("Re-weigh", "Start the re-weigh", fields, (values) => ({ team, ...values }));
}

export async function discard(inspection) {
  const warning = "It will clear nobody. Any figure that it failed or ruled out stays out.";
  if (await confirmed(`Discard inspection ${inspection}?`, warning, "Discard it"))
    await command({ command: "discard-weigh-in", inspection });
}

export async function skipFirstCheck(inspection) {
  const warning =
    "This scale has had no good check, so no pass will count until it is weighed again.";
  if (await confirmed("Skip the check?", warning, "Skip it"))
    await command({ command: "skip-check", inspection });
}

export async function withdrawCheck() {
  const warning =
    "The rig will ask for the reference, and then for that other load again. If it reads the same, the weights count.";
  if (await confirmed("Withdraw the check?", warning, "It was not the reference"))
    await command({ command: "withdraw-check" });
}

export async function confirmCalibration(reference_g) {
  const warning = `If the mass is not ${reference_g} g, every weight will be wrong. Read its label, and empty the pan.`;
  if (await confirmed("Calibrate anyway?", warning, `The mass is ${reference_g} g`))
    await command({ command: "calibrate-scale", reference_g, confirm: true });
}

export async function zero() {
  const warning = "The scale reads a load. Zero it only if the pan is empty.";
  if (
    !link.state.scale.screen.loaded ||
    (await confirmed("Zero the scale?", warning, "The pan is empty"))
  ) {
    await command({ command: "zero-scale" });
  }
}

export const referenceDialog = (title, name) =>
  commandDialog(title, {
    fields: [
      hint(
        "Take everything off the pan. The rig will ask for the reference mass when it is ready.",
      ),
      referenceField(),
    ],
    action: "The pan is empty",
    toCommand: (values) => ({ command: name, ...values }),
    done: toTop,
  });
