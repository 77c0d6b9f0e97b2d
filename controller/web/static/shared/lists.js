// A card that lists what the rig has stored, and keeps itself up to date.

import { h, render } from "./dom.js";
import { follow, pause } from "./follow.js";
import { download, ensurePaired, may, onLink } from "./page.js";

const SHOWN_AT_FIRST = 4;
const SHOWN_MORE = 25;
const LIFT_LOOK_MS = 100;

export const listEntry = (title, note, ...buttons) =>
  h("li", h("div", h("strong", title), h("p.muted.small", note)), h("div.row", buttons));

/** A screen reader says `name`, which tells the record. */
export const downloadButton = (label, name, path) =>
  h("button", { "aria-label": name, onclick: () => download(path) }, label);

/**
 * `version` is as for `follow`, and `entries` makes the list's items from what is at `path`.
 * @param {{ title: string, path: string, none: string, version: (state: State) => unknown,
 *   entries: (found: any[]) => Element[] }} options
 */
export function listCard({ title, path, none, version, entries }, ...footer) {
  const [body, needs] = [h("div.stack"), `GET ${path}`];
  let count = SHOWN_AT_FIRST;
  const say = (selector, text, ...more) => render(body, text, () => [h(selector, text), more]);
  function show(found, more = 0) {
    count += more;
    const [rest, onclick] = [found.length - count, () => show(found, SHOWN_MORE)];
    render(body, [found, count], () => [
      found.length ? h("ul.list", entries(found).slice(0, count)) : h("p.muted", none),
      rest > 0 && h("button.quiet", { onclick }, `Show more (${rest})`),
    ]);
  }
  const pair = h("button", { onclick: ensurePaired }, "Pair this device");
  onLink(({ device, state }) => {
    if (state && !device) say("p.muted", "Only a paired device can see these.", pair);
    else if (!state || body.contains(pair)) say("p.muted", "Loading…");
  });
  follow(() => path, {
    version: (state) => (may(needs) ? version(state) : null),
    async show(found) {
      // A redraw under a finger would lose the tap.
      while (body.matches(":active")) await pause(LIFT_LOOK_MS);
      show(found);
    },
    fail: ({ message }) => say("p.error", message),
  });
  const attributes = { "aria-label": title, "data-needs": needs };
  return h("section.card", attributes, h("h2", title), body, footer);
}
