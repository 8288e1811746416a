import { newId, state, update } from "./state.js";

const SECONDS = 8;

export const dismiss = (id) => update({ toasts: state.toasts.filter((each) => each.id !== id) });

/** A toast replaces the one with its `id`. One that `stays` waits to be dismissed. */
export function toast(text, { id = newId(), stays = false, ...rest } = {}) {
  const shown = { id, text, ...rest };
  update({ toasts: [...state.toasts.filter((each) => each.id !== id), shown] });
  if (!stays) setTimeout(() => state.toasts.includes(shown) && dismiss(id), SECONDS * 1000);
}

export const complain = (error) => toast(error.message, { id: "problem", icon: "info", isProblem: true });
