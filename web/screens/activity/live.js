import { isProblem, stream } from "../../core/api.js";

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
  let connection = new AbortController();
  let timer = 0;
  let failures = 0;

  function stop() {
    clearTimeout(timer);
    connection.abort();
  }

  /** @param {number} delay */
  function reconnectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  async function connect() {
    stop();
    if (signal.aborted || document.hidden) return;
    connection = new AbortController();
    const thisConnection = connection.signal;
    reconnectIn(SILENCE);
    try {
      for await (const activity of stream("ActivityService/WatchActivity", page.key, thisConnection)) {
        failures = 0;
        reconnectIn(SILENCE);
        page.update(activity);
      }
    } catch (error) {
      if (!thisConnection.aborted && isProblem(error, "ACTIVITY_NOT_FOUND")) return onGone();
    }
    if (thisConnection.aborted) return;
    reconnectIn(retryDelay(failures));
    failures += 1;
  }

  signal.addEventListener("abort", stop);
  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("online", connect, { signal });
  connect();
}

/**
 * It doubles with each failure, and is partly random so that a restarted server's watchers do not all return at once.
 * @param {number} failures
 */
function retryDelay(failures) {
  const usual = Math.min(30_000, 1000 * 2 ** failures);
  return usual * (0.5 + Math.random());
}

/**
 * Runs `work` at once, then at most every two seconds, so that a rush of changes is no rush of calls.
 * @param {() => void} work
 * @param {AbortSignal} signal
 */
export function throttled(work, signal) {
  let isResting = false;
  let isOwed = false;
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
