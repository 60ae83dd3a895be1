import { h } from "../core/dom.js";
import { redraw } from "../core/navigation.js";
import { chooseLanguage } from "../core/session.js";
import { language, listLanguages, t } from "../core/text.js";
import { choiceRow, openDialog } from "./dialog.js";

export async function pickLanguage() {
  const rows = (await listLanguages()).map(([code, name]) => {
    const row = choiceRow([code === language ? "check" : "globe", name, () => chooseLanguage(code).then(redraw)]);
    row.lang = code;
    return row;
  });
  openDialog(t("language"), () => h("div", "choices", rows));
}
