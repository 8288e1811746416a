// What a file would add, and the rows of it that match what the user had typed.
import { decide, isBusy } from "../chat/talk.js";
import { addDays, shortDay, weekday } from "../lib/dates.js";
import { html } from "../lib/ui.js";
import { category, dotted, duration, money, t } from "../lib/words.js";
import { Figures, Remarks } from "../parts/common.js";

const A_MONDAY = "2024-01-01";

const yuan = (fen) => money(fen / 100);
const kindName = (kind) =>
  ({ expense: t("支出", "Spent"), income: t("收入", "Received"), refund: t("退款", "Refunded") })[kind];

export function ImportCard({ card, prose }) {
  const { added, known, merged, unreadable, first_day, last_day } = card;
  const period = first_day && [...new Set([first_day, last_day])].map(shortDay).join(" – ");
  const leftOut = Object.values(card.left_out).reduce((sum, count) => sum + count, 0);
  const rows = card.classes?.map(classCells) ?? card.sample.map(recordCells);
  const problems = card.problems.map(({ line, cause }) => t(`第 ${line} 行：${cause}`, `Line ${line}: ${cause}`));
  return html`
    <div class="card-title">
      <h3>${card.name}</h3>
      <span class="muted">${period}</span>
    </div>
    <${Figures}
      items=${[
        [t("新增", "New"), added, "good"],
        ...Object.entries(card.totals ?? {}).map(([kind, fen]) => kindName(kind) && [kindName(kind), yuan(fen)]),
        merged && [t("合并", "Merged"), merged],
        known && [t("已经有了", "Already there"), known],
        leftOut && [t("不计收支", "Neutral"), leftOut],
        unreadable && [t("读不了", "Unreadable"), unreadable, "bad"],
      ]}
    />
    ${
      rows.length > 0 &&
      html`
        <div class="table" tabindex="0">
          <table>
            <tbody>
              ${rows.map(
                ([when, what, more]) => html`
                  <tr>
                    <td class="muted">${when}</td>
                    <td class="wide">${what}</td>
                    <td>${more}</td>
                  </tr>
                `,
              )}
            </tbody>
          </table>
          ${
            added > rows.length &&
            html`<p class="muted">${t(`……另有 ${added - rows.length} 行`, `…and ${added - rows.length} more`)}</p>`
          }
        </div>
      `
    }
    ${card.choices && html`<${Choices} card=${card} />`}
    <${Remarks} remarks=${[...problems, ...(card.classes ? prose : card.remarks)]} />
  `;
}

function classCells({ name, weekday: day, start_time, end_time, first_period: first, last_period: last, location }) {
  const periods = [...new Set([first, last ?? first])].join("–");
  const hours = start_time ? `${start_time}–${end_time}` : t(`第${periods}节`, `period ${periods}`);
  return [`${weekday(addDays(A_MONDAY, day ?? 0))} ${hours}`, name, location];
}

function recordCells(row) {
  if (row.title) return [row.due_date && shortDay(row.due_date), row.title, row.due_time];
  if (row.minutes) return [shortDay(row.date), dotted(row.subject, category(row.kind)), duration(row.minutes)];
  const what = dotted(row.note || row.counterparty, category(row.category));
  return [shortDay(row.date), what, `${row.kind === "expense" ? "" : "+"}${yuan(row.fen)}`];
}

function Choices({ card: { choices, merges, merged, deleted } }) {
  const option = (label, checked, changes) => html`
    <label class="option">
      <input type="checkbox" checked=${checked} disabled=${isBusy()} onChange=${() => decide("edit", changes)} />
      ${label}
    </label>
  `;
  const isMerging = choices.merge && !choices.apart.length;
  const mergeRow = ({ transaction_id, date, fen, typed, billed }) => html`
    <li>
      <span>${dotted(shortDay(date), yuan(fen), `${typed} ↔ ${billed}`)}</span>
      <button class="link" onClick=${() => decide("edit", { apart: [...choices.apart, transaction_id] })}>
        ${t("不是同一笔", "Not the same")}
      </button>
    </li>
  `;
  return html`
    ${
      (merged > 0 || !isMerging) &&
      option(t("和我记过的合并，不重复计入", "Merge with what I typed, to count it once"), merged > 0, {
        merge: !merged,
        apart: [],
      })
    }
    ${
      merges.length > 0 &&
      html`
        <ul class="merges">
          ${merges.map(mergeRow)}
        </ul>
      `
    }
    ${
      (deleted > 0 || choices.restore_deleted) &&
      option(t("导入过又删掉的也导入", "Include rows that I deleted"), choices.restore_deleted, {
        restore_deleted: !choices.restore_deleted,
      })
    }
  `;
}
