// Each plan before and after its repair.
import { fullDay, shortDay } from "../lib/dates.js";
import { html, Icon } from "../lib/ui.js";
import { counted, duration, t } from "../lib/words.js";
import { Figures, Remarks } from "../parts/common.js";

const MOVES_SHOWN = 300;

export const RepairCard = ({ card, prose }) => html`
  ${card.plans.map((plan) => html`<${Repair} plan=${plan} />`)}
  <${Remarks} remarks=${prose} />
`;

function change(before, after, show) {
  const [old, fresh] = [before, after].map((value) => (value ? show(value) : t("无", "none")));
  return old === fresh
    ? old
    : html`
        <s>${old}</s>
        <${Icon} name="arrow-right" />
        ${fresh}
      `;
}

function Repair({ plan: { title, before, after, moves } }) {
  const figure = (name, field, show) =>
    (before[field] || after[field]) && [name, change(before[field], after[field], show)];
  return html`
    <div class="card-title">
      <h3>${title}</h3>
      <span class="muted">${counted(moves.length, "项变动", "change")}</span>
    </div>
    <${Figures}
      items=${[
        figure(t("学完", "Ends"), "last_day", shortDay),
        figure(t("截止", "Deadline"), "deadline", shortDay),
        figure(t("每天", "Daily"), "daily_minutes", duration),
      ]}
    />
    ${
      moves.length > 0 &&
      html`
        <div class="table" tabindex="0">
          <table>
            <thead>
              <tr>
                <th>${t("任务", "Task")}</th>
                <th>${t("原来", "Before")}</th>
                <th>${t("调整后", "After")}</th>
              </tr>
            </thead>
            <tbody>
              ${moves.slice(0, MOVES_SHOWN).map((move) => html`<${Move} move=${move} />`)}
            </tbody>
          </table>
          ${
            moves.length > MOVES_SHOWN &&
            html`
              <p class="muted">
                ${t(`……另有 ${moves.length - MOVES_SHOWN} 项`, `…and ${moves.length - MOVES_SHOWN} more`)}
              </p>
            `
          }
        </div>
      `
    }
  `;
}

function Move({ move }) {
  const day = (value) => (value ? fullDay(value) : t("没有日期", "No day"));
  return html`
    <tr>
      <td class="wide">${change(move.title, move.new_title, String)}</td>
      <td class="date muted">${day(move.from)}</td>
      <td class="date good">${move.done ? t("标为完成", "Marked done") : day(move.to)}</td>
    </tr>
  `;
}
