import { timestamp } from "../../core/clocks.js";
import { dotted, h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { addDays, DAY, endOf, startOf, wallDate, wallTime, zoneNote } from "../../core/time.js";
import { checkbox, field, input, toggle } from "../../parts/fields.js";

const DATE_TRAITS = { type: "date", required: true, min: "2000-01-01", max: "2999-12-31" };

/**
 * The start and the end. The form holds a start and a length: typing an end sets the length, and typing a start
 * moves the end.
 * @param {api.Activity | undefined} old
 * @param {{city: () => api.City, clocks: () => import("../../core/clocks.js").Clocks}} place
 */
export function timeFields(old, { city, clocks }) {
  const oldStart = old && startOf(old);
  const oldEnd = old && endOf(old);
  const oldLength = millisecondsBetween(oldStart?.instant, oldEnd?.instant);
  const tomorrow = addDays(wallDate(clocks().now()), 1);

  const undecided = checkbox("undecided", old && !oldStart);
  const date = input("starts_at", { ...DATE_TRAITS, value: oldStart ? wallDate(oldStart) : tomorrow });
  const start = input("start", { type: "time", required: true, value: oldStart ? wallClock(oldStart) : "19:00" });
  const end = input("ends_at", { type: "time" });
  const lastsDays = checkbox("lasts_days");
  const lastDate = input("last_date", DATE_TRAITS);
  const lastDateField = field(t("organise.lastDate"), lastDate);
  const note = h("p", "hint");
  const fixed = h(
    "div",
    // It syncs before the event reaches the form, so that the draft has the end that was moved.
    { class: "stack", oninput: sync },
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
  const typedStart = () => `${date.value}T${start.value}`;
  const endControls = () => JSON.stringify([end.value, lastsDays.checked, lastDate.value]);

  /** In milliseconds. Undefined while the end is left empty. */
  let length = oldLength;
  showEnd();
  /** What the end's controls held when they last agreed with the length. */
  let knownEndControls = endControls();

  function startsAt() {
    if (!firstDate() || !start.value) return undefined;
    // The old start may be the second pass of an hour that a clock change repeats, which no one can type.
    if (oldStart && typedStart() === wallTime(oldStart)) return oldStart.instant;
    return clocks().instantOf(typedStart());
  }

  function endsAt() {
    const instant = startsAt();
    return instant === undefined || length === undefined ? undefined : instant + length;
  }

  /** Without a last day, an end that is not after the start is on the next day. */
  function typedEnd() {
    if (!end.value) return undefined;
    if (lastsDays.checked && !(lastDate.value && lastDate.validity.valid)) return undefined;
    const day = lastsDays.checked ? lastDate.value : addDays(date.value, end.value <= start.value ? 1 : 0);
    return clocks().instantOf(`${day}T${end.value}`);
  }

  function showEnd() {
    const instant = endsAt();
    if (!instant) return;
    const time = clocks().at(instant);
    const isOverADay = Date.parse(`${wallTime(time)}Z`) - Date.parse(`${typedStart()}Z`) > DAY;
    end.value = wallClock(time);
    if (isOverADay) lastsDays.checked = true;
    if (lastsDays.checked) lastDate.value = wallDate(time);
  }

  function reconcileEnd() {
    // A start that is half typed must not lose the length.
    if (!startsAt()) return;
    const hasLength = length !== undefined && length > 0;
    if (hasLength && endControls() === knownEndControls) showEnd();
    else length = millisecondsBetween(startsAt(), typedEnd());
    knownEndControls = endControls();
  }

  function lengthNote() {
    if (lastsDays.checked) return "";
    if (!end.value) return t("organise.usualLength");
    const instant = endsAt();
    return instant && wallDate(clocks().at(instant)) > date.value && t("organise.nextDay");
  }

  function sync() {
    reconcileEnd();
    fixed.hidden = undecided.checked;
    lastDateField.hidden = !lastsDays.checked;
    end.required = lastsDays.checked;
    const zone = zoneNote(clocks().at(startsAt() ?? Date.now()), city().cityName);
    note.textContent = dotted(zone, lengthNote());
  }

  function read() {
    const from = startsAt();
    const to = endsAt();
    return { startsAt: from ? timestamp(from) : undefined, endsAt: to ? timestamp(to) : undefined };
  }

  return {
    element: [!old?.seriesId && toggle(undecided, t("time.open"), t("organise.undecided")), fixed],
    date: firstDate,
    start: startsAt,
    read,
    keepsLength: () => endsAt() !== undefined && length === oldLength,
    sync,
  };
}

/**
 * As a time control holds it: "19:00".
 * @param {LocalTime} time
 */
const wallClock = (time) => wallTime(time).slice(11);

/** @param {number} [from] @param {number} [to] */
const millisecondsBetween = (from, to) => (from && to ? to - from : undefined);
