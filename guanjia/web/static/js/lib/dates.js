// Days are "YYYY-MM-DD" on the user's wall clock. Sums on them are done in UTC, which has no summer time.
import { state } from "./state.js";
import { locale, t } from "./words.js";

const DAY = 86_400_000;

/** "YYYY-MM-DDTHH:MM:SS" by the server's clock, in the user's zone. */
export function now() {
  const { skew, timezone } = state.me;
  return new Date(Date.now() + skew).toLocaleString("sv", { timeZone: timezone }).replace(" ", "T");
}

export const today = () => now().slice(0, 10);
export const dayOf = (date) => date.toISOString().slice(0, 10);
export const addDays = (day, count) => dayOf(new Date(Date.parse(day) + count * DAY));
export const daysBetween = (first, last) => (Date.parse(last) - Date.parse(first)) / DAY;

export function addMonths(month, count) {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + count);
  return dayOf(date).slice(0, 7);
}

export function daysOfMonth(month) {
  const first = `${month}-01`;
  return Array.from({ length: daysBetween(first, `${addMonths(month, 1)}-01`) }, (_, index) => addDays(first, index));
}

export const formatted = (day, parts) => new Date(day).toLocaleDateString(locale(), { timeZone: "UTC", ...parts });
export const weekday = (day) => formatted(day, { weekday: "short" });
export const monthName = (month) => formatted(`${month}-01`, { year: "numeric", month: "long" });

export function shortDay(day) {
  const year = day.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  return formatted(day, { year, month: "short", day: "numeric" });
}

export const fullDay = (day) => t(`${shortDay(day)} ${weekday(day)}`, `${weekday(day)} ${shortDay(day)}`);

export function nearDay(day) {
  const names = [t("昨天", "Yesterday"), t("今天", "Today"), t("明天", "Tomorrow")];
  return names[daysBetween(today(), day) + 1] ?? fullDay(day);
}
