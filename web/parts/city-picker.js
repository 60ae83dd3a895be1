import { call } from "../core/api.js";
import { likelyCities } from "../core/catalog.js";
import { dotted, h } from "../core/dom.js";
import { locale, t } from "../core/text.js";
import { choiceRow, openDialog } from "./dialog.js";
import { input } from "./fields.js";
import { paged } from "./paged.js";
import { attempt, empty } from "./states.js";

/** @param {(city: api.City) => void} choose */
export function pickCity(choose) {
  openDialog(t("city.choose"), (close) => {
    const countries = new Intl.DisplayNames(locale, { type: "region" });
    const search = input("", {
      type: "search",
      "aria-label": t("city.search"),
      placeholder: t("city.search"),
      maxlength: 100,
    });
    /** @param {api.City} city @param {api.City[]} all */
    function row(city, all) {
      const hasNamesake = all.some((other) => other !== city && other.cityName === city.cityName);
      const pick = () => {
        close();
        choose(city);
      };
      return choiceRow(
        ["pin", city.cityName, pick],
        dotted(countries.of(city.countryCode), hasNamesake && city.region),
      );
    }
    const list = paged(
      "cities",
      async (pageToken) =>
        search.value.trim()
          ? call("CatalogService/ListCities", { query: search.value, pageSize: 30, pageToken })
          : { cities: await likelyCities() },
      (cities) =>
        h(
          "div",
          "choices",
          cities.map((city) => row(city, cities)),
        ),
      () => empty("search", t("city.none"), t("city.none.text")),
    );
    let typing = list.ready;
    search.addEventListener("input", () => {
      typing = list.restart();
    });
    search.addEventListener("keydown", async (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      await typing;
      list.element.querySelector("button")?.click();
    });
    return [search, h("div", "tall", list.element)];
  });
}

/**
 * A control that shows a city and opens the picker. If `choose` fails, it keeps showing the old city.
 * @param {api.City | undefined} city
 * @param {(city: api.City) => unknown} choose
 */
export function cityButton(city, choose) {
  const button = h("button", { type: "button", class: "picker" }, city?.cityName ?? t("city.choose"));
  /** @param {api.City} chosen */
  async function change(chosen) {
    await choose(chosen);
    button.textContent = chosen.cityName;
  }
  button.addEventListener("click", () => pickCity((chosen) => attempt(() => change(chosen))));
  return button;
}
