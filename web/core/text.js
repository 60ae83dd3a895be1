import { preferences } from "./storage.js";

export const languageNames = { en: "English", uk: "Українська" };

/** @type {"en" | "uk"} */
export let language = "en";
/** The language with the viewer's region, which decides such things as a 24-hour clock. */
export let locale = "en-GB";
/** @type {Record<string, string>} */
let phrases = {};

/**
 * This device's choice comes first, then the profile's, then the browser's.
 * @param {string} [ofProfile]
 */
export async function loadLanguage(ofProfile) {
  const wanted = preferences.get("language") ?? ofProfile ?? document.documentElement.lang;
  await useLanguage(wanted);
}

/** @param {string} wanted */
export async function useLanguage(wanted) {
  const chosen = wanted === "uk" ? "uk" : "en";
  phrases = (await import(`../text/${chosen}.js`)).default;
  language = chosen;
  const regional = navigator.languages.find((tag) => /^[a-z]{2}-[A-Z]{2}$/.test(tag) && tag.startsWith(chosen));
  locale = regional ?? (chosen === "uk" ? "uk-UA" : "en-GB");
  document.documentElement.lang = chosen;
}

/**
 * For keys that come from the server, which may be newer than this page.
 * @param {string} key
 * @returns {key is Phrase}
 */
export const isPhrase = (key) => Object.hasOwn(phrases, key);

/**
 * A phrase with its `{blanks}` filled. Where it has forms between bars, `n` picks one.
 * @param {Phrase} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const forms = (phrases[key] ?? key).split("|");
  const category = forms.length > 1 && new Intl.PluralRules(language).select(Number(values.n));
  const form = category === "one" ? forms[0] : category === "few" ? forms[1] : forms.at(-1);
  return (form ?? "").replace(/\{(\w+)\}/g, (_, name) => values[name]?.toLocaleString(locale) ?? "");
}
