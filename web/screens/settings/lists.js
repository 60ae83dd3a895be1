// The calendar link, and the people whom the viewer has blocked.
import { call } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { openDialog } from "../../parts/dialog.js";
import { paged } from "../../parts/paged.js";
import { avatar, nameOf } from "../../parts/person.js";
import { copyableLink } from "../../parts/share.js";
import { action, empty } from "../../parts/states.js";

export async function showCalendar() {
  const body = h("div", "stack");
  /** @param {{url: string}} feed @returns {void} */
  const draw = ({ url }) =>
    fill(
      body,
      h("p", "muted", t("calendar.feed.text")),
      copyableLink(t("link"), url),
      h("a", { href: url.replace(/^https?/, "webcal"), class: "button" }, t("calendar.subscribe")),
      action(
        { class: "button", "data-key": "replace" },
        () => call("AccountService/ReplaceCalendarFeed").then(draw),
        t("link.replace"),
      ),
    );
  draw(await call("AccountService/GetCalendarFeed"));
  openDialog(t("calendar.feed"), () => body);
}

export function showBlocks() {
  /** @param {api.Block} block @returns {HTMLElement} */
  function row({ userId, displayName }) {
    const unblock = () => call("SafetyService/UnblockUser", { userId }).then(list.refresh);
    return h(
      "li",
      "person",
      avatar(displayName),
      h("span", "grow", nameOf(displayName)),
      action("button small", unblock, t("unblock")),
    );
  }
  const list = paged(
    "blocks",
    (pageToken) => call("SafetyService/ListBlocks", { pageToken }),
    (blocks) => h("ul", "", blocks.map(row)),
    () => empty("block", t("blocks.empty"), ""),
  );
  openDialog(t("blocks"), () => list.element);
}
