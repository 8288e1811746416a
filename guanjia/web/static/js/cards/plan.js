// A plan as a mind map. Each change is sent at once, so the days shown are always the server's own layout.
import { decide } from "../chat/talk.js";
import { fullDay, shortDay } from "../lib/dates.js";
import { html, Icon, IconButton } from "../lib/ui.js";
import { counted, dotted, duration, t } from "../lib/words.js";
import { Field, Remarks, useNarrow } from "../parts/common.js";
import { Dialog, showDialog } from "../parts/dialog.js";
import { MindMap } from "../parts/mindmap.js";

const edit = (changes) => decide("edit", changes);

export function PlanCard({ card }) {
  const isNarrow = useNarrow();
  const leaves = card.days.flatMap((day) => day.chapters.flatMap((chapter) => chapter.leaves));
  const hasChapters = new Set(card.days.flatMap((day) => day.chapters.map(({ title }) => title))).size > 1;
  const days = card.days.map((day) => dayNode(day, hasChapters && !isNarrow));
  const about = dotted(
    counted(card.days.length, "天", "day"),
    counted(leaves.length, "项任务", "task"),
    card.minutes && duration(card.minutes),
    card.deadline && t(`${shortDay(card.deadline)}截止`, `due ${shortDay(card.deadline)}`),
  );
  return html`
    <div class="card-title">
      <h3>${card.title}</h3>
      <span class="muted">${about}</span>
    </div>
    <${MindMap}
      label=${t("计划的思维导图", "The plan as a mind map")}
      root=${{ id: "root", kind: "root", content: card.title, children: days }}
    />
    ${
      card.away.length > 0 &&
      html`
        <div class="row">
          <span class="muted">${t("不学的日子", "Days away")}</span>
          ${card.away.map(
            (day) => html`
              <button
                class="chip"
                onClick=${() => edit({ back: [day] })}
                aria-label=${t(`恢复 ${fullDay(day)}`, `Free ${fullDay(day)} again`)}
              >
                ${fullDay(day)}
                <${Icon} name="x" />
              </button>
            `,
          )}
        </div>
      `
    }
    <${Remarks} remarks=${card.notes} />
  `;
}

function dayNode({ date, minutes, over, chapters }, showsChapters) {
  const name = fullDay(date);
  const content = html`
    <div>
      <b>${name}</b>
      <small>${duration(minutes)}</small>
      ${over > 0 && html`<small class="bad">${t(`超出${duration(over)}`, `${duration(over)} over`)}</small>`}
    </div>
    <${IconButton}
      icon="calendar-off"
      label=${t(`${name} 不学`, `Away on ${name}`)}
      onClick=${() => edit({ away: [date] })}
    />
  `;
  const children = chapters.flatMap(({ title, leaves }, index) =>
    title && showsChapters
      ? { id: `${date}-${index}`, kind: "chapter", content: title, children: leaves.map(leafNode) }
      : leaves.map(leafNode),
  );
  return { id: date, kind: "day", name, content, children };
}

function leafNode(leaf) {
  const { key, title, minutes } = leaf;
  const content = html`
    <button class="leaf-title" title=${t("改名", "Rename")} onClick=${() => rename(leaf)}>${title}</button>
    ${minutes > 0 && html`<small>${minutes}′</small>`}
    <${IconButton} icon="x" label=${t(`去掉 ${title}`, `Remove ${title}`)} onClick=${() => edit({ remove: [key] })} />
  `;
  return { id: `leaf-${key}`, kind: "leaf", content };
}

function rename({ key, title }) {
  const save = (values) => values.title === title || edit({ rename: { [key]: values.title } });
  showDialog(
    () => html`
      <${Dialog} title=${t("改名", "Rename")} onSubmit=${save}>
        <${Field} label=${t("标题", "Title")}>
          <input name="title" required maxlength="200" autocomplete="off" data-first defaultValue=${title} />
        <//>
        <footer><button class="button primary">${t("保存", "Save")}</button></footer>
      <//>
    `,
  );
}
