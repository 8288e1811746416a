import { addMonths, monthName, today } from "../lib/dates.js";
import { html, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Choice, Page, Stepper } from "../parts/common.js";
import { Money } from "./money.js";
import { Time } from "./time.js";

export function StatsView() {
  const [month, setMonth] = useState(today().slice(0, 7));
  const [subject, setSubject] = useState("money");
  const actions = html`
    <${Stepper} onStep=${(by) => setMonth(addMonths(month, by))}><span aria-live="polite">${monthName(month)}</span><//>
    <${Choice}
      label=${t("内容", "Subject")}
      options=${{ money: t("收支", "Money"), time: t("时间", "Time") }}
      value=${subject}
      onChange=${setSubject}
    />
  `;
  return html`
    <${Page} title=${t("统计", "Charts")} actions=${actions}>
      <${subject === "money" ? Money : Time} month=${month} />
    <//>
  `;
}
