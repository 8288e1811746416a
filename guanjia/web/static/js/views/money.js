import { tool, useLoaded } from "../lib/api.js";
import { addMonths, daysOfMonth, formatted, shortDay } from "../lib/dates.js";
import { html } from "../lib/ui.js";
import { category, dotted, money, t } from "../lib/words.js";
import { Chart } from "../parts/chart.js";
import { Empty, Figures, Meter, Panel, Pending } from "../parts/common.js";
import { Records, Shares } from "../parts/summaries.js";

const MONTHS_SHOWN = 6;

async function load(month) {
  const days = daysOfMonth(month);
  const months = Array.from({ length: MONTHS_SHOWN }, (_, index) => addMonths(month, index + 1 - MONTHS_SHOWN));
  const [summary, daily, monthly] = await Promise.all([
    tool("monthly_summary", { month }),
    tool("summarize_money", { start: days[0], end: days.at(-1), group_by: "day" }),
    tool("summarize_money", { start: `${months[0]}-01`, end: days.at(-1), group_by: "month" }),
  ]);
  return { summary, days, months, daily, monthly };
}

const spending = (keys, { groups }) => [
  {
    name: t("支出", "Spent"),
    values: keys.map((key) => Number(groups.find((group) => group.key === key)?.expense ?? 0)),
  },
];

export function Money({ month }) {
  const { data, error } = useLoaded(() => load(month), [month]);
  if (!data) return html`<${Pending} error=${error} />`;
  const { summary, days, months, daily, monthly } = data;
  if (!summary.count) {
    return html`
      <${Empty}
        icon="wallet"
        text=${t("这个月还没有账目。把微信或支付宝账单拖进来，或者说：", "Nothing recorded this month. Drop in a WeChat or Alipay bill, or say:")}
        examples=${t(["午饭18，奶茶12", "每月预算1500"], ["spent 18 on lunch", "set a monthly budget of 1500"])}
      />
    `;
  }
  const shares = Object.entries(summary.by_category).map(([name, amount]) => [category(name), Number(amount)]);
  const [byDay, byMonth] = [t("每天的支出", "Spending by day"), t("近六个月", "The last six months")];
  return html`
    <div class="headline">
      <${Figures}
        items=${[
          [t("支出", "Spent"), money(summary.expense)],
          [t("收入", "Income"), money(summary.income)],
          [t("结余", "Balance"), money(summary.balance), summary.balance < 0 ? "bad" : "good"],
        ]}
      />
    </div>
    <div class="columns">
      <div class="stack">
        <${Panel} title=${byDay}>
          <${Chart}
            type="bar"
            label=${byDay}
            labels=${days.map((day) => Number(day.slice(8)))}
            series=${spending(days, daily)}
            format=${money}
          />
        <//>
        <${Records} name="transactions" period=${{ start: days[0], end: days.at(-1) }} describe=${describe} />
      </div>
      <div class="stack">
        <${Shares} title=${t("钱花在哪", "Where it went")} shares=${shares} format=${money} />
        ${
          summary.budgets.length > 0 &&
          html`<${Panel} title=${t("预算", "Budgets")}>${summary.budgets.map(budgetOf)}<//>`
        }
        <${Panel} title=${byMonth}>
          <${Chart}
            type="bar"
            label=${byMonth}
            labels=${months.map((each) => formatted(`${each}-01`, { month: "short" }))}
            series=${spending(months, monthly)}
            format=${money}
          />
        <//>
      </div>
    </div>
  `;
}

function budgetOf({ category: name, amount, spent, left, per_day }) {
  const rest =
    left < 0 ? t(`超支 ${money(-left)}`, `${money(-left)} over`) : t(`还剩 ${money(left)}`, `${money(left)} left`);
  return html`
    <div class="load">
      <p class="split">
        <span>${name ? category(name) : t("总预算", "Overall")}</span>
        <span>${[spent, amount].map(money).join(" / ")}</span>
      </p>
      <${Meter} value=${Number(spent)} of=${Number(amount)} label=${rest} />
      <small>${dotted(rest, per_day > 0 && t(`每天可花 ${money(per_day)}`, `${money(per_day)} a day`))}</small>
    </div>
  `;
}

const describe = ({ note, counterparty, category: name, date, kind, amount }) => ({
  title: note || counterparty || category(name),
  about: dotted(shortDay(date), category(name), kind === "refund" && t("退款", "refund")),
  figure: kind === "expense" ? money(amount) : html`<span class="good">+${money(amount)}</span>`,
});
