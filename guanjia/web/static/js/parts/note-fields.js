// A note's fields, for a draft's card and for a stored note.
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Field } from "./common.js";

const typed = (note, name) => (name === "tags" ? (note.tags ?? []).join(", ") : (note[name] ?? ""));
const tagsOf = (text) =>
  text
    .split(/[,，、]/)
    .map((tag) => tag.trim())
    .filter(Boolean);

/** Those of a form's values that differ from the note, as `update_note` and a draft's card take them. */
export function noteChanges(note, values) {
  const changed = Object.entries(values).filter(([name, value]) => value !== typed(note, name));
  return Object.fromEntries(changed.map(([name, value]) => [name, name === "tags" ? tagsOf(value) : value]));
}

export function NoteFields({ note }) {
  const input = (name, label, more) => html`
    <${Field} label=${label}>
      <input name=${name} autocomplete="off" defaultValue=${typed(note, name)} ...${more} />
    <//>
  `;
  return html`
    ${input("title", t("标题", "Title"), { required: true, maxlength: 200 })}
    <${Field} label=${t("正文", "Body")}><textarea name="body" rows="5" required defaultValue=${note.body} /><//>
    <div class="pair">
      ${input("domain", t("领域", "Domain"))} ${input("topic", t("主题", "Topic"))}
      ${input("tags", t("标签（用逗号分开）", "Tags, with commas between"))}
      ${input("date", t("日期", "Date"), { type: "date", required: true })}
    </div>
  `;
}
