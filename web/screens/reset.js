import { call } from "../core/api.js";
import { serverInfo } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { go } from "../core/navigation.js";
import { signedIn } from "../core/session.js";
import { t } from "../core/text.js";
import { newPassword } from "../parts/fields.js";
import { form } from "../parts/form.js";
import { narrowView } from "../parts/frame.js";
import { toast } from "../parts/states.js";

export default async function reset() {
  const password = newPassword("new_password", await serverInfo());
  async function send() {
    const request = { token: location.hash.slice(1), newPassword: password.control.value };
    await signedIn((await call("AccountService/ResetPassword", request)).user);
    toast(t("password.changed"));
    go("/activities", { replace: true });
  }
  return narrowView(
    t("reset.title"),
    form({ label: t("reset.send"), send }, password.element),
    h("p", "centred", h("a", { href: "/forgot" }, t("reset.again"))),
  );
}
