// An activity's times are typed and shown on the venue's clock, wherever the viewer is.
import { locale, t } from "./text.js";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** @type {Map<string, Intl.DateTimeFormat>} Making one takes far longer than using it. */
const formats = new Map();

/**
 * @param {string | undefined} zone The viewer's if undefined.
 * @param {Intl.DateTimeFormatOptions} options
 */
function format(zone, options, tag = locale) {
  const key = JSON.stringify([zone, options, tag]);
  // Browsers from before the zone was renamed know only its old name, and all others know both.
  const timeZone = zone === "Europe/Kyiv" ? "Europe/Kiev" : zone;
  const found = formats.get(key) ?? new Intl.DateTimeFormat(tag, { ...options, timeZone });
  formats.set(key, found);
  return found;
}

/**
 * What the zone's clocks show, as "2030-07-01T19:00".
 * @param {string | number} instant
 * @param {string} [zone]
 */
export function wallTime(instant, zone) {
  const two = "2-digit";
  const parts = format(zone, { year: "numeric", month: two, day: two, hour: two, minute: two, hourCycle: "h23" }, "en");
  const part = Object.fromEntries(parts.formatToParts(new Date(instant)).map(({ type, value }) => [type, value]));
  return `${part.year?.padStart(4, "0")}-${part.month}-${part.day}T${part.hour}:${part.minute}`;
}

/** @param {string | number} instant @param {string} [zone] */
export const wallDate = (instant, zone) => wallTime(instant, zone).slice(0, 10);

/**
 * As on the server, a time that a clock change skips moves forward, and one that it repeats takes the first.
 * @param {string} wall
 * @param {string} zone
 */
export function instantOf(wall, zone) {
  const reading = Date.parse(`${wall}Z`);
  const [before = reading, after = reading] = [reading - DAY, reading + DAY].map(
    (near) => reading - (Date.parse(`${wallTime(near, zone)}Z`) - near),
  );
  return new Date([before, after].find((instant) => wallTime(instant, zone) === wall) ?? before).toISOString();
}

/** @param {string} date @param {number} days */
export const addDays = (date, days) => new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);

/**
 * ISO: 1 is Monday.
 * @param {string} date
 */
export const weekdayOf = (date) => new Date(date).getUTCDay() || 7;

/** @param {number} weekday */
export const weekdayName = (weekday) => capital(format("UTC", { weekday: "short" }).format(Date.UTC(2024, 0, weekday)));

/** @param {string} month "2030-07" @param {"long" | "narrow"} width */
export const monthName = (month, width) => capital(format("UTC", { month: width }).format(Date.parse(month)));

/** @param {string} zone */
export const isViewersZone = (zone) =>
  format(zone, {}).resolvedOptions().timeZone.replace("Kiev", "Kyiv") ===
  format(undefined, {}).resolvedOptions().timeZone.replace("Kiev", "Kyiv");

/**
 * Such as "GMT+2", or nothing where the viewer's clock shows the same.
 * @param {string | number} instant
 * @param {string} zone
 */
export function foreignOffset(instant, zone) {
  if (wallTime(instant, zone) === wallTime(instant)) return "";
  const parts = format(zone, { timeZoneName: "shortOffset" }).formatToParts(new Date(instant));
  return parts.find(({ type }) => type === "timeZoneName")?.value ?? zone;
}

/**
 * Names the zone, where it is not the viewer's.
 * @param {string | number} instant
 * @param {{cityName: string, timeZone: string}} place
 */
export function zoneNote(instant, { cityName, timeZone }) {
  const offset = foreignOffset(instant, timeZone);
  return offset && t("time.zone", { city: cityName, offset });
}

/** @param {string} instant @param {string} [zone] */
export const clock = (instant, zone) => format(zone, { timeStyle: "short" }).format(new Date(instant));

/**
 * @param {string} instant
 * @param {string} [zone]
 * @param {"long" | "short"} [width]
 */
export function day(instant, zone, width = "long") {
  const [date, today] = [wallDate(instant, zone), wallDate(Date.now(), zone)];
  if (date === today) return t("time.today");
  if (date === addDays(today, 1)) return t("time.tomorrow");
  const year = Math.abs(Date.parse(date) - Date.parse(today)) > 180 * DAY ? "numeric" : undefined;
  // Formatted apart, since some browsers put a Ukrainian weekday in the accusative beside a date.
  const weekday = format(zone, { weekday: width }).format(new Date(instant));
  return capital(`${weekday}, ${format(zone, { day: "numeric", month: width, year }).format(new Date(instant))}`);
}

/** @param {string} instant @param {string} [zone] */
export const dayAndClock = (instant, zone) => `${day(instant, zone, "short")}, ${clock(instant, zone)}`;

/**
 * From start to end. The end has its day only where a clock could not tell it.
 * @param {api.Activity} activity
 */
export function hours({ startsAt, endsAt, timeZone }) {
  if (!startsAt || !endsAt) return t("time.open");
  const isLong = Date.parse(endsAt) - Date.parse(startsAt) >= DAY;
  return `${clock(startsAt, timeZone)} – ${(isLong ? dayAndClock : clock)(endsAt, timeZone)}`;
}

/** @param {string} instant */
export function ago(instant) {
  const minutes = Math.max(0, Math.floor((Date.now() - Date.parse(instant)) / 60_000));
  if (minutes >= 24 * 60) return day(instant, undefined, "short");
  if (minutes === 0) return t("time.now");
  const relative = new Intl.RelativeTimeFormat(locale);
  return minutes < 60 ? relative.format(-minutes, "minute") : relative.format(-Math.floor(minutes / 60), "hour");
}

/** @param {string} text */
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
