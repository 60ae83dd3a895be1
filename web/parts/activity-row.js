import { freePlaces, isCancelled, isOpen } from "../core/activity.js";
import { dotted, h } from "../core/dom.js";
import { isVisible } from "../core/invisible.js";
import { user } from "../core/session.js";
import { locale, t } from "../core/text.js";
import { dayClockAndOffset, hours, startOf } from "../core/time.js";
import { sportIcon } from "./sport-icons.js";

/**
 * A title goes when its author's account does.
 * @param {api.Activity} activity
 * @param {Sports} sports
 */
export const titleOf = (activity, sports) =>
  isVisible(activity.title) ? activity.title : (sports.get(activity.activityTypeId)?.activityTypeName ?? t("untitled"));

/**
 * @param {api.Activity} activity
 * @param {Sports} sports
 * @param {{dated: boolean}} options
 */
export function activityRow(activity, sports, { dated }) {
  const { capacity, participantsCount: taken = 0 } = activity;
  const sport = sports.get(activity.activityTypeId);
  const start = startOf(activity);
  const when = dated && start ? dayClockAndOffset(start) : hours(activity);
  const free = freePlaces(activity);
  const link = h(
    "a",
    { href: `/activities/${activity.activityId}`, class: `row${isCancelled(activity) ? " off" : ""}` },
    h("span", "badge", sportIcon(sport?.code)),
    h(
      "span",
      "grow",
      h("span", "when", when, standing(activity)),
      h("strong", "", titleOf(activity, sports)),
      h("span", "muted line", dotted(sport?.activityTypeName, activity.venue || activity.cityName)),
    ),
    h(
      "span",
      "tally",
      h("span", "", h("b", "", taken.toLocaleString(locale)), `/${capacity.toLocaleString(locale)}`),
      isOpen(activity) && h("span", "hint", free ? t("places.free", { n: free }) : t("places.full")),
    ),
  );
  return h("li", "", link);
}

/** @param {api.Activity} activity */
function standing(activity) {
  if (isCancelled(activity)) return h("span", "tag", t("status.cancelled"));
  if (!isOpen(activity)) return undefined;
  if (activity.myPlace?.waitlistPosition) return h("span", "tag", t("status.queued"));
  if (user && activity.creatorId === user.userId) return h("span", "tag solid", t("status.organising"));
  return activity.myPlace && h("span", "tag solid", t("status.going"));
}
