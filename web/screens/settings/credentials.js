import { call } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { ask, choiceRow } from "../../parts/dialog.js";
import { field, newPassword, passwordInput } from "../../parts/fields.js";
import { recipientField } from "../../parts/recipient.js";
import { toast } from "../../parts/states.js";

export function verificationRow() {
  const send = () => call("AccountService/SendVerification").then(() => toast(t("verify.sent")));
  return h("div", "nudge", choiceRow(["mail", t("verify.send"), send], t("verify.needed")));
}

export function changeEmail() {
  const email = recipientField("new_email", t("email.new"));
  const password = passwordInput("password");
  async function send() {
    await call("AccountService/ChangeEmail", { newEmail: email.read(), password: password.value });
    toast(t("verify.sent"));
  }
  ask(
    t("email.change"),
    { label: t("forgot.send"), send },
    h("p", "muted", t("email.change.text")),
    email.element,
    field(t("password"), password),
  );
}

/** @param {api.ServerInfo} info */
export function changePassword(info) {
  const old = passwordInput("old_password");
  const fresh = newPassword("new_password", info);
  async function send() {
    await call("AccountService/ChangePassword", { oldPassword: old.value, newPassword: fresh.control.value });
    toast(t("password.changed"));
  }
  ask(t("password.change"), { label: t("save"), send }, field(t("password.current"), old), fresh.element);
}
