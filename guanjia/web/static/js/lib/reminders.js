// Reminders from the server, as toasts, and as notifications while the page is out of sight.
import { recordsChanged } from "./state.js";
import { toast } from "./toasts.js";
import { t } from "./words.js";
import { write } from "./writes.js";

const RETRY_MS = 10_000;

export const canNotify = "Notification" in window && isSecureContext;

/** One tab listens for all of them, since a browser has only six connections to a host. */
export function watchReminders() {
  if (!navigator.locks) return connect(show);
  const tabs = Object.assign(new BroadcastChannel("reminders"), { onmessage: ({ data }) => show(data) });
  const share = (notice) => (tabs.postMessage(notice), show(notice));
  navigator.locks.request("reminders", () => new Promise(() => connect(share)));
}

function connect(onNotice) {
  const source = new EventSource("/events");
  source.addEventListener("reminder", ({ data }) => onNotice(JSON.parse(data)));
  // The browser connects again by itself, except after an error status.
  source.onerror = () => source.readyState === source.CLOSED && setTimeout(connect, RETRY_MS, onNotice);
}

function show({ title, body, task_id }) {
  const finish = () => write("complete_task", { task_id }, t("已完成", "Finished"));
  const action = task_id && { label: t("完成", "Done"), run: finish };
  toast(title, { id: `reminder-${task_id}`, detail: body, icon: "bell", stays: true, action });
  recordsChanged();
  if (canNotify && Notification.permission === "granted" && !document.hasFocus()) notify(title, body);
}

function notify(title, body) {
  try {
    new Notification(title, { body, tag: title }).onclick = () => window.focus();
  } catch {
    // Android lets only a service worker notify. The toast still waits.
  }
}
