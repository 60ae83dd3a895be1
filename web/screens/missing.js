import { t } from "../core/text.js";
import { messageView } from "../parts/states.js";

export default function missing() {
  return messageView("search", t("missing"), t("missing.text"));
}
