// Sharing and the calendar for everyone, and the organiser's tools.
import { call } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { user } from "../../core/session.js";
import { t } from "../../core/text.js";
import { isCancelled, isMine, isOpen } from "../../parts/activity-row.js";
import { ask, menu, openDialog } from "../../parts/dialog.js";
import { checkbox, toggle } from "../../parts/fields.js";
import { icon } from "../../parts/icons.js";
import { nameOf } from "../../parts/person.js";
import { copyableLink } from "../../parts/share.js";
import { action } from "../../parts/states.js";
import { block, report } from "./safety.js";

/** @param {ActivityPage} page @param {string} title */
export function tools(page, title) {
  const { activity } = page;
  const path = `/activities/${activity.activityId}`;
  /** @param {string} key */
  const traits = (key) => ({ class: "button small", "data-key": key });
  const canShare = isOpen(activity) && (!activity.inviteOnly || codeQuery(page));
  const calendar = { href: `/api${path}/calendar.ics${codeQuery(page)}`, download: "activity.ics" };
  return h(
    "div",
    "tools",
    canShare &&
      action(traits("share"), () => share(page, title), icon("share"), t(activity.inviteCode ? "invite" : "share")),
    activity.startsAt &&
      !isCancelled(activity) &&
      h("a", { ...traits("calendar"), ...calendar }, icon("calendar"), t("calendar.add")),
    isMine(activity) &&
      isOpen(activity) &&
      h("a", { ...traits("edit"), href: `${path}/edit` }, icon("edit"), t("edit")),
  );
}

/** @param {ActivityPage} page @param {string} title */
export function options(page, title) {
  const { activityId, creatorId, creatorName, myPlace } = page.activity;
  const isOthers = user && !isMine(page.activity);
  return menu(title, "options", [
    isMine(page.activity) && isOpen(page.activity) && ["close", t("cancel"), () => cancel(page)],
    isOthers && ["flag", t("report"), () => report(page, { activityId })],
    isOthers &&
      creatorId && [
        "block",
        t("block.organiser"),
        () => block(creatorId, nameOf(creatorName), { leavesPage: !myPlace }),
      ],
  ]);
}

/** @param {ActivityPage} page */
function codeQuery({ activity, key }) {
  const code = activity.inviteOnly && (activity.inviteCode ?? key.inviteCode);
  return code ? `?${new URLSearchParams({ invite_code: code })}` : "";
}

/** @param {ActivityPage} page @param {string} title */
function share(page, title) {
  const { activityId, inviteCode } = page.activity;
  const url = () => `${location.origin}/activities/${activityId}${codeQuery(page)}`;
  const label = t(inviteCode ? "invite" : "share");
  const link = h("div", "", copyableLink(t("link"), url()));
  async function replace() {
    page.update(await call("ActivityService/ReplaceInviteCode", { activityId }));
    fill(link, copyableLink(t("link"), url()));
  }
  // Closing the system's sheet counts as a failure, which needs no message.
  const send = () => navigator.share({ title, url: url() }).catch(() => undefined);
  openDialog(label, () => [
    inviteCode && h("p", "muted", t("invite.text")),
    link,
    "share" in navigator && action("button", send, icon("share"), t("share.apps")),
    inviteCode && action("button", replace, t("link.replace")),
  ]);
}

/** @param {ActivityPage} page */
function cancel(page) {
  const { activityId, seriesId } = page.activity;
  const following = checkbox("and_following");
  const send = async () =>
    page.update(await call("ActivityService/CancelActivity", { activityId, andFollowing: following.checked }));
  ask(
    t("cancel.title"),
    { label: t("cancel"), danger: true, send },
    h("p", "muted", t("cancel.text")),
    seriesId && toggle(following, t("repeat.following")),
  );
}
