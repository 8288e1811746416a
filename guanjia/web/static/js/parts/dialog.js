import { update } from "../lib/state.js";
import { html, IconButton, useLayoutEffect, useRef } from "../lib/ui.js";
import { t } from "../lib/words.js";

/** `draw` returns a `Dialog`. */
export const showDialog = (draw) => update({ dialog: draw, isMenuOpen: false });
export const closeDialog = () => document.querySelector("dialog")?.close();

/** `onSubmit` gets the form's values, and keeps the dialog open by returning false. */
export function Dialog({ title, onSubmit, children }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    dialog.current.showModal();
    dialog.current.querySelector("[data-first]")?.focus();
  }, []);
  async function submit(event) {
    event.preventDefault();
    const form = event.target;
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    if ((await onSubmit(Object.fromEntries(new FormData(form)))) !== false) closeDialog();
    form.ariaBusy = null;
  }
  return html`
    <dialog
      ref=${dialog}
      aria-label=${title}
      onClose=${() => update({ dialog: null })}
      onMouseDown=${(event) => event.target === dialog.current && closeDialog()}
    >
      <form onSubmit=${submit} onKeyDown=${keepComposedEnter}>
        <header>
          <h2>${title}</h2>
          <${IconButton} icon="x" label=${t("关闭", "Close")} onClick=${closeDialog} />
        </header>
        ${children}
      </form>
    </dialog>
  `;
}

/** Safari would submit on the Enter that ends a composition. */
function keepComposedEnter(event) {
  if (event.key === "Enter" && event.keyCode === 229 && !event.isComposing) event.preventDefault();
}
