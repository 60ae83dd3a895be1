import { call } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { ask, choiceRow } from "../../parts/dialog.js";
import { emailInput, field, newPassword, passwordInput } from "../../parts/fields.js";
import { toast } from "../../parts/states.js";

export function verificationRow() {
  const send = () => call("AccountService/SendVerification").then(() => toast(t("verify.sent")));
  return h("div", "nudge", choiceRow(["mail", t("verify.send"), send], t("verify.needed")));
}

export function changeEmail() {
  const [email, password] = [emailInput("new_email"), passwordInput("password")];
  async function send() {
    await call("AccountService/ChangeEmail", { newEmail: email.value, password: password.value });
    toast(t("verify.sent"));
  }
  ask(
    t("email.change"),
    { label: t("forgot.send"), send },
    h("p", "muted", t("email.change.text")),
    field(t("email.new"), email),
    field(t("password"), password),
  );
}

/** @param {ServerInfo} info */
export function changePassword(info) {
  const [old, fresh] = [passwordInput("old_password"), newPassword("new_password", info)];
  async function send() {
    await call("AccountService/ChangePassword", { oldPassword: old.value, newPassword: fresh.control.value });
    toast(t("password.changed"));
  }
  ask(t("password.change"), { label: t("save"), send }, field(t("password.current"), old), fresh.field);
}
