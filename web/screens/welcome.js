import { h } from "../core/dom.js";
import { languageName, t } from "../core/text.js";
import { drawing, icon, ring } from "../parts/icons.js";
import { sportIcon } from "../parts/sport-icons.js";
import { action, linkButton } from "../parts/states.js";

const pitch = `M1 1h298v188H1zM150 1v188${ring(150, 95, 30)}M1 45h46v100H1M1 72h17v46H1M299 45h-46v100h46M299 72h-17v46h17M47 76a26 26 0 0 1 0 38M253 76a26 26 0 0 0 0 38`;
const players = ["running", "basketball", "football", "cycling", "volleyball"];

/** @returns {View} */
export default function welcome() {
  const pickLanguage = async () => (await import("../parts/language-picker.js")).pickLanguage();
  const content = h(
    "div",
    "welcome",
    h(
      "div",
      "pitch",
      drawing(pitch, "0 0 300 190", "lines"),
      players.map((code) => h("span", "badge", sportIcon(code))),
    ),
    h(
      "div",
      "stack",
      h("h1", "", t("welcome.title")),
      h("p", "lead", t("welcome.text")),
      h(
        "div",
        "submit",
        linkButton("/activities", t("browse")),
        h("a", { href: "/sign-up", class: "button" }, t("signUp")),
      ),
      action({ class: "link", title: t("language") }, pickLanguage, icon("globe"), languageName()),
    ),
  );
  return { title: t("welcome.title"), content };
}
