import { call } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/text.js";
import { form } from "../parts/form.js";
import { main, narrowView } from "../parts/frame.js";
import { messageView } from "../parts/states.js";

/** It waits for a press, since mail scanners open links too. */
export default function unsubscribe() {
  async function send() {
    await call("NoticeService/Unsubscribe", { token: location.hash.slice(1) });
    fill(main, messageView("check", t("unsubscribe.done"), t("unsubscribe.done.text")).content);
    main.focus();
  }
  return narrowView(
    t("unsubscribe.title"),
    h("p", "muted", t("unsubscribe.text")),
    form({ label: t("unsubscribe.send"), send }),
  );
}
