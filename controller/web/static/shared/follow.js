// Keeps up with data that is too long to send with every state, by fetching it when it changes.

import { link, onLink, onState, send } from "./link.js";

const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [1000, 8000];
const LOOK_MS = 25;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Gives `show` what is at `path()` whenever `version(state)` changes, and again after a pairing or
 * a lost link. A version of null means not now. It waits `restMs` between requests. It tells `fail`
 * of a failure, and tries again by itself. It returns a function that looks for a change at once.
 * @param {() => string} path
 * @param {{ version: (state: State) => unknown, show: (found: any) => unknown, as?: "json" | "text",
 *   fail?: (problem: Error) => unknown, timeoutMs?: number, restMs?: number }} options
 */
export function follow(path, { version, show, fail, as = "json", timeoutMs, restMs = 0 }) {
  let [asked, busy, retryMs] = [null, false, FIRST_RETRY_MS];
  function wanted() {
    const now = link.state && !link.lost ? version(link.state) : null;
    return now === null ? null : JSON.stringify([now, link.device?.id, link.lostMs]);
  }
  async function refresh() {
    const key = wanted();
    if (key === null) asked = null;
    if (busy || key === asked) return;
    [asked, busy] = [key, true];
    try {
      await show(await (await send(path(), { timeoutMs }))[as]());
      retryMs = FIRST_RETRY_MS;
    } catch (problem) {
      fail?.(problem);
      pause(retryMs).then(() => {
        if (asked === key) asked = null;
        refresh();
      });
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    }
    await pause(restMs);
    busy = false;
    refresh();
  }
  onState(refresh);
  onLink(refresh);
  return refresh;
}

/** Resolves to true as soon as `isSo(state)`, or to false after `withinMs`. */
export async function until(/** @type {(state: State) => unknown} */ isSo, withinMs) {
  const endMs = performance.now() + withinMs;
  while (!isSo(link.state) && performance.now() < endMs) await pause(LOOK_MS);
  return Boolean(isSo(link.state));
}

/** Calls `look` again and again, for what the rig cannot announce. */
export async function poll(everyMs, look) {
  for (;;) await look().then(() => pause(everyMs));
}
