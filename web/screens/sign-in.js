import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/navigation.js";
import { signedIn } from "../core/session.js";
import { t } from "../core/text.js";
import { emailInput, field, passwordInput } from "../parts/fields.js";
import { form } from "../parts/form.js";
import { narrowView } from "../parts/frame.js";

export default function signIn() {
  const email = emailInput("email");
  const password = passwordInput("password");
  async function send() {
    const session = await call("AccountService/SignIn", { email: email.value, password: password.value });
    await signedIn(session.user);
    redraw();
  }
  return narrowView(
    t("signIn"),
    form({ label: t("signIn"), send, draft: "account" }, field(t("email"), email), field(t("password"), password)),
    h("p", "centred", h("a", { href: "/forgot" }, t("forgot"))),
    h(
      "p",
      "centred muted",
      t("signIn.new"),
      " ",
      h("a", { href: `/sign-up${location.search}`, "data-replace": true }, t("signUp")),
    ),
  );
}
