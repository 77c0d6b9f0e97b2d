// For the tech: every rig's faults and version, the invitations, and the rules on offer.

import { commandForm } from "../shared/command-form.js";
import { devicesPanel } from "../shared/devices.js";
import { $, confirmed, dialog, h, render, toast } from "../shared/dom.js";
import { faultList, faultNotice } from "../shared/faults.js";
import { poll } from "../shared/follow.js";
import { hint, labelled, textField } from "../shared/form.js";
import { fetched } from "../shared/link.js";
import { command, may, onLink, request } from "../shared/page.js";
import { counted } from "../shared/text.js";

const LOOK_MS = 1000;

const warning = (text) => h("p.notice.warn", text);

async function revoke(name) {
  const text =
    "It is cut off at once, and plays on by itself. Its results are kept, and its games move.";
  if (await confirmed(`Revoke ${name}?`, text, "Revoke"))
    await command({ command: "revoke", name });
}

function rigParts(
  /** @type {[Rigs["rigs"][0], Rigs, boolean]} */ [rig, { efboard, rules }, isTech],
) {
  const state = rig.online ? "Online" : rig.heard ? "Offline" : "Not heard from";
  const button = (selector, text, act, label) =>
    h(selector, { onclick: () => act(rig.name), "aria-label": label }, text);
  const again = button("button", "Invite again", inviteAgain, `Invite ${rig.name} again`);
  const cutOff = button("button.danger", "Revoke", revoke, `Revoke ${rig.name}`);
  return [
    h("div.row.spread", h("h3", rig.name), h(`span.badge.${rig.online ? "good" : "bad"}`, state)),
    rig.heard && h("p.muted", `efboard ${rig.efboard}`, !rig.online && ", when last heard"),
    rig.heard && rig.efboard !== efboard && warning(`The venue runs efboard ${efboard}.`),
    rig.trouble && h("p.notice.bad", rig.trouble),
    h(
      "div.stack.faults",
      rig.faults.map(faultNotice),
      rig.online && !rig.trouble && rig.faults.length === 0 && h("p", "No faults."),
    ),
    rig.waiting > 0 && warning(`Results and weigh-ins still to arrive: ${rig.waiting}.`),
    rig.online && rules && rig.rules !== rules && warning(`It does not have the rules ${rules}.`),
    rig.dropped > 0 && warning(`${counted(rig.dropped, "message")} dropped. ${rig.why_dropped}`),
    isTech && h("div.row", again, cutOff),
  ];
}

function showInvitation(name, { code, config }) {
  dialog(`Invitation for ${name}`, () => [
    h("p", "In that rig's Settings, under Venue, join with the code:"),
    h("p.code", `${code.slice(0, 3)} ${code.slice(3)}`),
    hint("It works once, within 15 minutes."),
    h(
      "details",
      h("summary", "Or edit its config"),
      h("p", "Add this to the end of that rig's config, and restart it. It is not shown again."),
      h("pre", config),
    ),
  ]);
}

async function inviteAgain(name) {
  const text = "Its present invitation stops working. Its results are kept.";
  if (!(await confirmed(`Invite ${name} again?`, text, "Invite again"))) return;
  const reply = await command({ command: "invite", name, again: true });
  if (reply) showInvitation(name, reply);
}

function inviteForm() {
  const attributes = { required: true, maxlength: 24, placeholder: "Table 1" };
  const form = commandForm({
    fields: textField("Its table's name", "name", attributes),
    action: "Invite",
    toCommand: "invite",
    done(reply) {
      showInvitation(form.elements.name.value, reply);
      form.reset();
    },
  });
  return form;
}

async function offerRules({ target }) {
  const [file] = target.files;
  if (!file) return;
  const path = `/api/rules?name=${encodeURIComponent(file.name)}`;
  await request(path, { body: file }).catch(({ message }) => toast(message, "bad"));
  target.value = "";
}

const offerParts = (rules) => [
  h("p", rules ? `Every table is offered ${rules}.` : "No rules are on offer."),
  rules && h("button", { onclick: () => command({ command: "withdraw-rules" }) }, "Withdraw"),
];

const [total, grid, offer] = [h("p.muted"), h("div.rigs.grid"), h("div.row.spread")];
const file = h("input", { type: "file", onchange: offerRules });
const techCards = [
  h("section.card", h("h2", "Invite a rig"), inviteForm()),
  h("section.card", h("h2", "Rules"), offer, labelled("Offer a rules file", file)),
];
onLink(() => {
  for (const card of techCards) card.hidden = !may("invite");
});
$("main").append(faultList("rig"), total, grid, h("div.grid", techCards, devicesPanel()));

const cards = new Map(); // by name

function draw(/** @type {Rigs} */ { rigs, dropped, ...venue }) {
  const online = rigs.filter((rig) => rig.online).length;
  total.textContent = `${online} of ${counted(rigs.length, "rig")} online. ${counted(dropped, "message")} dropped. The venue runs efboard ${venue.efboard}.`;
  for (const rig of rigs) {
    if (!cards.has(rig.name)) cards.set(rig.name, h("section.card"));
    render(cards.get(rig.name), [rig, venue, may("invite")], rigParts);
  }
  const names = rigs.map(({ name }) => name);
  render(grid, names, () => names.map((name) => cards.get(name)));
  render(offer, venue.rules, offerParts);
}

poll(LOOK_MS, () => fetched("/api/rigs").then((now) => now && draw(now)));
