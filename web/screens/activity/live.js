import { isProblem, watchActivity } from "../../core/api.js";

/** Longer than the server is ever quiet. */
const SILENCE = 60_000;

/**
 * Keeps a page current until `signal` aborts. It lets go while the tab is hidden, since over HTTP/1.1 a browser
 * has only six connections for all of a site's tabs.
 * @param {ActivityPage} page
 * @param {AbortSignal} signal
 * @param {() => void} onGone Called when the viewer can no longer see the activity.
 */
export function follow(page, signal, onGone) {
  let stream = new AbortController();
  let [timer, failures] = [0, 0];

  function stop() {
    clearTimeout(timer);
    stream.abort();
  }

  /** @param {number} delay */
  function reconnectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  async function connect() {
    stop();
    if (signal.aborted || document.hidden) return;
    stream = new AbortController();
    const mine = stream.signal;
    reconnectIn(SILENCE);
    try {
      for await (const activity of watchActivity(page.key, mine)) {
        failures = 0;
        reconnectIn(SILENCE);
        page.update(activity);
      }
    } catch (error) {
      if (!mine.aborted && isProblem(error, "ACTIVITY_NOT_FOUND")) return onGone();
    }
    if (!mine.aborted) reconnectIn(Math.min(30_000, 1000 * 2 ** failures++) * (0.5 + Math.random()));
  }

  signal.addEventListener("abort", stop);
  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("online", connect, { signal });
  connect();
}

/**
 * Runs `work` at once, then at most every two seconds, so that a rush of changes is no rush of calls.
 * @param {() => void} work
 * @param {AbortSignal} signal
 */
export function sparingly(work, signal) {
  let [isResting, isOwed] = [false, false];
  return function run() {
    isOwed = isResting;
    if (isResting || signal.aborted) return;
    isResting = true;
    work();
    setTimeout(() => {
      isResting = false;
      if (isOwed) run();
    }, 2000);
  };
}
