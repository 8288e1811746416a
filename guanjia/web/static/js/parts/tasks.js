// Tasks and classes as rows, and the form that edits a task.
import { nearDay, now, today } from "../lib/dates.js";
import { classes, html, Icon, useEffect, useState } from "../lib/ui.js";
import { dotted, duration, t } from "../lib/words.js";
import { tick, write } from "../lib/writes.js";
import { Field } from "./common.js";
import { closeDialog, Dialog, showDialog } from "./dialog.js";

export function Tick({ task }) {
  const isDone = task.status === "done";
  const [asked, setAsked] = useState(null); // shown until the stored task arrives
  useEffect(() => setAsked(null), [task.id, task.status]);
  async function change({ target: { checked } }) {
    setAsked(checked);
    if (!(await tick(task, checked))) setAsked(null);
  }
  return html`
    <input
      type="checkbox"
      class=${classes("tick", task.priority === "高" && "urgent")}
      checked=${asked ?? isDone}
      aria-label=${t(`完成：${task.title}`, `Done: ${task.title}`)}
      onChange=${change}
    />
  `;
}

export function TaskList({ tasks, showsDay = false }) {
  return html`
    <ul class="rows">
      ${tasks.map((task) => html`<${TaskRow} key=${task.id} task=${task} showsDay=${showsDay} />`)}
    </ul>
  `;
}

function TaskRow({ task, showsDay }) {
  const day = showsDay && task.due_date && nearDay(task.due_date);
  const about = dotted(day, task.due_time, task.chapter, task.effort_minutes && duration(task.effort_minutes));
  return html`
    <li class=${classes("task", task.status)}>
      <${Tick} task=${task} />
      <button class="task-text" onClick=${() => editTask(task)}>
        <span class="title">${task.title}</span>
        <small>${about}</small>
      </button>
      ${task.repeat && html`<span class="muted" title=${t("重复", "Repeats")}><${Icon} name="repeat" /></span>`}
      ${task.reminder && html`<span class="muted" title=${t("有提醒", "Has a reminder")}><${Icon} name="bell" /></span>`}
      ${task.priority === "高" && html`<span class="badge bad">${t("高", "High")}</span>`}
    </li>
  `;
}

export function ClassList({ lessons }) {
  const row = ({ name, date, start_time, end_time, location, teacher }) => html`
    <li class=${classes("lesson", `${date}T${end_time}` < now() && "over")}>
      <time>
        <b>${start_time}</b>
        <small>${end_time}</small>
      </time>
      <div>
        <span class="title">${name}</span>
        <small>${dotted(location, teacher)}</small>
      </div>
    </li>
  `;
  return html`
    <ul class="rows">
      ${lessons.map(row)}
    </ul>
  `;
}

export const editTask = (task) => showDialog(() => html`<${TaskForm} task=${task} />`);
export const addTask = (due_date = today()) => editTask({ due_date, priority: "中" });

/** Only what was changed is sent, so that a new title doesn't move a series. */
function save(task, values) {
  const changed = Object.entries(values).filter(([name, value]) => value !== String(task[name] ?? ""));
  const fields = Object.fromEntries(changed);
  if (fields.effort_minutes) fields.effort_minutes = Number(fields.effort_minutes);
  if (task.id) return !changed.length || write("update_task", { task_id: task.id, ...fields }, t("已保存", "Saved"));
  const told = t(`已添加「${values.title}」`, `Added “${values.title}”`);
  return write("add_task", { ...fields, due_date: values.due_date || null }, told);
}

function TaskForm({ task }) {
  const { id: task_id, title } = task;
  const act = (name, told) => () => (closeDialog(), write(name, { task_id }, told));
  const priorities = { 高: t("高", "High"), 中: t("中", "Medium"), 低: t("低", "Low") };
  const heading = task_id ? t(`任务 #${task_id}`, `Task #${task_id}`) : t("新任务", "New task");
  return html`
    <${Dialog} title=${heading} onSubmit=${(values) => save(task, values)}>
      <${Field} label=${t("标题", "Title")}>
        <input name="title" required maxlength="200" autocomplete="off" data-first defaultValue=${title} />
      <//>
      <div class="pair">
        <${Field} label=${t("日期", "Date")}>
          <input name="due_date" type="date" defaultValue=${task.due_date ?? ""} />
        <//>
        <${Field} label=${t("时间", "Time")}>
          <input name="due_time" type="time" defaultValue=${task.due_time ?? ""} />
        <//>
        <${Field} label=${t("优先级", "Priority")}>
          <select name="priority">
            ${Object.entries(priorities).map(
              ([value, name]) => html`
                <option value=${value} defaultSelected=${value === task.priority}>${name}</option>
              `,
            )}
          </select>
        <//>
        <${Field} label=${t("预计用时（分钟）", "Effort (minutes)")}>
          <input name="effort_minutes" type="number" min="1" defaultValue=${task.effort_minutes ?? ""} />
        <//>
      </div>
      <footer>
        ${
          task_id &&
          html`
            <button
              type="button"
              class="quiet bad"
              onClick=${act("delete_task", t(`已删除「${title}」`, `Deleted “${title}”`))}
            >
              <${Icon} name="trash" />
              ${t("删除", "Delete")}
            </button>
          `
        }
        ${
          task.repeat &&
          task.status === "pending" &&
          html`
            <button
              type="button"
              class="quiet"
              onClick=${act("skip_occurrence", t("已跳过这一次", "Skipped this time"))}
            >
              ${t("跳过这次", "Skip this time")}
            </button>
          `
        }
        <button class="button primary">${t("保存", "Save")}</button>
      </footer>
    <//>
  `;
}
