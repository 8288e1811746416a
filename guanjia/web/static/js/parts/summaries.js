// What the money and time views share.
import { rowsOf, useLoaded } from "../lib/api.js";
import { html, Icon, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { download } from "../lib/writes.js";
import { Chart, seriesColour } from "./chart.js";
import { Panel, Pending } from "./common.js";

const SLICES = 8;
const FIRST_ROWS = 8;
const MORE_ROWS = 50;

const sum = (shares) => shares.reduce((total, [, value]) => total + value, 0);

/** `shares` are pairs of a name and a value, largest first. */
export function Shares({ title, shares, format }) {
  const all = shares.filter(([, value]) => value > 0);
  if (!all.length) return null;
  const rest = [t("其余", "The rest"), Math.round(sum(all.slice(SLICES - 1)) * 100) / 100];
  const slices = all.length > SLICES ? [...all.slice(0, SLICES - 1), rest] : all;
  const row = ([name, value], index) => html`
    <li>
      <i style=${{ background: seriesColour(index) }} />
      <span>${name}</span>
      <small>${Math.round((100 * value) / sum(all))}%</small>
      ${format(value)}
    </li>
  `;
  return html`
    <${Panel} title=${title}>
      <div class="shares">
        <${Chart}
          type="ring"
          label=${title}
          labels=${slices.map(([name]) => name)}
          format=${format}
          series=${[{ name: "", values: slices.map(([, value]) => value) }]}
        />
        <ul>
          ${slices.map(row)}
        </ul>
      </div>
    <//>
  `;
}

/** `name` is "transactions" or "activities". */
export function Records({ name, period, describe }) {
  const [most, setMost] = useState(FIRST_ROWS);
  const { data, error } = useLoaded(() => rowsOf(`list_${name}`, name, period, most), [period.start, most]);
  const row = ({ title, about, figure }) => html`
    <li>
      <div>
        <span class="title">${title}</span>
        <small>${about}</small>
      </div>
      <b>${figure}</b>
    </li>
  `;
  const exporter = html`
    <button class="quiet" onClick=${() => download(`export_${name}`, period)}>
      <${Icon} name="download" />
      ${t("导出 CSV", "Export CSV")}
    </button>
  `;
  return html`
    <${Panel} title=${t("明细", "Records")} aside=${exporter} class="goes-last">
      ${
        data
          ? html`
              <ul class="rows">
                ${data.rows.map(describe).map(row)}
              </ul>
            `
          : html`<${Pending} error=${error} />`
      }
      ${
        data?.total > most &&
        html`
          <button class="link" onClick=${() => setMost(most + MORE_ROWS)}>
            ${t(`更多（共 ${data.total} 条）`, `More (${data.total} in all)`)}
          </button>
        `
      }
    <//>
  `;
}
