import { fill, h } from "../core/dom.js";
import { t } from "../core/text.js";
import { action, failed, loading } from "./states.js";

/**
 * A list that loads a page at a time. Of two loads that overlap, the later one counts.
 * @template {string} Field
 * @template Item
 * @param {Field} field Where a reply holds its items.
 * @param {(pageToken: string) => Promise<Paged<Field, Item>>} loadPage
 * @param {(items: NonNullable<Paged<Field, Item>[Field]>) => Child} draw
 * @param {() => Child} drawEmpty
 */
export function paged(field, loadPage, draw, drawEmpty) {
  const element = h("div", "paged");
  /** @type {Paged<Field, Item>[]} */
  let shownPages = [];
  let latestLoad = 0;

  /**
   * Shows `count` pages, or all that there are.
   * @param {number} count
   * @param {Paged<Field, Item>[]} kept The first pages, which need not be loaded again.
   */
  async function load(count, kept) {
    const thisLoad = ++latestLoad;
    const pages = [...kept];
    let pageToken = pages.at(-1)?.nextPageToken ?? "";
    do {
      const page = await loadPage(pageToken);
      pages.push(page);
      pageToken = page.nextPageToken ?? "";
    } while (pageToken && pages.length < count);
    if (thisLoad === latestLoad) show(pages);
  }

  /** @param {Paged<Field, Item>[]} pages */
  function show(pages) {
    shownPages = pages;
    /** @type {any} tsc cannot tell that the field holds a list. */
    const items = pages.flatMap((page) => page[field] ?? []);
    const hasMore = Boolean(pages.at(-1)?.nextPageToken);
    const more = hasMore && action({ class: "button", "data-key": "more" }, loadMore, t("state.more"));
    const fresh = h("div", "paged", items.length || hasMore ? draw(items) : drawEmpty(), more);
    // A needless redraw would take away a selection, or a press that is under way.
    if (!fresh.isEqualNode(element)) fill(element, [...fresh.childNodes]);
  }

  const loadMore = () => load(shownPages.length + 1, shownPages);

  async function restart() {
    shownPages = [];
    fill(element, loading());
    await refresh();
  }

  /** Loads again all that is shown, and keeps showing it if that fails. */
  async function refresh() {
    const loaded = load(shownPages.length, []);
    const thisLoad = latestLoad;
    await loaded.catch((error) => {
      if (thisLoad === latestLoad && shownPages.length === 0) fill(element, failed(error, restart));
    });
  }

  return { element, restart, refresh, ready: restart() };
}
