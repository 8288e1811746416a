import { tool, useLoaded } from "../lib/api.js";
import { daysOfMonth, shortDay } from "../lib/dates.js";
import { html } from "../lib/ui.js";
import { category, counted, dotted, duration, t } from "../lib/words.js";
import { Chart } from "../parts/chart.js";
import { Empty, Figures, Panel, Pending } from "../parts/common.js";
import { Records, Shares } from "../parts/summaries.js";

const KINDS = ["学习", "阅读", "运动"];

async function load(month) {
  const days = daysOfMonth(month);
  const period = { start: days[0], end: days.at(-1) };
  const [summary, ...kinds] = await Promise.all([
    tool("summarize_time", { ...period, group_by: "subject" }),
    ...KINDS.map((kind) => tool("summarize_time", { ...period, kind, group_by: "day" })),
  ]);
  return { days, period, summary, kinds };
}

export function Time({ month }) {
  const { data, error } = useLoaded(() => load(month), [month]);
  if (!data) return html`<${Pending} error=${error} />`;
  const { days, period, summary, kinds } = data;
  if (!summary.count) {
    return html`
      <${Empty}
        icon="clock"
        text=${t("这个月还没有时间记录。学完、跑完说一声就行：", "No time recorded this month. Just say when you are done:")}
        examples=${t(["今天学了两小时线代", "跑步30分钟"], ["studied calculus for 2 hours", "ran for 30 minutes"])}
      />
    `;
  }
  const series = kinds.map(({ groups }, index) => ({
    name: category(KINDS[index]),
    values: days.map((day) => (groups.find(({ key }) => key === day)?.minutes ?? 0) / 60),
  }));
  const shares = summary.groups.map(({ key, minutes }) => [key || t("没写内容", "Unnamed"), minutes]);
  const byDay = t("每天的小时数", "Hours by day");
  return html`
    <div class="headline">
      <${Figures}
        items=${[
          [t("一共", "In all"), duration(summary.minutes)],
          [t("有记录的日子", "Days recorded"), counted(summary.days, "天", "day")],
          [t("最长连续", "Longest streak"), counted(summary.longest_streak, "天", "day"), "good"],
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
            series=${series}
            format=${(hours) => duration(Math.round(hours * 60))}
          />
        <//>
        <${Records} name="activities" period=${period} describe=${describe} />
      </div>
      <div class="stack">
        <${Shares} title=${t("时间花在哪", "Where it went")} shares=${shares} format=${duration} />
      </div>
    </div>
  `;
}

const describe = ({ subject, kind, date, minutes }) => ({
  title: subject || category(kind),
  about: dotted(shortDay(date), category(kind)),
  figure: duration(minutes),
});
