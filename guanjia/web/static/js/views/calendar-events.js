// What the calendar shows for some days, as FullCalendar's events.
import { rowsOf, tool } from "../lib/api.js";
import { addDays } from "../lib/dates.js";
import { classes } from "../lib/ui.js";

const MOST_TASKS = 2000;

export async function loadDays({ start, end }) {
  const [tasks, { classes: lessons }, { occurrences }, { days }, { profile }] = await Promise.all([
    rowsOf("list_tasks", "tasks", { status: "all", due_after: start, due_before: end }, MOST_TASKS),
    tool("list_classes", { start, end }),
    tool("list_occurrences", { start, end }),
    tool("list_day_loads", { start, end }),
    tool("get_profile"),
  ]);
  return {
    range: { start, end },
    tasks: tasks.rows,
    lessons: [...lessons, ...commitments(profile, days)],
    repeats: occurrences.filter(({ projected }) => projected),
    exams: profile.exams.filter(({ task_id }) => !task_id), // the others are tasks already
    loads: new Map(days.map((load) => [load.day, load])),
  };
}

function commitments(profile, days) {
  const weekdayOf = (day) => new Date(addDays(day, -1)).getUTCDay(); // from 0 for Monday
  return days.flatMap(({ day }) =>
    profile.commitments.filter(({ weekday }) => weekday === weekdayOf(day)).map((each) => ({ ...each, date: day })),
  );
}

const at = (day, time) => ({ start: time ? `${day}T${time}` : day, allDay: !time });

/** `rank` orders a day's events, so that a crowded day hides classes and plans' tasks before anything else. */
export function eventsOf({ tasks, lessons, repeats, exams }) {
  return [
    ...exams.map(({ name, date, time }) => ({ ...at(date, time), title: name, time, rank: 0, className: "is-exam" })),
    ...tasks.map((task) => ({
      ...at(task.due_date, task.due_time),
      title: task.title,
      time: task.due_time,
      task,
      rank: (task.plan_id ? 3 : 1) + (task.status === "done" ? 0.5 : 0),
      startEditable: task.status === "pending",
      className: classes("is-task", task.plan_id && "is-planned", task.status === "done" && "is-done"),
    })),
    ...repeats.map(({ title, date, time }) => ({ ...at(date, time), title, time, rank: 2, className: "is-repeat" })),
    ...lessons.map(({ name, date, start_time, end_time, location }) => ({
      ...at(date, start_time),
      end: `${date}T${end_time}`,
      title: name,
      place: location,
      rank: 2.5,
      className: "is-class",
    })),
  ];
}

/** The hours that the week shows: the usual ones, and any others in which something falls. */
export function hoursOf(events) {
  const hour = (moment) => Number(moment.slice(11, 13));
  const timed = events.filter(({ allDay }) => !allDay);
  const first = Math.min(8, ...timed.map(({ start }) => hour(start)));
  const last = Math.max(21, ...timed.map(({ start, end }) => hour(end ?? start)));
  return { slotMinTime: { hours: first }, slotMaxTime: { hours: last + 1 } };
}
