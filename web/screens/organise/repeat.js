import { h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { weekdayName, weekdayOf } from "../../core/time.js";
import { checkbox, field, numberInput, option, select } from "../../parts/fields.js";

/** @param {() => string} firstDate Empty where there is none. */
export function repeatFields(firstDate) {
  const interval = select("interval_weeks", [
    option("", t("repeat.never")),
    option(1, t("repeat.weekly")),
    ...[2, 3, 4].map((n) => option(n, t("repeat.weeks", { n }))),
  ]);
  const days = [1, 2, 3, 4, 5, 6, 7].map((weekday) => ({ weekday, box: checkbox(`weekday_${weekday}`) }));
  const count = numberInput("count", 2, 1000);
  const chips = days.map(({ weekday, box }) => h("label", "chip", weekdayName(weekday), box));
  const pattern = h(
    "div",
    "stack",
    h("div", { class: "weekdays", role: "group", "aria-label": t("repeat.days") }, chips),
    field(t("repeat.count"), count, t("repeat.count.hint")),
  );
  const element = h("div", "stack", field(t("repeat"), interval), pattern);

  /**
   * The first date's weekday is always one of them.
   * @param {(typeof days)[number]} day
   */
  const isOn = ({ box }) => box.checked || box.disabled;

  function sync() {
    element.hidden = !firstDate();
    pattern.hidden = !interval.value;
    for (const day of days) {
      day.box.disabled = day.weekday === weekdayOf(firstDate());
      day.box.parentElement?.classList.toggle("on", isOn(day));
    }
  }

  function read() {
    if (!firstDate() || !interval.value) return undefined;
    const weekdays = days.filter(isOn).map(({ weekday }) => weekday);
    return { intervalWeeks: Number(interval.value), weekdays, count: Number(count.value) };
  }
  return { element, read, sync };
}
