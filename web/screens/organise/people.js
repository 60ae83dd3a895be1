import { timestamp } from "../../core/clocks.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { HOUR } from "../../core/time.js";
import { checkbox, field, levelNamed, levelOptions, numberInput, option, select, toggle } from "../../parts/fields.js";

/** How many hours before the start a quorum may be decided. */
const LEAD_HOURS = [1, 3, 6, 12, 24, 48, 72];

/** @param {api.Activity | undefined} old @param {() => number | undefined} startsAt */
export function peopleFields(old, startsAt) {
  const capacity = numberInput("capacity", 2, 30_000, old?.capacity ?? 10);
  const guests = numberInput("max_guests", 0, 10, old?.maxGuests ?? 0);
  const level = select("skill_level", levelOptions(t("level.any")), old?.skillLevel);
  const inviteOnly = checkbox("invite_only", old?.inviteOnly);
  const hasQuorum = checkbox("has_quorum", Boolean(old?.minParticipants));
  const least = numberInput("min_participants", 1, 30_000, old?.minParticipants);
  capacity.required = true;
  least.required = true;

  const oldLead = old?.decideAt ? Date.parse(old.closesAt) - Date.parse(old.decideAt) : 3 * HOUR;
  const usualLeads = LEAD_HOURS.map((hours) => hours * HOUR);
  const leads = [...new Set([oldLead, ...usualLeads])].sort((a, b) => a - b);
  const lead = select(
    "decide_at",
    leads.map((time) => option(time, t("quorum.before", { n: Math.round(time / HOUR) }))),
    `${oldLead}`,
  );
  const terms = h("div", "pair", field(t("quorum.least"), least), field(t("quorum.decide"), lead));
  const quorum = h("div", "stack", toggle(hasQuorum, t("quorum"), t("quorum.hint")), terms);

  function read() {
    const start = hasQuorum.checked && startsAt();
    return {
      capacity: Number(capacity.value),
      maxGuests: Number(guests.value),
      skillLevel: levelNamed(level.value),
      inviteOnly: inviteOnly.checked,
      minParticipants: start ? Number(least.value) : 0,
      decideAt: start ? timestamp(start - Number(lead.value)) : undefined,
    };
  }

  function sync() {
    quorum.hidden = !startsAt();
    terms.hidden = !hasQuorum.checked;
  }

  const element = [
    h(
      "div",
      "pair",
      field(t("places"), capacity, t("organise.places.hint")),
      field(t("organise.guests"), guests, t("organise.guests.hint")),
    ),
    field(t("level"), level),
    quorum,
    toggle(inviteOnly, t("inviteOnly"), t("inviteOnly.hint")),
  ];
  const keepsQuorum = () => Number(lead.value) === oldLead && read().minParticipants === old?.minParticipants;
  return { element, read, sync, keepsQuorum };
}
