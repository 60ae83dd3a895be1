/**
 * Shows another screen.
 * @param {string} address
 */
export function go(address, { replace = false } = {}) {
  if (replace) history.replaceState({ depth: depth() }, "", address);
  else {
    history.replaceState({ depth: depth(), scroll: scrollY }, "");
    history.pushState({ depth: depth() + 1 }, "", address);
  }
  redraw();
}

/** Builds the current screen afresh. */
export const redraw = () => void dispatchEvent(new Event("redraw"));

/**
 * Changes the address alone.
 * @param {string} address
 */
export const setAddress = (address) => history.replaceState(history.state, "", address);

/**
 * Goes back within the app, or to `fallback` for someone who came straight here.
 * @param {string} fallback
 */
export const goBack = (fallback) => (depth() > 0 ? history.back() : go(fallback, { replace: true }));

/** @returns {number} */
const depth = () => history.state?.depth ?? 0;

/**
 * The address of a screen that returns to this one.
 * @param {string} path
 */
export const returningHere = (path) => `${path}?${new URLSearchParams({ next: location.pathname + location.search })}`;

/**
 * Where to go after signing in: never to another site.
 * @param {URLSearchParams} query
 */
export function nextAddress(query) {
  const next = query.get("next") ?? "";
  return /^\/(?![/\\])\S*$/.test(next) ? next : "/activities";
}

/** @param {MouseEvent} event */
export function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  if (link.origin !== location.origin || link.target || link.hasAttribute("download")) return;
  event.preventDefault();
  go(link.href, { replace: link.href === location.href || link.hasAttribute("data-replace") });
}
