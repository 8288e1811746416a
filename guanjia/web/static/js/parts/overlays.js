// What floats over the page: toasts, and the target for a dropped file.
import { upload } from "../chat/talk.js";
import { state } from "../lib/state.js";
import { complain, dismiss } from "../lib/toasts.js";
import { classes, html, Icon, IconButton, useEffect, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";

export function Toasts() {
  const list = useRef();
  // Shown again each time, since only the latest popover is above an open dialog.
  useLayoutEffect(() => [false, true].forEach((isShown) => list.current.togglePopover(isShown)), [state.toasts.at(-1)]);
  const toastOf = (toast) => html`<${Toast} key=${toast.id} ...${toast} />`;
  return html`<div class="toasts" popover="manual" role="status" ref=${list}>${state.toasts.map(toastOf)}</div>`;
}

function Toast({ id, text, detail, icon, action, isProblem }) {
  return html`
    <div class=${classes("toast", isProblem && "problem")}>
      <${Icon} name=${icon} />
      <p>
        ${text}${detail && html`<small>${detail}</small>`}
      </p>
      ${action && html`<button class="link" onClick=${() => (dismiss(id), action.run())}>${action.label}</button>`}
      <${IconButton} icon="x" label=${t("关闭", "Close")} onClick=${() => dismiss(id)} />
    </div>
  `;
}

export function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const leave = new AbortController();
    const on = (name, act) => {
      const handle = (event) => event.dataTransfer.types.includes("Files") && (event.preventDefault(), act(event));
      window.addEventListener(name, handle, { signal: leave.signal });
    };
    on("dragover", () => setOver(true));
    on("dragleave", (event) => event.relatedTarget || setOver(false));
    on("drop", ({ dataTransfer: { files } }) => {
      setOver(false);
      if (files.length === 1) upload(files[0]);
      else complain({ message: t("一次只能导入一个文件。", "Import one file at a time.") });
    });
    return () => leave.abort();
  }, []);
  return (
    isOver &&
    html`
      <div class="drop-zone">
        <${Icon} name="file-up" />
        <h2>${t("松手导入", "Drop to import")}</h2>
        <p>
          ${t("账单、课表、任务清单或目录。先预览，确认后才写入。", "A bill, a timetable, a task list or an outline. You will see a preview first.")}
        </p>
      </div>
    `
  );
}
