import { call } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/text.js";
import { form } from "../parts/form.js";
import { main, narrowView } from "../parts/frame.js";
import { recipientField } from "../parts/recipient.js";
import { linkButton, messageView } from "../parts/states.js";

export default function forgot() {
  const recipient = recipientField("email", t("email"));
  async function send() {
    const email = recipient.read();
    await call("AccountService/RequestPasswordReset", { email });
    const text = t("forgot.sent.text", { email });
    fill(main, messageView("mail", t("forgot.sent"), text, linkButton("/sign-in", t("signIn"))).content);
    main.focus();
  }
  return narrowView(
    t("forgot.title"),
    h("p", "muted", t("forgot.text")),
    form({ label: t("forgot.send"), send, draft: "account" }, recipient.element),
  );
}
