// Sharing and the calendar for everyone, and the organiser's tools.
import { isCancelled, isOpen, may } from "../../core/activity.js";
import { call } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { ask, menu, openDialog } from "../../parts/dialog.js";
import { checkbox, toggle } from "../../parts/fields.js";
import { icon } from "../../parts/icons.js";
import { nameOf } from "../../parts/person.js";
import { copyableLink } from "../../parts/share.js";
import { action, toast } from "../../parts/states.js";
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
    canShare && action(traits("share"), () => share(page, title), icon("share"), shareLabel(activity)),
    activity.startsAt &&
      !isCancelled(activity) &&
      h("a", { ...traits("calendar"), ...calendar }, icon("calendar"), t("calendar.add")),
    may(activity, "PERMISSION_EDIT") && h("a", { ...traits("edit"), href: `${path}/edit` }, icon("edit"), t("edit")),
  );
}

/** @param {ActivityPage} page @param {string} title */
export function options(page, title) {
  const { activity } = page;
  const { activityId, creatorId, creatorName, myPlace, seriesId } = activity;
  const mayCancel = may(activity, "PERMISSION_CANCEL");
  const mayReport = may(activity, "PERMISSION_REPORT");
  return menu(title, "options", [
    mayCancel && isOpen(activity) && ["close", t("cancel"), () => cancel(page)],
    mayCancel && !isOpen(activity) && seriesId && ["close", t("cancel.series"), () => endSeries(page)],
    mayReport && ["flag", t("report"), () => report(page, { activityId })],
    mayReport &&
      creatorId && [
        "block",
        t("block.organiser"),
        () => block(creatorId, nameOf(creatorName), { leavesPage: !myPlace }),
      ],
  ]);
}

/** @param {api.Activity} activity */
const shareLabel = (activity) => t(may(activity, "PERMISSION_MANAGE_INVITES") ? "invite" : "share");

/** @param {ActivityPage} page */
function codeQuery({ activity, key }) {
  const code = activity.inviteOnly && (activity.inviteCode ?? key.inviteCode);
  return code ? `?${new URLSearchParams({ invite_code: code })}` : "";
}

/** @param {ActivityPage} page @param {string} title */
function share(page, title) {
  const { activityId } = page.activity;
  const managesInvites = may(page.activity, "PERMISSION_MANAGE_INVITES");
  const url = () => `${location.origin}/activities/${activityId}${codeQuery(page)}`;
  const link = h("div", "", copyableLink(t("link"), url()));
  async function replace() {
    page.update(await call("ActivityService/ReplaceInviteCode", { activityId }));
    fill(link, copyableLink(t("link"), url()));
  }
  // Closing the system's sheet counts as a failure, which needs no message.
  const send = () => navigator.share({ title, url: url() }).catch(() => undefined);
  openDialog(shareLabel(page.activity), () => [
    managesInvites && h("p", "muted", t("invite.text")),
    link,
    "share" in navigator && action("button", send, icon("share"), t("share.apps")),
    managesInvites && action("button", replace, t("link.replace")),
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

/**
 * For a game that has started or been cancelled, which itself stays as it is.
 * @param {ActivityPage} page
 */
function endSeries(page) {
  const { activityId } = page.activity;
  async function send() {
    page.update(await call("ActivityService/CancelActivity", { activityId, andFollowing: true }));
    toast(t("cancel.series.done"));
  }
  ask(
    t("cancel.series.title"),
    { label: t("cancel.series"), danger: true, send },
    h("p", "muted", t("cancel.series.text")),
  );
}
