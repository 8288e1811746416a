import { useLoaded } from "../lib/api.js";
import { addDays, addMonths, fullDay, monthName, today } from "../lib/dates.js";
import { state, update } from "../lib/state.js";
import { html, Icon, IconButton, useState, vendored } from "../lib/ui.js";
import { dotted, t } from "../lib/words.js";
import { download } from "../lib/writes.js";
import { Choice, Empty, Page, Panel, Pending, Stepper } from "../parts/common.js";
import { addTask, ClassList, TaskList } from "../parts/tasks.js";
import { loadDays } from "./calendar-events.js";
import { Grid } from "./calendar-grid.js";
import { Load } from "./today.js";

export function CalendarView() {
  const [day, setDay] = useState(today());
  const [range, setRange] = useState(null);
  const library = useLoaded(() => vendored("fullcalendar/index.global.min.js"));
  const { data, error } = useLoaded(async () => range && loadDays(range), [range?.start, range?.end]);
  const isStale = !error && (!data || JSON.stringify(data.range) !== JSON.stringify(range));
  function pick(picked) {
    setDay(picked);
    // On a phone the day's list is below the grid.
    requestAnimationFrame(() => document.querySelector(".picked-day")?.scrollIntoView({ block: "nearest" }));
  }
  const step = (by) =>
    setDay(state.calendar === "week" ? addDays(day, 7 * by) : `${addMonths(day.slice(0, 7), by)}-01`);
  const week = state.calendar === "week" && data?.lessons.find((lesson) => lesson.week)?.week;
  const actions = html`
    <${Stepper} onStep=${step}>
      <button class="quiet" onClick=${() => setDay(today())}>${t("今天", "Today")}</button>
    <//>
    <${Choice}
      label=${t("视图", "View")}
      options=${{ week: t("周", "Week"), month: t("月", "Month") }}
      value=${state.calendar}
      onChange=${(calendar) => update({ calendar })}
    />
    <${IconButton}
      icon="download"
      label=${t("导出任务到日历（ICS）", "Export tasks to a calendar (ICS)")}
      onClick=${() => download("export_tasks", { format: "ics" })}
    />
  `;
  const title = dotted(monthName(day.slice(0, 7)), week && t(`第${week}周`, `week ${week}`));
  return html`
    <${Page} class="calendar-page" title=${title} actions=${actions}>
      <div class="calendar-columns">
        ${
          library.data
            ? html`<${Grid} day=${day} data=${data} isStale=${isStale} onPick=${pick} onRange=${setRange} />`
            : html`<${Pending} error=${library.error} />`
        }
        ${data ? html`<${Day} day=${day} data=${data} />` : html`<${Pending} error=${error} />`}
      </div>
    <//>
  `;
}

function Day({ day, data }) {
  const on = (rows) => rows.filter((row) => (row.date ?? row.due_date) === day);
  const [tasks, lessons, exams, repeats] = [data.tasks, data.lessons, data.exams, data.repeats].map(on);
  const fixed =
    (icon) =>
    ({ name, title, time, location }) => html`
      <li>
        <span class="muted"><${Icon} name=${icon} /></span>
        <div>
          <span class="title">${name ?? title}</span>
          <small>${dotted(time, location)}</small>
        </div>
      </li>
    `;
  const add = html`<${IconButton} icon="plus" label=${t("新任务", "New task")} onClick=${() => addTask(day)} />`;
  return html`
    <${Panel} title=${fullDay(day)} aside=${add} class="picked-day">
      ${data.loads.has(day) && day >= today() && html`<${Load} load=${data.loads.get(day)} />`}
      <ul class="rows">
        ${exams.map(fixed("graduation-cap"))}${repeats.map(fixed("repeat"))}
      </ul>
      <${ClassList} lessons=${lessons} />
      <${TaskList} tasks=${tasks} />
      ${
        ![tasks, lessons, exams, repeats].flat().length &&
        html`
          <${Empty}
            text=${t("这天没有安排。试着说：", "Nothing on this day. Try saying:")}
            examples=${[t("每周四晚上7点开组会", "lab meeting every Thursday at 7pm")]}
          />
        `
      }
    <//>
  `;
}
