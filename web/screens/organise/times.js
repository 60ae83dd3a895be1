import { dotted, h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { addDays, DAY, instantOf, wallDate, wallTime, zoneNote } from "../../core/time.js";
import { checkbox, field, input, toggle } from "../../parts/fields.js";

/** @param {Activity | undefined} old @param {() => City} city */
export function timeFields(old, city) {
  const [from, to] = [old?.startsAt, old?.endsAt].map((instant) => instant && wallTime(instant, city().timeZone));
  const isLong = Boolean(from && to && Date.parse(`${to}Z`) - Date.parse(`${from}Z`) > DAY);
  const dates = { type: "date", required: true, min: "2000-01-01", max: "2999-12-31" };
  const date = input("starts_at", {
    ...dates,
    value: from?.slice(0, 10) ?? addDays(wallDate(Date.now(), city().timeZone), 1),
  });
  const start = input("start", { type: "time", required: true, value: from?.slice(11) ?? "19:00" });
  const end = input("ends_at", { type: "time", value: to?.slice(11) });
  const lastDate = input("last_date", { ...dates, value: isLong && to?.slice(0, 10) });
  const [undecided, lastsDays] = [checkbox("undecided", old && !from), checkbox("lasts_days", isLong)];
  const note = h("p", "hint");
  const lastDateField = field(t("organise.lastDate"), lastDate);
  const fixed = h(
    "div",
    "stack",
    h(
      "div",
      "times",
      field(t("organise.date"), date),
      field(t("organise.start"), start),
      field(t("organise.end"), end),
      note,
    ),
    toggle(lastsDays, t("organise.lastsDays")),
    lastDateField,
  );

  const firstDate = () => (!undecided.checked && date.validity.valid ? date.value : "");
  /** An end that is not after the start is on the next day. */
  const endsNextDay = () => !lastsDays.checked && end.value !== "" && end.value <= start.value;
  const startsAt = () =>
    firstDate() && start.value ? instantOf(`${date.value}T${start.value}`, city().timeZone) : undefined;

  function endsAt() {
    if (!startsAt()) return undefined;
    const last = lastsDays.checked
      ? lastDate.validity.valid && lastDate.value
      : addDays(date.value, endsNextDay() ? 1 : 0);
    return last && end.value ? instantOf(`${last}T${end.value}`, city().timeZone) : undefined;
  }

  function sync() {
    fixed.hidden = undecided.checked;
    lastDateField.hidden = !lastsDays.checked;
    end.required = lastsDays.checked;
    const length = end.value ? endsNextDay() && t("organise.nextDay") : !end.required && t("organise.usualLength");
    note.textContent = dotted(zoneNote(startsAt() ?? Date.now(), city()), length);
  }

  return {
    element: [!old?.seriesId && toggle(undecided, t("time.open"), t("organise.undecided")), fixed],
    date: firstDate,
    start: startsAt,
    read: () => ({ startsAt: startsAt(), endsAt: endsAt() }),
    sync,
  };
}
