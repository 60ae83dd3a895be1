import { call } from "../core/api.js";
import { serverInfo } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/navigation.js";
import { signedIn } from "../core/session.js";
import { language, t } from "../core/text.js";
import { field, input, newPassword } from "../parts/fields.js";
import { form } from "../parts/form.js";
import { narrowView } from "../parts/frame.js";
import { recipientField } from "../parts/recipient.js";

export default async function signUp() {
  const name = input("name", { autocomplete: "given-name", required: true, maxlength: 100 });
  const surname = input("surname", { autocomplete: "family-name", maxlength: 100 });
  const email = recipientField("email", t("email"));
  const password = newPassword("password", await serverInfo(), t("password"));
  async function send() {
    const user = {
      name: name.value,
      surname: surname.value,
      email: email.read(),
      password: password.control.value,
      language,
    };
    await signedIn((await call("AccountService/SignUp", { user })).user);
    redraw();
  }
  return narrowView(
    t("signUp"),
    form(
      { label: t("signUp"), send, draft: "account" },
      field(t("name"), name),
      field(t("surname"), surname, t("surname.hint")),
      email.element,
      password.element,
    ),
    h(
      "p",
      "centred muted",
      t("signUp.known"),
      " ",
      h("a", { href: `/sign-in${location.search}`, "data-replace": true }, t("signIn")),
    ),
  );
}
