import { Problem } from "../core/api.js";
import { withoutInvisible } from "../core/invisible.js";
import { t } from "../core/text.js";
import { checkbox, emailInput, field, toggle } from "./fields.js";

/** A dot between two names. Chinese and Japanese keyboards type the other three, which count as dots in a domain. */
const INNER_DOT = /[^.。．｡][.。．｡][^.。．｡]/;

/**
 * The field for a mail address to which the server is about to write. A domain without a dot is valid, as on a
 * company's own network, but is far more often a slip such as "ann@gmail". So the field asks before it accepts one.
 * @param {string} name
 * @param {string} label
 */
export function recipientField(name, label) {
  const control = emailInput(name);
  const confirmed = checkbox("");
  const question = toggle(confirmed, t("email.confirm"));
  question.hidden = true;
  control.addEventListener("input", () => {
    question.hidden = true;
    confirmed.checked = false;
  });

  /** Returns the mail address, or throws a problem for the form to show. */
  function read() {
    if (hasDomainWithoutDot(control.value) && !confirmed.checked) {
      question.hidden = false;
      throw new Problem("DOMAIN_WITHOUT_DOT", name);
    }
    return control.value;
  }
  return { element: [field(label, control), question], read };
}

/**
 * Text with no domain at all is left for the server to refuse.
 * @param {string} mailAddress
 */
function hasDomainWithoutDot(mailAddress) {
  const domain = /@([^@]+)$/.exec(withoutInvisible(mailAddress).trim())?.[1];
  return domain !== undefined && !INNER_DOT.test(domain);
}
