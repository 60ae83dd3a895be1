// Leaflet and the tiles are fetched only once someone opens a map.
import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";

/** @param {api.Location} point */
export const latLng = ({ latitude = 0, longitude = 0 }) => [latitude, longitude];

/**
 * @param {HTMLElement} element
 * @param {api.ServerInfo} info
 * @param {AbortSignal} signal Ends the map.
 */
export async function openMap(element, { tileUrl, tileAttribution = "" }, signal) {
  /** @param {string} file */
  const urlOf = (file) => new URL(`../leaflet/${file}`, import.meta.url).href;
  const sheet = h("link", { rel: "stylesheet", href: urlOf("leaflet.css") });
  const styled = new Promise((resolve, reject) => Object.assign(sheet, { onload: resolve, onerror: reject }));
  document.head.prepend(sheet);
  const [leaflet] = await Promise.all([import(urlOf("leaflet.js")), styled]).catch(() => {
    throw new Problem("OFFLINE");
  });
  // Leaflet fails if a map is removed in the middle of an animation.
  const map = leaflet.map(element, {
    attributionControl: false,
    zoomControl: false,
    zoomAnimation: false,
    worldCopyJump: true,
  });
  leaflet.control.zoom({ zoomInTitle: t("map.in"), zoomOutTitle: t("map.out") }).addTo(map);
  leaflet.tileLayer(tileUrl, { maxZoom: 19 }).addTo(map);
  element.append(credit(tileAttribution));
  const resizes = new ResizeObserver(() => map.invalidateSize({ animate: false }));
  resizes.observe(element);
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    map.remove();
    sheet.remove();
  });

  /**
   * @param {api.Location} point
   * @param {Node} face
   * @param {object} [options]
   */
  const marker = (point, face, options) =>
    leaflet.marker(latLng(point), {
      icon: leaflet.divIcon({ html: h("span", "", face), className: "marker", iconSize: [40, 40] }),
      ...options,
    });
  return { leaflet, map, marker };
}

/** @param {string} text */
function credit(text) {
  const href = text.includes("OpenStreetMap") && "https://www.openstreetmap.org/copyright";
  return h(href ? "a" : "span", { class: "credit", href, target: href && "_blank" }, text);
}
