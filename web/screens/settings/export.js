import { call } from "../../core/api.js";
import { h } from "../../core/dom.js";

/** Saves one file, and only once every part has arrived. */
export async function exportAccount() {
  /** @type {Record<string, unknown>} */
  const whole = {};
  let pageToken = "";
  do {
    const { nextPageToken, ...part } = await call("AccountService/ExportAccount", { inParts: true, pageToken });
    addPart(whole, part);
    pageToken = nextPageToken ?? "";
  } while (pageToken);

  const href = URL.createObjectURL(new Blob([JSON.stringify(whole, null, 2)], { type: "application/json" }));
  h("a", { href, download: "movejoin.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A list goes on where it stopped. Any other field keeps its first value.
 * @param {Record<string, unknown>} whole
 * @param {Record<string, unknown>} part
 */
function addPart(whole, part) {
  for (const [name, value] of Object.entries(part)) {
    const earlier = whole[name];
    whole[name] = Array.isArray(earlier) ? earlier.concat(value) : (earlier ?? value);
  }
}
