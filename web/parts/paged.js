import { fill, h } from "../core/dom.js";
import { t } from "../core/text.js";
import { action, failed, loading } from "./states.js";

/**
 * A list that loads a page at a time. Of two loads that overlap, the later one counts.
 * @template {string} Field
 * @template Item
 * @param {Field} field Where a reply holds its items.
 * @param {(pageToken: string) => Promise<Paged<Field, Item>>} ask
 * @param {(items: NonNullable<Paged<Field, Item>[Field]>) => Child} draw
 * @param {() => Child} drawEmpty
 */
export function paged(field, ask, draw, drawEmpty) {
  const element = h("div", "paged");
  /** @type {any} */
  let items = [];
  let [pages, turn] = [0, 0];

  /** @param {number} count How many pages. @param {string} token Where to go on, or "" to start over. */
  async function load(count, token) {
    const mine = ++turn;
    let [found, loaded] = token ? [items, pages] : [[], 0];
    let next = token;
    for (let left = count; left > 0; left = next ? left - 1 : 0) {
      const page = await ask(next);
      [found, loaded, next] = [found.concat(page[field] ?? []), loaded + 1, page.nextPageToken ?? ""];
    }
    if (mine !== turn) return;
    [items, pages] = [found, loaded];
    const more = next && action({ class: "button", "data-key": "more" }, () => load(1, next), t("state.more"));
    const fresh = h("div", "paged", items.length || next ? draw(items) : drawEmpty(), more);
    // A needless redraw would take away a selection, or a press that is under way.
    if (!fresh.isEqualNode(element)) fill(element, [...fresh.childNodes]);
  }

  async function restart() {
    pages = 0;
    fill(element, loading());
    await refresh();
  }

  /** Loads again all that is shown, and keeps showing it if that fails. */
  async function refresh() {
    const mine = turn + 1;
    await load(Math.max(pages, 1), "").catch((error) => {
      if (mine === turn && pages === 0) fill(element, failed(error, restart));
    });
  }

  return { element, restart, refresh, ready: restart() };
}
