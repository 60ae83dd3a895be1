import { call } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/text.js";
import { emailInput, field } from "../parts/fields.js";
import { form } from "../parts/form.js";
import { main, narrowView } from "../parts/frame.js";
import { linkButton, messageView } from "../parts/states.js";

export default function forgot() {
  const email = emailInput("email");
  async function send() {
    await call("AccountService/RequestPasswordReset", { email: email.value });
    const text = t("forgot.sent.text", { email: email.value });
    fill(main, messageView("mail", t("forgot.sent"), text, linkButton("/sign-in", t("signIn"))).content);
    main.focus();
  }
  return narrowView(
    t("forgot.title"),
    h("p", "muted", t("forgot.text")),
    form({ label: t("forgot.send"), send, draft: "door" }, field(t("email"), email)),
  );
}
