import { setUrl } from "../../core/navigation.js";
import { addDays, instantOf, wallDate, weekdayOf } from "../../core/time.js";
import { levelNamed } from "../../parts/fields.js";
import { locate } from "../../parts/position.js";

const filters = ["q", "sport", "when", "level", "free"];

/** The filters live in the URL, so a search can be shared and survives going back. A position never does. */
export class Search {
  /** @param {URLSearchParams} query @param {api.City} city */
  constructor(query, city) {
    this.query = query;
    this.city = city;
  }

  /** @param {string} name */
  get(name) {
    return this.query.get(name) ?? "";
  }

  /** @param {Record<string, string>} changes */
  set(changes) {
    for (const [name, value] of Object.entries({ city: `${this.city.cityId}`, ...changes })) {
      if (value) this.query.set(name, value);
      else this.query.delete(name);
    }
    setUrl(`/activities?${this.query}`);
  }

  get isNarrowed() {
    return filters.some((name) => this.get(name));
  }

  clear() {
    this.set(Object.fromEntries(filters.map((name) => [name, ""])));
  }

  /** @returns {Promise<api.SearchActivitiesRequest>} */
  async request() {
    const sport = Number(this.get("sport")) | 0;
    const [startsAfter, startsBefore] = this.dates().map((date) => instantOf(`${date}T00:00`, this.city.timeZone));
    return {
      ...(this.get("near") ? { near: roughly(await locate()) } : { cityId: this.city.cityId }),
      query: this.get("q").trim(),
      activityTypeIds: sport ? [sport] : [],
      skillLevel: levelNamed(this.get("level")),
      includeFull: !this.get("free"),
      startsAfter,
      startsBefore,
      pageSize: this.get("view") === "map" ? 100 : 40,
    };
  }

  /** The first day, and the day after the last. */
  dates() {
    const today = wallDate(Date.now(), this.city.timeZone);
    const toMonday = 8 - weekdayOf(today);
    const spans = new Map([
      ["today", [0, 1]],
      ["tomorrow", [1, 2]],
      ["weekend", [toMonday - 2, toMonday]],
      ["week", [0, 7]],
    ]);
    return (spans.get(this.get("when")) ?? []).map((days) => addDays(today, days));
  }
}

/**
 * To about a kilometre, which is all that the server needs to know.
 * @param {Required<api.Location>} point
 */
const roughly = ({ latitude, longitude }) => ({ latitude: +latitude.toFixed(2), longitude: +longitude.toFixed(2) });
