// Nothing runs this. tsc reads it in scripts/lint, and fails if it stops seeing one of these mistakes.
import { call } from "../../../web/core/api.js";

// @ts-expect-error: There is no such method.
call("ActivityService/GetActivities");
// @ts-expect-error: The request has no such field.
call("ActivityService/GetActivity", { id: "1" });
// @ts-expect-error: Nor has a message within it.
call("ActivityService/CreateActivity", { activity: { name: "Football" } });
// @ts-expect-error: The enum has no such value.
call("ActivityService/SearchActivities", { skillLevel: "EXPERT" });

const activity = await call("ActivityService/GetActivity", { activityId: "1" });
// @ts-expect-error: The reply has no such field.
activity.organiser;
// @ts-expect-error: An empty venue is left out.
activity.venue.trim();

/** @type {Catalogue} */
// @ts-expect-error: It calls itself complete, and is not.
export const catalogue = { name: "Cymraeg", locale: "cy", isComplete: true, phrases: { back: "Yn ôl" } };
