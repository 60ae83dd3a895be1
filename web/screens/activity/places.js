import { call } from "../../core/api.js";
import { dotted, fill, h } from "../../core/dom.js";
import { go, returningHere } from "../../core/navigation.js";
import { user } from "../../core/session.js";
import { locale, t } from "../../core/text.js";
import { dayAndClock } from "../../core/time.js";
import { freePlaces, isCancelled, isMine, isOpen } from "../../parts/activity-row.js";
import { ask } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { action, toast } from "../../parts/states.js";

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
      if (activity.inviteOnly && !isMine(activity) && !page.key.inviteCode) go("/activities", { replace: true });
      else page.update(activity);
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
    if (!isOpen(activity)) return fill(controls);
    const guests = myPlace ? (myPlace.guests ?? 0) : Math.min(plannedGuests, maxGuests);
    const room = myPlace && !myPlace.waitlistPosition ? guests + freePlaces(activity) : activity.capacity - 1;
    const label = t(freePlaces(activity) > guests ? "join" : "join.queue");
    if (!user) return fill(controls, h("a", { href: returningHere("/sign-in"), class: "button primary" }, label));
    fill(
      controls,
      (maxGuests || guests) && stepper(guests, Math.min(maxGuests, room)),
      myPlace
        ? action({ class: "button", "data-key": "join" }, leave, t("leave"))
        : action({ class: "button primary", "data-key": "join" }, () => join(guests), label),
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
  const { capacity, participantsCount: taken = 0, waitingCount, minParticipants = 0, decideAt, myPlace } = activity;
  const free = freePlaces(activity);
  const left = dotted(
    free ? t("places.left", { n: free }) : t("places.full"),
    waitingCount && t("places.waiting", { n: waitingCount }),
  );
  const position = myPlace?.waitlistPosition;
  const quorum = activity.status === "ACTIVITY_STATUS_AWAITING_QUORUM" && decideAt;
  const isOver = Date.parse(activity.endsAt ?? activity.closesAt) <= Date.now();
  return [
    h(
      "div",
      "spread",
      h("p", "total", h("b", "", taken.toLocaleString(locale)), ` / ${capacity.toLocaleString(locale)}`),
      isOpen(activity) && h("p", "muted", left),
    ),
    meter(taken, capacity),
    quorum && h("p", "hint", t("quorum.waiting", { n: minParticipants, time: dayAndClock(quorum, activity.timeZone) })),
    isOpen(activity)
      ? myPlace &&
        h(
          "p",
          "verdict",
          icon(position ? "clock" : "check"),
          position ? t("status.position", { n: position }) : t("status.in"),
        )
      : h(
          "p",
          "verdict",
          t(isCancelled(activity) ? "error.ACTIVITY_CANCELLED" : isOver ? "status.ended" : "status.started"),
        ),
  ];
}

/**
 * A segment for each place, or a bar where there are too many to count.
 * @param {number} taken
 * @param {number} capacity
 */
function meter(taken, capacity) {
  if (capacity <= 30)
    return h(
      "div",
      "meter",
      Array.from({ length: capacity }, (_, place) => h("i", place < taken ? "on" : "")),
    );
  const [full, rest] = [h("i", "on"), h("i")];
  full.style.flexGrow = `${taken}`;
  rest.style.flexGrow = `${capacity - taken}`;
  return h("div", "meter", full, rest);
}
