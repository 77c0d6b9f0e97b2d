// Forms of the form kit that send a command.

import { dialog } from "./dom.js";
import { form } from "./form.js";
import { commandOrThrow } from "./page.js";

/**
 * A form that sends `toCommand(values)`, which may be async, and sends nothing if that is falsy.
 * If the fields are named as the command's are, `toCommand` can be just the command's name. The
 * form calls `done(reply)` once the command is taken. `guarded` is as for `command`.
 */
export function commandForm(
  /** @type {any} */ { toCommand, done = (_reply) => {}, guarded = false, ...rest },
) {
  async function submit(values) {
    const named = typeof toCommand === "string";
    const body = named ? { command: toCommand, ...values } : await toCommand(values);
    if (body) done(await commandOrThrow(body, { guarded }));
  }
  return form({ ...rest, submit });
}

/** Opens a `commandForm` in a dialog, which closes once the command is taken. */
export const commandDialog = (title, /** @type {any} */ { done = (_reply) => {}, ...rest }) =>
  dialog(title, (close) =>
    commandForm({
      ...rest,
      done(reply) {
        close();
        done(reply);
      },
    }),
  );
