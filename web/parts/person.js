import { h } from "../core/dom.js";
import { isVisible, withoutInvisible } from "../core/invisible.js";
import { t } from "../core/text.js";
import { icon } from "./icons.js";

/** A word, with its first letter captured. An apostrophe or a hyphen does not end it. */
const WORD = /(\p{L})[\p{L}\p{M}'’-]*/gu;

/**
 * A name is optional.
 * @param {string} [name]
 */
export const nameOf = (name) => (isVisible(name) ? name : t("nameless"));

/** @param {string} [name] */
export function avatar(name = "") {
  const words = [...withoutInvisible(name).matchAll(WORD)];
  const initials = words.slice(0, 2).map(([, letter]) => letter);
  return h("span", { class: "avatar", "aria-hidden": "true" }, initials.join("").toUpperCase() || icon("person"));
}
