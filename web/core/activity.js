// What a reply says about an activity's state, and about what the viewer may do with it.

/**
 * The start is no change to an activity, so no new reply comes to take these away.
 * @type {api.Permission[]}
 */
const UNTIL_THE_START = ["PERMISSION_JOIN", "PERMISSION_LEAVE", "PERMISSION_EDIT", "PERMISSION_MANAGE_ROSTER"];

/** @param {api.Activity} activity */
export const freePlaces = ({ capacity, participantsCount = 0 }) => capacity - participantsCount;

/** @param {api.Activity} activity */
export const isCancelled = (activity) => activity.status === "ACTIVITY_STATUS_CANCELLED";

/** @param {api.Activity} activity */
export const hasStarted = (activity) => Date.parse(activity.closesAt) <= Date.now();

/** @param {api.Activity} activity */
export const isOpen = (activity) => !isCancelled(activity) && !hasStarted(activity);

/**
 * The server decides what the viewer may do. The app offers that, and compares no ids.
 * @param {api.Activity} activity
 * @param {api.Permission} permission
 */
export function may(activity, permission) {
  const hasLapsed = UNTIL_THE_START.includes(permission) && hasStarted(activity);
  return !hasLapsed && (activity.myPermissions ?? []).includes(permission);
}
