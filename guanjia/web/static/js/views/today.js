import { ask } from "../chat/talk.js";
import { tool, useLoaded } from "../lib/api.js";
import { addDays, fullDay, today } from "../lib/dates.js";
import { html, Icon, IconButton } from "../lib/ui.js";
import { counted, dotted, duration, t } from "../lib/words.js";
import { Empty, Meter, Page, Panel, Pending } from "../parts/common.js";
import { addTask, ClassList, TaskList } from "../parts/tasks.js";

const SIDE_ROWS = 8;

/** With what was finished today, so that a tick can be taken back. */
async function load() {
  const day = today();
  const [agenda, due] = await Promise.all([
    tool("get_agenda"),
    tool("list_tasks", { status: "all", due_after: day, due_before: day, limit: 200 }),
  ]);
  const overdue = agenda.overdue.filter((task) => task.due_date < day);
  const overdueCount = agenda.overdue_count - (agenda.overdue.length - overdue.length);
  return { ...agenda, tasks: due.tasks, overdue, overdueCount };
}

async function loadAhead() {
  const week = { due_after: addDays(today(), 1), due_before: addDays(today(), 7), in_plan: false };
  const [soon, undated] = await Promise.all([
    tool("list_tasks", week),
    tool("list_tasks", { undated: true, in_plan: false }),
  ]);
  return { soon, undated };
}

const heading = (agenda) => {
  const week = agenda?.classes[0]?.week;
  return dotted(fullDay(today()), week && t(`第${week}周`, `week ${week}`));
};

export function TodayView() {
  const { data: agenda, error } = useLoaded(load);
  const { data: ahead } = useLoaded(loadAhead);
  const add = html`
    <button class="button primary" onClick=${() => addTask()}>
      <${Icon} name="plus" />
      ${t("新任务", "New task")}
    </button>
  `;
  return html`
    <${Page} title=${t("今天", "Today")} subtitle=${heading(agenda)} actions=${add}>
      ${
        agenda
          ? html`
              <div class="columns">
                <div class="stack">
                  <${Tasks} agenda=${agenda} />
                  <${Overdue} agenda=${agenda} />
                  <${Behind} agenda=${agenda} />
                </div>
                <div class="stack">
                  <${Classes} agenda=${agenda} />
                  <${Exams} exams=${agenda.exams} />
                  <${Others} title=${t("接下来七天", "The next seven days")} found=${ahead?.soon} />
                  <${Others} title=${t("没有日期", "No date")} found=${ahead?.undated} />
                </div>
              </div>
            `
          : html`<${Pending} error=${error} />`
      }
    <//>
  `;
}

export function TodayRail() {
  const { data: agenda, error } = useLoaded(load);
  return html`
    <aside class="rail" aria-label=${t("今天", "Today")}>
      <header>
        <div>
          <h2>${t("今天", "Today")}</h2>
          <p class="muted">${heading(agenda)}</p>
        </div>
        <${IconButton} icon="plus" label=${t("新任务", "New task")} onClick=${() => addTask()} />
      </header>
      ${
        agenda
          ? html`
              <${Classes} agenda=${agenda} />
              <${Tasks} agenda=${agenda} />
              <${Overdue} agenda=${agenda} />
              <${Exams} exams=${agenda.exams} />
            `
          : html`<${Pending} error=${error} />`
      }
    </aside>
  `;
}

export function Load({ load: { capacity, plan_minutes, task_minutes } }) {
  const planned = plan_minutes + task_minutes;
  const told = t(
    `要做 ${duration(planned)} · 可用 ${duration(capacity)}`,
    `${duration(planned)} to do · ${duration(capacity)} to do it in`,
  );
  return html`
    <div class="load">
      <small aria-hidden="true">${told}</small>
      <${Meter} value=${planned} of=${capacity} label=${told} />
    </div>
  `;
}

function Tasks({ agenda: { tasks, load } }) {
  const done = tasks.filter((task) => task.status === "done").length;
  return html`
    <${Panel} title=${t("待办", "To do")} aside=${tasks.length > 0 && `${done} / ${tasks.length}`}>
      ${
        tasks.length
          ? html`
              <${Load} load=${load} />
              <${TaskList} tasks=${tasks} />
            `
          : html`
              <${Empty}
                text=${t("今天没有任务。试着说：", "Nothing is due today. Try saying:")}
                examples=${[t("今晚8点背单词", "review vocabulary tonight at 8")]}
              />
            `
      }
    <//>
  `;
}

function Overdue({ agenda: { overdue, overdueCount } }) {
  if (!overdue.length) return null;
  return html`
    <${Panel}
      title=${t("已逾期", "Overdue")}
      aside=${html`<span class="badge bad">${overdueCount}</span>`}
    >
      <${TaskList} tasks=${overdue} showsDay />
    <//>
  `;
}

function Behind({ agenda: { behind, behind_count } }) {
  if (!behind.length) return null;
  return html`
    <${Panel}
      title=${t("计划落后", "Behind on plans")}
      aside=${html`<span class="badge warn">${behind_count}</span>`}
    >
      <${TaskList} tasks=${behind.slice(0, SIDE_ROWS)} showsDay />
      <button class="button" onClick=${() => ask(t("重新排一下", "I fell behind"))}>
        <${Icon} name="refresh-cw" />
        ${t("重新排一下", "Reschedule")}
      </button>
    <//>
  `;
}

function Classes({ agenda: { classes } }) {
  return html`
    <${Panel} title=${t("课程", "Classes")} class=${classes.length > 0 && "goes-first"}>
      ${
        classes.length
          ? html`<${ClassList} lessons=${classes} />`
          : html`
              <${Empty}
                text=${t("今天没有课。添加课程可以说：", "No classes today. To add one, say:")}
                examples=${[t("周二3-4节线代 在A101", "add class: Physics, Tuesdays 2-4pm")]}
              />
            `
      }
    <//>
  `;
}

function Exams({ exams }) {
  if (!exams.length) return null;
  const row = ({ name, day, days_left }) => html`
    <li class="exam">
      <div>
        <span class="title">${name}</span>
        <small>${fullDay(day)}</small>
      </div>
      <b class=${days_left <= 7 && "bad"}>${days_left ? counted(days_left, "天", "day") : t("今天", "Today")}</b>
    </li>
  `;
  return html`
    <${Panel} title=${t("考试倒计时", "Exams")}>
      <ul class="rows">
        ${exams.map(row)}
      </ul>
    <//>
  `;
}

function Others({ title, found }) {
  if (!found?.total) return null;
  const { tasks, total } = found;
  return html`
    <${Panel} title=${title} aside=${total > tasks.length ? `${tasks.length} / ${total}` : total}>
      <${TaskList} tasks=${tasks} showsDay />
    <//>
  `;
}
