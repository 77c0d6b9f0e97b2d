// Asks a device that is not paired for the rig's code.

import { dialog } from "./dom.js";
import { link, onLink } from "./link.js";
import { pairingForm } from "./pairing-form.js";

let asking = null; // the dialog, and the device that this was when it opened
onLink(({ device }) => device && device.id !== asking?.id && asking?.element.close());

/** Asks for a code. Resolves once the device has been paired with it, or the person gives up. */
export async function pairingDialog() {
  asking ??= { id: link.device?.id, element: dialog("Pair this device", () => pairingForm()) };
  await new Promise((resolve) => asking.element.addEventListener("close", resolve));
  asking = null;
}

/** Resolves to whether the device is paired, after asking for the code if it was not. */
export async function ensurePaired() {
  if (!link.device) await pairingDialog();
  return Boolean(link.device);
}
