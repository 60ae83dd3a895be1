import { call } from "../core/api.js";
import { dotted, h } from "../core/dom.js";
import { setUnreadCount } from "../core/session.js";
import { isPhrase, t } from "../core/text.js";
import { ago, dayClockAndOffset, startOf } from "../core/time.js";
import { icon } from "../parts/icons.js";
import { paged } from "../parts/paged.js";
import { empty } from "../parts/states.js";

/**
 * Its type asks for an icon for each kind of notice, and refuses one whose kind has no phrase.
 * @type {Record<api.NoticeKind, import("../parts/icons.js").IconName>
 *   & Record<Exclude<api.NoticeKind, Phrase>, never>}
 */
const icons = {
  NOTICE_KIND_PROMOTED: "check",
  NOTICE_KIND_CHANGED: "edit",
  NOTICE_KIND_CANCELLED: "close",
  NOTICE_KIND_QUORUM_REACHED: "flag",
  NOTICE_KIND_REMINDER: "clock",
  NOTICE_KIND_REMOVED: "out",
  NOTICE_KIND_COMMENTED: "comment",
};

/** @returns {View} */
export default function inbox() {
  /**
   * What is shown counts as read from now on, but stays marked for this visit.
   * @param {string} pageToken
   */
  async function load(pageToken) {
    const page = await call("NoticeService/ListNotices", { pageToken });
    const latest = !pageToken && page.unreadCount && page.notices?.[0];
    if (latest) {
      const { unreadCount } = await call("NoticeService/MarkNoticesRead", { upToNoticeId: latest.noticeId });
      setUnreadCount(unreadCount);
    }
    return page;
  }
  const list = paged(
    "notices",
    load,
    (notices) => h("ul", "rows", notices.map(row)),
    () => empty("bell", t("inbox.empty"), t("inbox.empty.text")),
  );
  return {
    title: t("inbox"),
    content: h("div", "column stack", h("h1", "", t("inbox")), list.element),
    ready: list.ready,
  };
}

/** @param {api.Notice} notice */
function row(notice) {
  const { kind, activityId, activityTitle, createdAt, read } = notice;
  const start = startOf(notice);
  const when = start && dayClockAndOffset(start);
  const link = h(
    "a",
    { href: `/activities/${activityId}`, class: "row" },
    h("span", read ? "badge" : "badge solid", icon(icons[kind] ?? "bell")),
    h(
      "span",
      "grow",
      h("span", "when", ago(createdAt), !read && h("span", "tag", t("inbox.new"))),
      h("strong", "", t(isPhrase(kind) ? kind : "inbox")),
      h("span", "muted", dotted(activityTitle || t("untitled"), when)),
    ),
  );
  return h("li", "", link);
}
