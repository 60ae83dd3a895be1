import { isCancelled } from "../../core/activity.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { closingOf, day, hours, startOf, weekdayName, zoneNote } from "../../core/time.js";
import { openDialog } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { latLng, openMap } from "../../parts/map.js";
import { nameOf } from "../../parts/person.js";
import { action, later } from "../../parts/states.js";

/** @param {api.Activity} activity @param {api.ActivityType} [sport] */
export const tags = (activity, sport) =>
  h(
    "p",
    "tags",
    h("span", "muted", sport?.activityTypeName),
    isCancelled(activity) && h("span", "tag solid", t("status.cancelled")),
    activity.skillLevel && h("span", "tag", t(activity.skillLevel)),
    activity.inviteOnly && h("span", "tag", t("inviteOnly")),
  );

/**
 * When, where and who.
 * @param {api.Activity} activity
 * @param {api.ServerInfo} info
 */
export function facts(activity, info) {
  const { venue, cityName, location: point, recurrence } = activity;
  const start = startOf(activity);
  /**
   * @param {import("../../parts/icons.js").IconName} name
   * @param {string} text
   * @param {Child[]} notes
   */
  const fact = (name, text, ...notes) =>
    h(
      "li",
      "",
      icon(name),
      h(
        "div",
        "grow",
        h("strong", "", text),
        notes.map((note) => note && h("p", "muted", note)),
      ),
    );
  const onMap =
    point &&
    action({ class: "link", "data-key": "map" }, () => showPlace(venue || cityName, point, info), t("map.show"));
  return h(
    "ul",
    "facts",
    start
      ? fact("clock", day(start), hours(activity), zoneNote(start, cityName))
      : fact("clock", t("time.open"), t("time.openUntil", { date: day(closingOf(activity), "short") })),
    recurrence &&
      fact("repeat", everyWeeks(recurrence.intervalWeeks), recurrence.weekdays?.map(weekdayName).join(", ")),
    fact("pin", venue || cityName, (venue || onMap) && [venue && cityName, venue && onMap && " · ", onMap]),
    activity.creatorId && fact("person", nameOf(activity.creatorName), t("organiser")),
  );
}

const everyWeeks = (n = 1) => (n === 1 ? t("repeat.weekly") : t("repeat.weeks", { n }));

/**
 * @param {string} title
 * @param {api.Location} point
 * @param {api.ServerInfo} info
 */
function showPlace(title, point, info) {
  const [latitude, longitude] = latLng(point);
  const href = `https://www.openstreetmap.org/?mlat=${latitude}&mlon=${longitude}#map=17/${latitude}/${longitude}`;
  openDialog(title, (_, signal) => {
    async function draw() {
      const element = h("div", { class: "map", role: "region", "aria-label": t("map") });
      const { map, marker } = await openMap(element, info, signal);
      marker(point, icon("pin"), { keyboard: false }).addTo(map.setView(latLng(point), 15));
      return element;
    }
    return [
      info.tileUrl && later(draw),
      h("a", { href, target: "_blank", rel: "noreferrer", class: "button" }, t("map.outside")),
    ];
  });
}
