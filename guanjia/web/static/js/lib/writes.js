// Writes made by a click, outside any conversation. Each can be undone from its toast.
import { tool } from "./api.js";
import { recordsChanged } from "./state.js";
import { complain, toast } from "./toasts.js";
import { t } from "./words.js";

/** Says whether it was written. */
export async function write(name, args, told) {
  try {
    await tool(name, args);
    const entry = await lastWrite().catch(() => null);
    toast(told, { id: "write", icon: "check", action: entry && { label: t("撤销", "Undo"), run: () => undo(entry) } });
    return true;
  } catch (error) {
    complain(error);
    return false;
  } finally {
    recordsChanged();
  }
}

async function lastWrite() {
  const { entries } = await tool("list_history", { limit: 10 });
  return entries.find((entry) => !entry.conversation)?.id;
}

/** The tool reverts the last such write, which by now may be another tab's or a program's. */
async function undo(entry) {
  try {
    if ((await lastWrite()) !== entry)
      throw new Error(t("之后又有别的改动，没有撤销。", "Not undone: more has changed since."));
    await tool("undo");
    toast(t("已撤销", "Undone"), { id: "write", icon: "undo-2" });
  } catch (error) {
    complain(error);
  }
  recordsChanged();
}

export function tick({ id, title }, isDone) {
  return isDone
    ? write("complete_task", { task_id: id }, t(`已完成「${title}」`, `Finished “${title}”`))
    : write("reopen_task", { task_id: id }, t(`已重新打开「${title}」`, `Reopened “${title}”`));
}

export const exportUrl = (path) => `/exports/${encodeURIComponent(fileName(path))}`;
export const fileName = (path) => path.split(/[\\/]/).pop();

export async function download(name, args) {
  try {
    const { path } = await tool(name, args);
    Object.assign(document.createElement("a"), { href: exportUrl(path), download: fileName(path) }).click();
  } catch (error) {
    complain(error);
  }
}
