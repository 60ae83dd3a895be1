import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { monthName, wallDate } from "../core/time.js";
import { sportIcon } from "./sport-icons.js";

/**
 * Twelve months by sport. It is a table, so it needs no colours and a screen reader can read it.
 * @param {ActivityCount[]} all
 * @param {Map<number, Sport>} sports
 */
export function chart(all, sports) {
  // A venue's month may have begun before the viewer's.
  const last = new Date([wallDate(Date.now()).slice(0, 7), ...all.map(({ month }) => month)].sort().at(-1) ?? "");
  const months = Array.from({ length: 12 }, (_, index) =>
    new Date(Date.UTC(last.getUTCFullYear(), last.getUTCMonth() - 11 + index)).toISOString().slice(0, 7),
  );
  const counts = all.filter(({ month }) => months.includes(month));
  if (!counts.length) return h("p", "muted", t("chart.empty"));

  /** @param {number} id @param {string} [month] */
  const sum = (id, month) =>
    counts.reduce(
      (total, one) => total + (one.activityTypeId === id && (month ?? one.month) === one.month ? one.count : 0),
      0,
    );
  const most = Math.max(3, ...counts.map(({ count }) => count));
  const ids = [...new Set(counts.map((one) => one.activityTypeId))].sort((a, b) => sum(b) - sum(a));

  /**
   * A dot's area shows the count.
   * @param {number} count
   * @param {string} month
   */
  function cell(count, month) {
    const dot = h("i", count ? "on" : "");
    if (count) dot.style.setProperty("--share", `${Math.sqrt(count / most)}`);
    return h("td", { title: `${monthName(month, "long")}: ${count}` }, dot, h("span", "unseen", `${count}`));
  }

  /** @param {number} id */
  function row(id) {
    const sport = sports.get(id);
    const name = h(
      "th",
      { scope: "row", title: sport?.activityTypeName },
      sportIcon(sport?.code),
      h("span", "", sport?.activityTypeName),
    );
    return h(
      "tr",
      "",
      name,
      months.map((month) => cell(sum(id, month), month)),
      h("td", "sum", `${sum(id)}`),
    );
  }

  /** @param {string} spoken @param {string} [seen] */
  const heading = (spoken, seen) =>
    h("th", { scope: "col" }, h("span", { "aria-hidden": "true" }, seen), h("span", "unseen", spoken));
  const headings = months.map((month) => heading(monthName(month, "long"), monthName(month, "narrow")));
  return h(
    "table",
    "chart",
    h("caption", "muted", t("chart.total", { n: ids.reduce((total, id) => total + sum(id), 0) })),
    h("thead", "", h("tr", "", heading(t("sport")), headings, heading(t("chart.sum")))),
    h("tbody", "", ids.map(row)),
  );
}
