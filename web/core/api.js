// The Connect protocol, in JSON. The session is a cookie that no script can read.
import { isPhrase, language, t } from "./text.js";

export class Problem extends Error {
  /** @param {string} reason @param {string} [field] */
  constructor(reason, field = "") {
    super(reason);
    this.reason = reason;
    this.field = field;
  }
}

/**
 * Any failure, in the viewer's language.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Problem)) {
    console.error(error);
    return t("error.INTERNAL");
  }
  const keys = [`error.${error.reason}.${error.field}`, `error.${error.reason}`];
  return t(keys.find(isPhrase) ?? "error.INTERNAL");
}

/** @param {unknown} error @param {string} reason */
export const isProblem = (error, reason) => error instanceof Problem && error.reason === reason;

/**
 * @template {keyof Replies} Method
 * @param {Method} method
 * @param {object} [request]
 * @returns {Promise<Replies[Method]>}
 */
export async function call(method, request = {}) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 30_000);
  const response = await post(method, "application/json", JSON.stringify(request), patience.signal);
  const body = await response.json().catch(() => {
    throw new Problem("OFFLINE");
  });
  if (!response.ok) throw problemIn(body);
  return body;
}

/**
 * The states of an activity, now and as it changes.
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Activity>}
 */
export async function* watchActivity(request, signal) {
  const message = new TextEncoder().encode(JSON.stringify(request));
  const frame = new Uint8Array([0, 0, 0, 0, 0, ...message]);
  new DataView(frame.buffer).setUint32(1, message.length);
  const response = await post("ActivityService/WatchActivity", "application/connect+json", frame, signal);
  if (!response.ok || !response.body) throw new Problem("OFFLINE");
  const reader = response.body.getReader();
  let unread = new Uint8Array();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    unread = new Uint8Array([...unread, ...piece.value]);
    while (unread.length >= 5) {
      const end = 5 + new DataView(unread.buffer).getUint32(1);
      if (unread.length < end) break;
      const isLast = unread[0] === 2;
      const body = JSON.parse(new TextDecoder().decode(unread.subarray(5, end)));
      unread = unread.slice(end);
      if (!isLast) yield body;
      else if (body.error) throw problemIn(body.error);
    }
  }
}

/**
 * @param {string} method
 * @param {string} type
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 */
function post(method, type, body, signal) {
  const headers = { "content-type": type, "accept-language": language, "movejoin-session": "cookie" };
  return fetch(`/api/movejoin.v1.${method}`, { method: "POST", headers, body, signal }).catch(() => {
    throw new Problem("OFFLINE");
  });
}

/** @param {{details?: {debug?: {reason?: string, field?: string}}[]}} error */
function problemIn(error) {
  const { reason = "INTERNAL", field } = error.details?.[0]?.debug ?? {};
  if (reason === "NO_SESSION") dispatchEvent(new Event("sessionlost"));
  return new Problem(reason, field);
}
