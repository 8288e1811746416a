import { suggest } from "../chat/talk.js";
import { rowsOf, useLoaded } from "../lib/api.js";
import { shortDay } from "../lib/dates.js";
import { html, Icon, IconButton, useEffect, useState } from "../lib/ui.js";
import { counted, dotted, t } from "../lib/words.js";
import { download, write } from "../lib/writes.js";
import { Empty, Page, Pending, Remarks } from "../parts/common.js";
import { closeDialog, Dialog, showDialog } from "../parts/dialog.js";
import { noteChanges, NoteFields } from "../parts/note-fields.js";

const AT_ONCE = 30;
const TYPING_PAUSE_MS = 200;
const EXCERPT_CHARACTERS = 300;

function find(query, tag, most) {
  const hasWords = /[\p{L}\p{N}]/u.test(query);
  return rowsOf(hasWords ? "search_notes" : "list_notes", "notes", { tag, ...(hasWords && { query }) }, most);
}

export function NotesView() {
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState("");
  const [tag, setTag] = useState(null);
  const [most, setMost] = useState(AT_ONCE);
  useEffect(() => {
    const timer = setTimeout(setQuery, TYPING_PAUSE_MS, typed.trim());
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, error } = useLoaded(() => find(query, tag, most), [query, tag, most]);
  const actions = html`
    ${
      data?.total > 0 &&
      html`
        <${IconButton}
          icon="download"
          label=${t("导出全部笔记", "Export all notes")}
          onClick=${() => download("export_notes")}
        />
      `
    }
    <button class="button primary" onClick=${() => suggest(t("笔记：", "note: "))}>
      <${Icon} name="plus" />
      ${t("新笔记", "New note")}
    </button>
  `;
  return html`
    <${Page} title=${t("笔记", "Notes")} subtitle=${data && counted(data.total, "条", "note")} actions=${actions}>
      <div class="search">
        <${Icon} name="search" />
        <input
          type="search"
          maxlength="200"
          aria-label=${t("搜索笔记", "Search notes")}
          placeholder=${t("搜索标题、正文和标签", "Search titles, text and tags")}
          onInput=${(event) => setTyped(event.target.value)}
        />
        ${
          tag &&
          html`
            <button class="chip" onClick=${() => setTag(null)}>
              #${tag}
              <${Icon} name="x" />
            </button>
          `
        }
      </div>
      ${!data && html`<${Pending} error=${error} />`}
      ${
        data?.total === 0 &&
        (query || tag
          ? html`<${Empty} icon="search" text=${t("没有找到。少用几个词试试。", "Nothing found. Try fewer words.")} />`
          : html`
              <${Empty}
                icon="notebook-pen"
                text=${t("还没有笔记。试着说：", "No notes yet. Try saying:")}
                examples=${t(["笔记：死锁有四个必要条件", "总结一下本周进展，整理成知识卡片"], ["note: a deadlock needs four conditions"])}
              />
            `)
      }
      <div class="tiles">
        ${data?.rows.map((note) => html`<${Note} key=${note.id} note=${note} onTag=${setTag} />`)}
      </div>
      ${
        data?.total > most &&
        html`<button class="link" onClick=${() => setMost(most + AT_ONCE)}>${t("更多", "More")}</button>`
      }
    <//>
  `;
}

/** `marks` count code points. */
function marked(snippet, marks) {
  const characters = [...snippet];
  const part = (start, end) => characters.slice(start, end).join("");
  const parts = marks.map(([start, end], index) => [
    part(marks[index - 1]?.[1] ?? 0, start),
    html`<mark>${part(start, end)}</mark>`,
  ]);
  return [parts, part(marks.at(-1)?.[1] ?? 0)];
}

function Note({ note, onTag }) {
  return html`
    <article class="panel note">
      <h2>
        <button
          class="cover"
          onClick=${() => showDialog(() => html`<${NoteForm} note=${note} />`)}
        >
          ${note.title}
        </button>
      </h2>
      <p>${note.snippet ? marked(note.snippet, note.marks) : note.body.slice(0, EXCERPT_CHARACTERS)}</p>
      <footer class="row">
        <small>${dotted(shortDay(note.date), note.topic)}</small>
        ${note.tags.map((tag) => html`<button class="chip" onClick=${() => onTag(tag)}>#${tag}</button>`)}
      </footer>
    </article>
  `;
}

function NoteForm({ note }) {
  const { id: note_id, title, sources } = note;
  function save(values) {
    const changes = noteChanges(note, values);
    return !Object.keys(changes).length || write("update_note", { note_id, ...changes }, t("已保存", "Saved"));
  }
  const remove = () => (
    closeDialog(),
    write("delete_note", { note_id }, t(`已删除「${title}」`, `Deleted “${title}”`))
  );
  return html`
    <${Dialog} title=${t(`笔记 #${note_id}`, `Note #${note_id}`)} onSubmit=${save}>
      <${NoteFields} note=${note} />
      ${
        sources.length > 0 &&
        html`
          <details class="wording">
            <summary>${t("来源", "Sources")}</summary>
            <${Remarks} remarks=${sources.map(({ text }) => text)} />
          </details>
        `
      }
      <footer>
        <button type="button" class="quiet bad" onClick=${remove}>
          <${Icon} name="trash" />
          ${t("删除", "Delete")}
        </button>
        <button class="button primary">${t("保存", "Save")}</button>
      </footer>
    <//>
  `;
}
