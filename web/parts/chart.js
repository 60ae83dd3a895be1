import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { monthName, onDevice, wallDate } from "../core/time.js";
import { sportIcon } from "./sport-icons.js";

/**
 * Twelve months by sport. It is a table, so it needs no colours and a screen reader can read it.
 * @param {api.ActivityCount[]} all
 * @param {Sports} sports
 */
export function chart(all, sports) {
  const months = lastTwelveMonths(all);
  const counts = all.filter(({ month }) => months.includes(month));
  if (!counts.length) return h("p", "muted", t("chart.empty"));

  /** @param {number} id @param {string} [month] All twelve, if it is left out. */
  function sum(id, month) {
    const ofSport = counts.filter((one) => one.activityTypeId === id);
    return total(month ? ofSport.filter((one) => one.month === month) : ofSport);
  }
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
    h("caption", "muted", t("chart.total", { n: total(counts) })),
    h("thead", "", h("tr", "", heading(t("sport")), headings, heading(t("chart.sum")))),
    h("tbody", "", ids.map(row)),
  );
}

/** @param {api.ActivityCount[]} counts */
const total = (counts) => counts.reduce((sum, { count }) => sum + count, 0);

/**
 * As "2030-07", earliest first. They end with the viewer's month, unless a later one has begun at a venue.
 * @param {api.ActivityCount[]} counts
 */
function lastTwelveMonths(counts) {
  const thisMonth = wallDate(onDevice(Date.now())).slice(0, 7);
  const known = [thisMonth, ...counts.map(({ month }) => month)].sort();
  const last = new Date(known.at(-1) ?? thisMonth);
  return Array.from({ length: 12 }, (_, index) => {
    const first = Date.UTC(last.getUTCFullYear(), last.getUTCMonth() - 11 + index);
    return new Date(first).toISOString().slice(0, 7);
  });
}
