import { call, explain, isProblem } from "../core/api.js";
import { signedIn, user } from "../core/session.js";
import { t } from "../core/text.js";
import { linkButton, messageView } from "../parts/states.js";

export default async function verify() {
  try {
    const { email } = await call("AccountService/VerifyEmail", { token: location.hash.slice(1) });
    if (user) await signedIn(await call("AccountService/GetProfile"));
    return messageView("check", t("verify.done"), t("verify.done.text", { email }));
  } catch (error) {
    if (!isProblem(error, "BAD_LINK") && !isProblem(error, "EMAIL_TAKEN")) throw error;
    return messageView("alert", t("verify.failed"), explain(error), linkButton("/settings", t("settings")));
  }
}
