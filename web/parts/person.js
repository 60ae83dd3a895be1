import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { icon } from "./icons.js";

/**
 * A name is optional.
 * @param {string} [name]
 */
export const nameOf = (name) => name || t("nameless");

/** @param {string} [name] */
export function avatar(name = "") {
  const initials = name
    .match(/(?<![\p{L}\p{M}'’ʼ-])\p{L}/gu)
    ?.slice(0, 2)
    .join("")
    .toUpperCase();
  return h("span", { class: "avatar", "aria-hidden": "true" }, initials || icon("person"));
}
