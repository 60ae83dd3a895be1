import { call } from "./api.js";
import { user } from "./session.js";
import { preferences } from "./storage.js";
import { language, locale } from "./text.js";

/** @type {Map<string, Promise<any>>} */
const known = new Map();

/**
 * Asks once for each language, and again after a failure.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} ask
 * @returns {Promise<T>}
 */
function once(name, ask) {
  const key = `${language} ${name}`;
  const answer = known.get(key) ?? ask();
  known.set(key, answer);
  answer.catch(() => known.delete(key));
  return answer;
}

export const serverInfo = () => once("info", () => call("CatalogService/GetServerInfo"));

/** By id, in alphabetical order. */
export const loadSports = () =>
  once("sports", async () => {
    const activityTypes = (await call("CatalogService/ListActivityTypes")).activityTypes ?? [];
    activityTypes.sort((a, b) => a.activityTypeName.localeCompare(b.activityTypeName, locale));
    return new Map(activityTypes.map((sport) => [sport.activityTypeId, sport]));
  });

/** @param {number} id @returns {Promise<api.City | undefined>} */
export const cityWithId = (id) =>
  once(`city ${id}`, async () => (await call("CatalogService/ListCities", { cityIds: [id] })).cities?.[0]);

/**
 * The name by which this browser knows a zone, which may be an older one. None of the zone's rules are used.
 * @param {string} zone
 */
function browsersNameFor(zone) {
  // Browsers from before Kyiv's zone was renamed know only its old name, and all others know both.
  const timeZone = zone.replace("Kyiv", "Kiev");
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    // The zone is newer than the browser.
    return zone;
  }
}

/** @param {api.City[]} cities */
function inViewersZone(cities) {
  const viewers = browsersNameFor(new Intl.DateTimeFormat().resolvedOptions().timeZone);
  return cities.filter((city) => browsersNameFor(city.timeZone) === viewers);
}

/** Largest first, but those in the viewer's time zone before the rest. */
export const likelyCities = () =>
  once("cities", async () => {
    const cities = (await call("CatalogService/ListCities", { pageSize: 200 })).cities ?? [];
    return [...new Set([...inViewersZone(cities), ...cities])];
  });

/**
 * The city asked for, or the last one chosen, or the profile's, or one in the viewer's zone, or the server's first.
 * @param {unknown} [asked]
 */
export async function currentCity(asked) {
  const ids = [asked, preferences.get("city"), user?.cityId].map(Number);
  for (const id of ids.filter(isCityId)) {
    const city = await cityWithId(id);
    if (city) return city;
  }
  const cities = await likelyCities();
  const [serversFirst] = [...cities].sort((a, b) => a.cityId - b.cityId);
  const guess = inViewersZone(cities)[0] ?? serversFirst;
  if (!guess) throw new Error("The server has no cities.");
  return guess;
}

/**
 * A URL may hold any number, and the server refuses one that does not fit the field.
 * @param {number} id
 */
const isCityId = (id) => Number.isInteger(id) && id > 0 && id < 2 ** 31;

/**
 * Someone who came by a shared link most likely plays in that city.
 * @param {number} id
 */
export function suggestCity(id) {
  if (!user?.cityId && !preferences.get("city")) preferences.set("city", `${id}`);
}
