// The form kit: labelled fields, and forms that send once and show a refusal beside their button.

import { h } from "./dom.js";
import { RigError } from "./link.js";

/** Puts a label on any control. */
export const labelled = (title, control) => h("label", title, control);

export const textField = (title, name, attributes = {}) =>
  labelled(title, h("input", { name, ...attributes }));

/** It is required unless `attributes` says otherwise. Its value is a number, or null if empty. */
export const numberField = (title, name, attributes = {}) =>
  textField(title, name, { type: "number", required: true, ...attributes });

/** `options` are [value, title] pairs. */
export const choiceField = (title, name, options, chosen = null) =>
  labelled(
    title,
    h(
      "select",
      { name },
      options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
    ),
  );

/** Its value is true or false. */
export const checkField = (title, name, checked = false) =>
  h("label.check", h("input", { type: "checkbox", name, checked }), title);

export const hint = (text) => h("p.muted", text);

function valuesOf(element) {
  /** @type {Record<string, unknown>} */
  const values = Object.fromEntries(new FormData(element));
  for (const { name, type, value, checked, disabled } of element.elements) {
    if (name && type === "checkbox") values[name] = checked && !disabled;
    if (name && type === "number" && !disabled) values[name] = value === "" ? null : Number(value);
  }
  return values;
}

/**
 * A form whose button, named `action`, calls `submit(values)`, and not again until that has ended.
 * A RigError that `submit` throws is shown in the form until the next try. An `inline` form is one
 * row, and a `fields` form is a grid.
 */
export function form({ fields, action, submit, layout = "stack" }) {
  const button = h(layout === "inline" ? "button" : "button.primary.wide", action);
  const error = h("p.error.wide", { role: "alert" });
  let busy = false; // Disabling the button instead would take the keyboard's focus away.
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    button.setAttribute("aria-busy", "true");
    error.textContent = "";
    try {
      await submit(valuesOf(element));
    } catch (problem) {
      // The page shows a RigError that nobody catches, so one for a closed form is not lost.
      if (!(problem instanceof RigError && element.isConnected)) throw problem;
      error.textContent = problem.message;
      error.scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
      button.removeAttribute("aria-busy");
    }
  }
  const element = h(`form.${layout}`, { onsubmit, autocomplete: "off" }, fields, button, error);
  return element;
}
