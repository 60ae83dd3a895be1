import { fill, h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { activityRow, titleOf } from "../../parts/activity-row.js";
import { openDialog } from "../../parts/dialog.js";
import { latLng, openMap } from "../../parts/map.js";
import { sportIcon } from "../../parts/sport-icons.js";
import { failed } from "../../parts/states.js";

/**
 * @param {api.City} city
 * @param {Sports} sports
 * @param {api.ServerInfo} info
 * @param {AbortSignal} signal
 */
export function resultsMap(city, sports, info, signal) {
  const element = h("div", { class: "map", role: "region", "aria-label": t("map") });
  const opened = openMap(element, info, signal).then(
    (parts) => ({
      ...parts,
      markers: parts.leaflet.featureGroup().addTo(parts.map.setView(latLng(city.location), 11)),
    }),
    (error) =>
      fill(
        element,
        failed(error, () => location.reload()),
      ),
  );

  /** @param {api.Activity[]} found */
  async function show(found) {
    const parts = await opened;
    if (!parts || signal.aborted) return;
    const { map, marker, markers } = parts;
    markers.clearLayers();
    const groups = byPlace(found);
    for (const { point, first, all } of groups) {
      const title = all.length > 1 ? first.venue || first.cityName : titleOf(first, sports);
      const face = h(
        "span",
        "",
        sportIcon(sports.get(first.activityTypeId)?.code),
        all.length > 1 && h("span", "count", `${all.length}`),
      );
      const open = () =>
        openDialog(first.venue || first.cityName, () =>
          h(
            "ul",
            "rows",
            all.map((one) => activityRow(one, sports, { dated: true })),
          ),
        );
      const pin = marker(point, face, { title }).addTo(markers).on("click", open).getElement();
      pin.setAttribute("role", "button");
      pin.setAttribute("aria-label", title);
      pin.addEventListener("keyup", (/** @type {KeyboardEvent} */ event) => event.key === " " && open());
      pin.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        open();
      });
    }
    map.invalidateSize({ animate: false });
    if (groups.length) map.fitBounds(markers.getBounds(), { padding: [40, 40], maxZoom: 15, animate: false });
  }
  return { element, show };
}

/**
 * Activities at one spot, as those of a series are, share a marker.
 * @param {api.Activity[]} found
 */
function byPlace(found) {
  /** @type {Map<string, {point: api.Location, first: api.Activity, all: api.Activity[]}>} */
  const groups = new Map();
  for (const activity of found) {
    if (!activity.location) continue;
    const key = latLng(activity.location)
      .map((degrees) => degrees.toFixed(4))
      .join();
    const group = groups.get(key) ?? { point: activity.location, first: activity, all: [] };
    group.all.push(activity);
    groups.set(key, group);
  }
  return [...groups.values()];
}
