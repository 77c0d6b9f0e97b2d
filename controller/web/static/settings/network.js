// The rig's Wi-Fi, its card, and its venue.

import { commandForm } from "../shared/command-form.js";
import { confirmed, h, render } from "../shared/dom.js";
import { choiceField, form, hint, textField } from "../shared/form.js";
import { send } from "../shared/link.js";
import { onState, request } from "../shared/page.js";
import { parsedSheet } from "../shared/sheets.js";
import { restartingCommand } from "./restarts.js";

const VERBATIM = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

export async function cardToPrint() {
  const made = parsedSheet(await (await send("/api/card")).text());
  return [
    h("div.printed", [...made.querySelector("main").children]),
    h("button", { onclick: () => print() }, "Print the card"),
  ];
}

/** Buttons that fill in a field. `find` resolves to [value, title] pairs, and may be slow. */
function picker(input, find, nothing) {
  const row = h("div.row", { "aria-live": "polite" });
  const button = (title, onclick) => h("button", { type: "button", onclick }, title);
  async function look() {
    row.replaceChildren(hint("Looking…"));
    const found = await find().catch(() => []);
    if (found.length === 1) input.value ||= found[0][0];
    const fill = (value) => () => {
      input.value = value;
      input.form.querySelector("input:not(:focus):placeholder-shown")?.focus();
    };
    row.replaceChildren(
      ...(found.length
        ? found.map(([value, title]) => button(title, fill(value)))
        : [hint(nothing)]),
      h("button.quiet", { type: "button", onclick: look }, "Look again"),
    );
  }
  look();
  return row;
}

export async function wifiPanel() {
  const wifi = await request("/api/wifi");
  if (!wifi.has_radio) return hint("This computer has no Wi-Fi.");
  const [now, news, card] = [h("p"), h("div.stack", { role: "status" }), h("div.stack")];
  function showNetwork({ joined, on_hotspot: onHotspot }) {
    const none = onHotspot ? "The rig is on its own hotspot." : "The rig is on no Wi-Fi network.";
    now.textContent = joined ? `The rig is on ${joined}.` : none;
  }
  showNetwork(wifi);

  // A browser's pairing is for one address, so the link carries a code for the next.
  let onward = wifi.address;
  onState(({ wifi: status }) => {
    if (!status || !(news.isConnected || status.trouble)) return;
    render(news, status, ({ joining, trouble }) => {
      if (!joining) request("/api/wifi").then(showNetwork, () => {});
      if (!joining) return trouble && h("p.notice.bad", trouble);
      return h(
        "p.notice.warn",
        `The rig is joining ${joining}. Put this phone on it too, and open `,
        h("a", { href: onward }, wifi.address),
        ". If the password is wrong, the rig is back where it was in about a minute.",
      );
    });
  });
  const name = textField("Network", "name", { required: true, maxlength: 32, ...VERBATIM });
  const inRange = async () => (await request("/api/wifi/networks")).map((n) => [n.name, n.name]);
  const join = commandForm({
    fields: [
      picker(name.lastChild, inRange, "No network is in range."),
      name,
      textField("Password", "password", { placeholder: "None, if it is open", ...VERBATIM }),
    ],
    action: "Join the network",
    async toCommand(values) {
      const { code } = await request("/api/pairing-code", { method: "POST" });
      onward = `${wifi.address}pair#${code}`;
      return { command: "join-wifi", ...values };
    },
  });
  const countries = Object.entries(wifi.countries).sort((a, b) => a[1].localeCompare(b[1]));
  const saved = h("p.muted", { role: "status" });
  const country = commandForm({
    fields: choiceField("Country", "code", countries, wifi.country ?? "US"),
    action: "Set the country",
    toCommand: "set-country",
    done: () => saved.replaceChildren("The country is set."),
  });
  const showCard = async () => card.replaceChildren(...(await cardToPrint()));
  card.append(h("button", { onclick: showCard }, "Show the card to print"));
  const { name: hotspot, password } = wifi.hotspot;
  return [
    now,
    join,
    news,
    !wifi.country && h("p.notice.warn", "No country is set, so some channels are closed."),
    country,
    saved,
    h("p", "The hotspot is ", h("code", hotspot), ", and its password is ", h("code", password)),
    card,
  ];
}

export function venuePanel({ values }) {
  const address = textField("Address", "address", { required: true, ...VERBATIM });
  const found = async () => (await request("/api/venues")).map((v) => [v.address, v.name]);
  const status = h("p", { role: "status" });
  const joined = values["venue.name"];
  onState(({ venue }) => {
    status.textContent = joined
      ? `This rig is ${joined} at the venue. It is ${venue?.status === "connected" ? "" : "not "}connected.`
      : "This rig is in no venue.";
  });
  async function leave() {
    const text = "Games stay on this rig. To join again, it will need a new code.";
    if (await confirmed("Leave the venue?", text, "Leave"))
      await restartingCommand({ command: "change-settings", settings: { venue: null } });
  }
  const code = { required: true, inputmode: "numeric", placeholder: "Six digits" };
  return [
    status,
    hint("On the venue's Rigs page, invite this rig. It shows a code."),
    form({
      fields: [
        picker(address.lastChild, found, "No venue was found. Type its HOST:PORT."),
        address,
        textField("Code", "code", code),
      ],
      action: joined ? "Join again" : "Join the venue",
      submit: (typed) => restartingCommand({ command: "join-venue", ...typed }),
    }),
    joined && h("button.danger", { onclick: leave }, "Leave the venue"),
  ];
}
