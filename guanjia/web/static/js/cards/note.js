import { holdEdits } from "../chat/talk.js";
import { html, useLayoutEffect } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Remarks } from "../parts/common.js";
import { noteChanges, NoteFields } from "../parts/note-fields.js";

export function NoteCard({ card: { note, before }, version }) {
  useLayoutEffect(() => () => holdEdits(null), [version]);
  function hold({ currentTarget: form }) {
    const changes = noteChanges(note, Object.fromEntries(new FormData(form)));
    holdEdits(Object.keys(changes).length ? changes : null);
  }
  return html`
    <form key=${version} class="stack" onInput=${hold} onSubmit=${(event) => event.preventDefault()}>
      <${NoteFields} note=${note} />
    </form>
    ${before && html`<${Before} before=${before} note=${note} />`}
  `;
}

function Before({ before, note }) {
  const shown = (value) => [value ?? ""].flat().join(", ");
  const changed = ["title", "body", "domain", "topic", "tags", "date"].filter(
    (name) => shown(before[name]) !== shown(note[name]),
  );
  const olds = changed.map((name) => shown(before[name])).filter(Boolean);
  return html`<${Remarks} remarks=${olds.map((old) => t(`原来是：${old}`, `It was: ${old}`))} />`;
}
