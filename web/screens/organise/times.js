import { dotted, h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { addDays, DAY, instantOf, wallDate, wallTime, zoneNote } from "../../core/time.js";
import { checkbox, field, input, toggle } from "../../parts/fields.js";

const DATE_TRAITS = { type: "date", required: true, min: "2000-01-01", max: "2999-12-31" };

/**
 * The start and the end. The form holds a start and a length: typing an end sets the length, and typing a start
 * moves the end.
 * @param {api.Activity | undefined} old
 * @param {() => api.City} city
 */
export function timeFields(old, city) {
  const oldStart = old?.startsAt && wallTime(old.startsAt, city().timeZone);
  const oldLength = millisecondsBetween(old?.startsAt, old?.endsAt);
  const tomorrow = addDays(wallDate(Date.now(), city().timeZone), 1);

  const undecided = checkbox("undecided", old && !oldStart);
  const date = input("starts_at", { ...DATE_TRAITS, value: oldStart?.slice(0, 10) ?? tomorrow });
  const start = input("start", { type: "time", required: true, value: oldStart?.slice(11) ?? "19:00" });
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
  const startsAt = () => (firstDate() && start.value ? instantOf(typedStart(), city().timeZone) : undefined);
  const endControls = () => JSON.stringify([end.value, lastsDays.checked, lastDate.value]);

  /** In milliseconds. Undefined while the end is left empty. */
  let length = oldLength;
  showEnd();
  /** What the end's controls held when they last agreed with the length. */
  let knownEndControls = endControls();

  function endsAt() {
    const instant = startsAt();
    if (!instant || length === undefined) return undefined;
    return new Date(Date.parse(instant) + length).toISOString();
  }

  /** Without a last day, an end that is not after the start is on the next day. */
  function typedEnd() {
    if (!end.value) return undefined;
    if (lastsDays.checked && !(lastDate.value && lastDate.validity.valid)) return undefined;
    const day = lastsDays.checked ? lastDate.value : addDays(date.value, end.value <= start.value ? 1 : 0);
    return instantOf(`${day}T${end.value}`, city().timeZone);
  }

  function showEnd() {
    const instant = endsAt();
    if (!instant) return;
    const wall = wallTime(instant, city().timeZone);
    end.value = wall.slice(11);
    if (Date.parse(`${wall}Z`) - Date.parse(`${typedStart()}Z`) > DAY) lastsDays.checked = true;
    if (lastsDays.checked) lastDate.value = wall.slice(0, 10);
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
    return instant && wallDate(instant, city().timeZone) > date.value && t("organise.nextDay");
  }

  function sync() {
    reconcileEnd();
    fixed.hidden = undecided.checked;
    lastDateField.hidden = !lastsDays.checked;
    end.required = lastsDays.checked;
    note.textContent = dotted(zoneNote(startsAt() ?? Date.now(), city()), lengthNote());
  }

  return {
    element: [!old?.seriesId && toggle(undecided, t("time.open"), t("organise.undecided")), fixed],
    date: firstDate,
    start: startsAt,
    read: () => ({ startsAt: startsAt(), endsAt: endsAt() }),
    keepsLength: () => endsAt() !== undefined && length === oldLength,
    sync,
  };
}

/** @param {string} [from] @param {string} [to] */
const millisecondsBetween = (from, to) => (from && to ? Date.parse(to) - Date.parse(from) : undefined);
