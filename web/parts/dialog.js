import { focusKey, h } from "../core/dom.js";
import { t } from "../core/text.js";
import { form } from "./form.js";
import { icon } from "./icons.js";
import { action } from "./states.js";

/**
 * A sheet over the screen.
 * @param {string} title
 * @param {(close: () => void, closed: AbortSignal) => Child} build
 */
export function openDialog(title, build) {
  const dialog = h("dialog", { "aria-label": title });
  const open = new AbortController();
  const openerKey = document.activeElement?.getAttribute("data-key");
  const close = () => dialog.close();
  const closer = h("button", { class: "round", "aria-label": t("close"), onclick: close }, icon("close"));
  dialog.append(h("div", "stack", h("div", "spread", h("h2", "", title), closer), build(close, open.signal)));
  for (const event of ["popstate", "redraw"]) addEventListener(event, close, { signal: open.signal });
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && close());
  dialog.addEventListener("close", () => {
    open.abort();
    dialog.remove();
    // What the sheet did may have redrawn the button that opened it.
    if (openerKey && document.activeElement === document.body) focusKey(document.body, openerKey);
  });
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input")?.focus();
}

/**
 * A form in a sheet, which closes once it has been sent.
 * @param {string} title
 * @param {Parameters<typeof form>[0]} options
 * @param {Child[]} children
 */
export function ask(title, options, ...children) {
  openDialog(title, (close) => {
    const send = async () => {
      await options.send();
      close();
    };
    const beside = h("button", { type: "button", class: "button", onclick: close }, t("back"));
    return form({ ...options, send, beside }, children);
  });
}

/** @typedef {[import("./icons.js").IconName, string, () => unknown]} Choice */

/** @param {Choice} choice @param {string} [detail] */
export const choiceRow = ([name, label, work], detail) =>
  action("choice", work, icon(name), h("span", "grow", label, detail && h("span", "hint", detail)));

/**
 * A button that opens a list of choices, or nothing if there are none.
 * @param {string} title
 * @param {string} key
 * @param {(Choice | false | undefined | "")[]} choices
 */
export function menu(title, key, choices) {
  const offered = choices.flatMap((choice) => (choice ? [choice] : []));
  const open = () =>
    openDialog(title, (close) => {
      /** @param {Choice} choice */
      const row = ([name, label, work]) =>
        choiceRow([
          name,
          label,
          () => {
            close();
            return work();
          },
        ]);
      return h("div", "choices", offered.map(row));
    });
  const traits = { class: "round", "aria-label": t("options", { name: title }), "data-key": key, onclick: open };
  return offered.length > 0 && h("button", traits, icon("more"));
}
