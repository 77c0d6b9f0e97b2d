// What the rig takes as a file: a backup, a release, and a Pico's MicroPython.

import { commandForm } from "../shared/command-form.js";
import { confirmed, h, toast } from "../shared/dom.js";
import { choiceField, form, hint, labelled } from "../shared/form.js";
import { send } from "../shared/link.js";
import { live } from "../shared/live.js";
import { command, request } from "../shared/page.js";
import { counted } from "../shared/text.js";
import { throughRestart } from "./restarts.js";

const UPLOAD_MS = 900_000;
const LOOK_AGAIN_MS = 3000;
const PARTS = { motor: "motor", scale: "scale", vibration: "vibration sensor" };

const upload = (path, body) => request(path, { body, timeoutMs: UPLOAD_MS });
const fileField = (title) =>
  labelled(title, h("input", { type: "file", name: "file", required: true }));
const notice = (tone, text) => text && h(`p.notice.${tone}`, { role: "status" }, text);

const pressNext = () => [
  notice("warn", "Press NEXT on a handheld, to show that you are at the rig."),
  h("button", { onclick: () => command({ command: "cancel-install" }) }, "Cancel"),
];

/** With `isNew` there is nothing to lose, so it does not ask. */
export async function restorePanel({ isNew = false, done = () => {} } = {}) {
  async function restore(read) {
    const warning =
      "The backup replaces the rig's games and settings. Its boards, its faults and later weigh-ins still stand. What is there now is kept as a backup.";
    if (!isNew && !(await confirmed("Restore this backup?", warning, "Restore"))) return;
    const reply = await throughRestart(async () => upload("/api/restore", await read()));
    toast(`Restored, with ${counted(reply.games, "game")}.`, "good");
    await done();
  }
  const noStick = { backups: [] };
  const [own, stick] = await Promise.all([
    request("/api/backups"),
    request("/api/stick").catch((problem) => ({ ...noStick, trouble: problem.message })),
  ]);
  const option = (where, path, /** @type {Backup} */ one) => [
    path,
    `${where} #${one.number}: ${one.date}, ${counted(one.games, "game")}${one.occasion === "before-restore" ? ", before a restore" : ""}`,
  ];
  const readable = (list) => list.filter((one) => one.games !== null);
  const fullestFirst = (a, b) => b.games - a.games;
  const options = [
    ...readable(own).map((one) => option("Rig", `/api/backups/${one.name}`, one)),
    ...readable(stick.backups)
      .sort(fullestFirst)
      .map((one) => option("Stick", one.path, one)),
  ];
  const stickNews = stick.plugged_in
    ? "A USB stick is in, and each backup is copied to it."
    : "Leave a USB stick in the rig, and each backup is copied to it.";
  return [
    notice("bad", stick.trouble) ||
      hint(isNew ? "If the old rig had a USB stick, plug it in and come back here." : stickNews),
    options.length > 0 &&
      form({
        fields: choiceField("Backup", "path", options),
        action: "Restore this backup",
        submit: ({ path }) => restore(async () => (await send(path)).blob()),
      }),
    form({
      fields: fileField("A backup on this device"),
      action: "Restore from the file",
      submit: ({ file }) => restore(() => file),
    }),
  ];
}

export async function updatePanel() {
  const { version } = await request("/api/update");
  const outcome = (/** @type {State["update"]["last"]} */ last) =>
    last?.outcome === "failed"
      ? notice("bad", `Version ${last.version} was not installed. ${last.why}`)
      : notice("good", last?.outcome === "installed" && `Version ${last.version} was installed.`);
  const offer = (/** @type {State["update"]["offered"]} */ { version: next, sha256 }) => [
    h("p", h("strong", `Version ${next}.`), " Its SHA-256 should match the release's page:"),
    h("code", sha256),
  ];
  const status = live(
    h("div.stack"),
    (state) => state.update,
    ({ stage, offered, last, trouble }) => {
      if (stage === "installing")
        return notice("warn", "Installing. It takes some minutes. Leave the power on.");
      if (stage === "press") return [offer(offered), pressNext()];
      const toCommand = () => ({ command: "start-update", sha256: offered.sha256 });
      return [
        notice("bad", trouble) || (!offered && outcome(last)),
        offered && commandForm({ fields: offer(offered), action: "Install", toCommand }),
        form({
          fields: fileField("A release file, whose name ends in -update.zip"),
          action: "Send the file",
          submit: ({ file }) => upload("/api/update", file),
        }),
      ];
    },
  );
  return [hint(`This rig runs version ${version}.`), status];
}

const MICROPYTHON = [
  "On this phone, download the .uf2 file from micropython.org/download/RPI_PICO. That takes the internet.",
  "Hold the Pico's BOOTSEL button as you plug it into the rig. A new Pico needs no button.",
  "Choose the file here.",
];

/** `parts` are those whose firmware it offers. */
export function picoPanel(parts = Object.keys(PARTS)) {
  const found = h("p", { role: "status" });
  async function look() {
    const picos = await request("/api/picos").catch(() => null);
    if (picos?.blank) found.textContent = "A blank Pico is plugged in. It needs MicroPython first.";
    else if (picos) found.textContent = `Picos with MicroPython: ${picos.with_micropython}.`;
    if (found.isConnected) setTimeout(look, LOOK_AGAIN_MS);
  }
  setTimeout(look);
  const status = live(
    h("div.stack"),
    (state) => state.picos,
    ({ stage, copied, trouble }) => {
      if (stage === "press") return pressNext();
      if (stage === "copying") return notice("warn", "Copying. Leave the Pico plugged in.");
      const what = copied === "micropython" ? "MicroPython" : `the ${PARTS[copied]}'s firmware`;
      return [
        notice("bad", trouble) || notice("good", copied && `The Pico was given ${what}.`),
        h("h3", "First MicroPython, if the Pico is new"),
        h(
          "ol.muted",
          MICROPYTHON.map((line) => h("li", line)),
        ),
        form({
          fields: fileField("MicroPython"),
          action: "Copy MicroPython",
          submit: ({ file }) => upload("/api/micropython", file),
        }),
        h("h3", "Then the firmware"),
        hint("A Pico that already has this part's firmware gets this version's."),
        commandForm({
          fields: choiceField(
            "This Pico is for",
            "part",
            parts.map((part) => [part, `The ${PARTS[part]}`]),
          ),
          action: "Copy the firmware",
          toCommand: "flash-pico",
        }),
      ];
    },
  );
  return [found, status];
}
