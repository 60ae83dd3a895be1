import { freePlaces, isCancelled, isOpen, may } from "../../core/activity.js";
import { call } from "../../core/api.js";
import { dotted, fill, h } from "../../core/dom.js";
import { go, returningHere } from "../../core/navigation.js";
import { user } from "../../core/session.js";
import { locale, t } from "../../core/text.js";
import { dayAndClock, decisionOf } from "../../core/time.js";
import { ask } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { action, linkButton, toast } from "../../parts/states.js";

/**
 * The count, and joining and leaving.
 * @param {ActivityPage} page
 */
export function places(page) {
  const count = h("div", { class: "stack tight", role: "status" });
  const controls = h("div", "stack tight");
  /** For someone who has not joined yet. */
  let plannedGuests = 0;

  /** @param {number} guests */
  async function join(guests) {
    page.update((await call("RosterService/JoinActivity", { ...page.key, guests, waitIfFull: true })).activity);
  }

  function leave() {
    async function send() {
      const activity = await call("RosterService/LeaveActivity", { activityId: page.key.activityId });
      toast(t("leave.done"));
      const staysVisible = !activity.inviteOnly || page.key.inviteCode || may(activity, "PERMISSION_MANAGE_INVITES");
      if (staysVisible) page.update(activity);
      else go("/activities", { replace: true });
    }
    const text = t(page.activity.myPlace?.waitlistPosition ? "leave.queue.text" : "leave.text");
    ask(t("leave.title"), { label: t("leave"), send }, h("p", "muted", text));
  }

  /** @param {number} guests @param {number} most */
  function stepper(guests, most) {
    /** @param {number} to */
    async function change(to) {
      if (to < 0 || (to > most && to > guests)) return;
      if (page.activity.myPlace) return join(Math.min(to, most));
      plannedGuests = to;
      drawControls();
    }
    /**
     * @param {"guests.fewer" | "guests.more"} label
     * @param {number} to
     * @param {boolean} isAtEnd
     */
    const step = (label, to, isAtEnd) =>
      action(
        { class: "round", "aria-label": t(label), "aria-disabled": isAtEnd && "true", "data-key": label },
        () => change(to),
        to > guests ? "+" : "−",
      );
    const steps = [
      step("guests.fewer", guests - 1, guests === 0),
      h("b", "", `${guests}`),
      step("guests.more", guests + 1, guests >= most),
    ];
    return h("div", "spread", t("guests.yours"), h("span", "stepper", steps));
  }

  function drawControls() {
    const { activity } = page;
    const { myPlace, maxGuests = 0 } = activity;
    const guests = myPlace ? (myPlace.guests ?? 0) : Math.min(plannedGuests, maxGuests);
    const label = t(freePlaces(activity) > guests ? "join" : "join.queue");
    // A visitor has no permissions, and learns theirs by signing in.
    if (!user) return fill(controls, isOpen(activity) && linkButton(returningHere("/sign-in"), label));

    const mayJoin = may(activity, "PERMISSION_JOIN");
    const hasPlace = myPlace && !myPlace.waitlistPosition;
    const roomForGuests = hasPlace ? guests + freePlaces(activity) : activity.capacity - 1;
    // Both buttons have one key, so that the focus passes from one to the other.
    fill(
      controls,
      mayJoin && (maxGuests || guests) && stepper(guests, Math.min(maxGuests, roomForGuests)),
      mayJoin && !myPlace && action({ class: "button primary", "data-key": "join" }, () => join(guests), label),
      may(activity, "PERMISSION_LEAVE") && action({ class: "button", "data-key": "join" }, leave, t("leave")),
      !mayJoin && !myPlace && isOpen(activity) && h("p", "verdict", t("error.CANNOT_JOIN")),
    );
  }

  function draw() {
    fill(count, tally(page.activity));
    drawControls();
  }
  return { element: h("section", { class: "places stack", "aria-label": t("places") }, count, controls), draw };
}

/** @param {api.Activity} activity */
function tally(activity) {
  const { capacity, participantsCount: taken = 0, waitingCount, minParticipants = 0 } = activity;
  const free = freePlaces(activity);
  const left = dotted(
    free ? t("places.left", { n: free }) : t("places.full"),
    waitingCount && t("places.waiting", { n: waitingCount }),
  );
  const decision = activity.status === "ACTIVITY_STATUS_AWAITING_QUORUM" && decisionOf(activity);
  return [
    h(
      "div",
      "spread",
      h("p", "total", h("b", "", taken.toLocaleString(locale)), ` / ${capacity.toLocaleString(locale)}`),
      isOpen(activity) && h("p", "muted", left),
    ),
    meter(taken, capacity),
    decision && h("p", "hint", t("quorum.waiting", { n: minParticipants, time: dayAndClock(decision) })),
    verdict(activity),
  ];
}

/**
 * Why it is closed or, while it is open, where the viewer stands.
 * @param {api.Activity} activity
 */
function verdict(activity) {
  if (isCancelled(activity)) return h("p", "verdict", t("error.ACTIVITY_CANCELLED"));
  const hasEnded = Date.parse(activity.endsAt ?? activity.closesAt) <= Date.now();
  if (!isOpen(activity)) return h("p", "verdict", t(hasEnded ? "status.ended" : "status.started"));
  if (!activity.myPlace) return undefined;
  const position = activity.myPlace.waitlistPosition;
  if (position) return h("p", "verdict", icon("clock"), t("status.position", { n: position }));
  return h("p", "verdict", icon("check"), t("status.in"));
}

/**
 * A segment for each place, or a bar where there are too many to count.
 * @param {number} taken
 * @param {number} capacity
 */
function meter(taken, capacity) {
  if (capacity <= 30) {
    const segments = Array.from({ length: capacity }, (_, place) => h("i", place < taken ? "on" : ""));
    return h("div", "meter", segments);
  }
  const full = h("i", "on");
  const rest = h("i");
  full.style.flexGrow = `${taken}`;
  rest.style.flexGrow = `${capacity - taken}`;
  return h("div", "meter", full, rest);
}
