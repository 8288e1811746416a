// FullCalendar. It is told that every time is UTC, so that it shows the user's wall clock in any browser.
import { dayOf, fullDay, now, today, weekday } from "../lib/dates.js";
import { state } from "../lib/state.js";
import { classes, html, Icon, render, useLayoutEffect, useRef } from "../lib/ui.js";
import { dotted, hours, locale, t } from "../lib/words.js";
import { write } from "../lib/writes.js";
import { useNarrow } from "../parts/common.js";
import { editTask, Tick } from "../parts/tasks.js";
import { eventsOf, hoursOf } from "./calendar-events.js";

const VIEWS = { week: "timeGridWeek", month: "dayGridMonth" };

function content(tree) {
  const element = Object.assign(document.createElement("div"), { className: "cell" });
  render(tree, element);
  return { domNodes: [element] };
}

function eventContent({
  event: {
    title,
    extendedProps: { task, time, place },
  },
  event,
}) {
  const icon = event.classNames.includes("is-repeat")
    ? "repeat"
    : event.classNames.includes("is-exam") && "graduation-cap";
  return content(html`
    ${task && html`<${Tick} task=${task} />`}${icon && html`<${Icon} name=${icon} />`}
    <span class="event-title" title=${dotted(time, title, place)}>
      ${title}${place && html`<small>${place}</small>`}
    </span>
  `);
}

function toldLoad(day, planned, capacity) {
  if (day < today()) return t(`${planned}h 没做完`, `${planned}h left undone`);
  return t(`要做 ${planned}h，可用 ${capacity}h`, `${planned}h to do, of ${capacity}h`);
}

function dayHead(day, data, onPick, label) {
  const load = data?.loads.get(day);
  const planned = load ? load.plan_minutes + load.task_minutes : 0;
  const told = planned > 0 && toldLoad(day, hours(planned), hours(load.capacity));
  return content(html`
    <button class="day-head" aria-label=${dotted(fullDay(day), told)} title=${told || ""} onClick=${() => onPick(day)}>
      ${label}
      <b>${Number(day.slice(8))}</b>
      ${
        told &&
        html`
          <span
            class=${classes("day-load", load.free < 0 && "bad")}
            style=${{ "--share": Math.min(1, planned / load.capacity) }}
          >
            ${hours(planned)}h
          </span>
        `
      }
    </button>
  `);
}

async function move({ event, oldEvent, revert }) {
  const { id, title, repeat } = event.extendedProps.task;
  const [due_date, time] = [dayOf(event.start), event.allDay ? "" : event.start.toISOString().slice(11, 16)];
  const isRetimed = !(event.allDay && oldEvent.allDay);
  const args = {
    task_id: id,
    due_date,
    ...(isRetimed && { due_time: time }),
    ...(repeat && { applies_to: "occurrence" }),
  };
  const when = `${fullDay(due_date)} ${time}`.trim();
  if (!(await write("update_task", args, t(`已把「${title}」移到 ${when}`, `Moved “${title}” to ${when}`)))) revert();
}

function open({ event, jsEvent }, onPick) {
  if (jsEvent.target.matches(".tick")) return;
  onPick(dayOf(event.start));
  if (event.extendedProps.task) editTask(event.extendedProps.task);
}

const settings = (onPick) => ({
  timeZone: "UTC",
  now,
  locale: locale(),
  firstDay: 1,
  stickyHeaderDates: true,
  headerToolbar: false,
  fixedWeekCount: false,
  nowIndicator: true,
  allDayText: t("全天", "Day"),
  slotDuration: "01:00",
  snapDuration: "00:15",
  defaultTimedEventDuration: "00:45",
  slotEventOverlap: false,
  slotLabelFormat: { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  eventDisplay: "block",
  eventOrder: "rank,start",
  eventOrderStrict: true,
  longPressDelay: 350,
  moreLinkText: (count) => `+${count}`,
  moreLinkHint: (count) => t(`还有 ${count} 项`, `${count} more`),
  moreLinkDidMount: ({ el }) => el.setAttribute("role", "button"),
  closeHint: t("关闭", "Close"),
  eventContent,
  eventDrop: move,
  eventInteractive: false, // the day's list has the same tasks as buttons
  eventClick: (click) => open(click, onPick),
  dateClick: ({ date }) => onPick(dayOf(date)),
});

export function Grid({ day, data, isStale, onPick, onRange }) {
  const [host, calendar] = [useRef(), useRef()];
  const isNarrow = useNarrow();
  useLayoutEffect(() => {
    const datesSet = ({ start, end }) => onRange({ start: dayOf(start), end: dayOf(new Date(end - 1)) });
    const start = { initialView: VIEWS[state.calendar], initialDate: day, datesSet };
    calendar.current = new window.FullCalendar.Calendar(host.current, { ...settings(onPick), ...start });
    calendar.current.render();
    return () => calendar.current.destroy();
  }, []);
  useLayoutEffect(() => {
    const { type, currentStart, currentEnd } = calendar.current.view;
    const isShown = type === VIEWS[state.calendar] && dayOf(currentStart) <= day && day < dayOf(currentEnd);
    if (!isShown) calendar.current.changeView(VIEWS[state.calendar], day);
    calendar.current.setOption("dayCellClassNames", ({ date }) => (dayOf(date) === day ? "is-picked" : ""));
  }, [day, state.calendar]);
  useLayoutEffect(() => {
    const isWeek = state.calendar === "week";
    const events = data ? eventsOf(data) : [];
    const head = (date, label) => dayHead(dayOf(date), data, onPick, label);
    const options = {
      events,
      height: isWeek || isNarrow ? "auto" : "100%",
      ...hoursOf(events),
      dayMaxEvents: isNarrow ? 2 : isWeek ? 4 : true,
      moreLinkClick: isNarrow ? ({ date }) => (onPick(dayOf(date)), VIEWS[state.calendar]) : "popover",
      dayHeaderContent: ({ date }) => (isWeek ? head(date, html`<small>${weekday(date)}</small>`) : weekday(date)),
      dayCellContent: ({ date }) => (isWeek ? "" : head(date)),
    };
    calendar.current.batchRendering(() =>
      Object.entries(options).forEach((each) => calendar.current.setOption(...each)),
    );
  }, [data, isNarrow, state.calendar]);
  return html`<div class=${`calendar ${state.calendar}`} aria-busy=${isStale}><div ref=${host} /></div>`;
}
