// A reply is plain text. Its lists and bars are drawn as such, and only what a tool returned becomes a link.
import { html, Icon } from "../lib/ui.js";
import { exportUrl, fileName } from "../lib/writes.js";

const BAR = /\s+([█-▏]+)$/;
const COLUMNS = /\s{2,}/;
const BULLET = /^( *)- (.*)$/;
const BAR_CELLS = 20;

export function Reply({ text, calls = [] }) {
  const links = linksOf(calls);
  return text
    .split(/\n{2,}/)
    .map((paragraph) => html`<div class="paragraph">${blocks(paragraph.split("\n"), links)}</div>`);
}

function blocks(lines, links) {
  const runs = [];
  for (const line of lines) {
    const isRow = BAR.test(line) || (!BULLET.test(line) && COLUMNS.test(line.trim()));
    if (runs.at(-1)?.isRow === isRow) runs.at(-1).lines.push(line);
    else runs.push({ isRow, lines: [line] });
  }
  return runs.map(({ lines }) =>
    lines.some((line) => BAR.test(line)) ? html`<${Bars} lines=${lines} />` : lines.map((line) => lineOf(line, links)),
  );
}

function lineOf(line, links) {
  const [, indent, item] = line.match(BULLET) ?? [];
  if (item === undefined) return html`<p>${linked(line, links)}</p>`;
  return html`<p class="bullet" style=${{ "--depth": indent.length / 2 }}>${linked(item, links)}</p>`;
}

/** The last character of a bar is some eighths of a cell. */
const cellsOf = (bar) => [...bar].reduce((sum, block) => sum + (0x2590 - block.codePointAt(0)) / 8, 0);

function Bars({ lines }) {
  const rows = lines.map((line) => ({
    cells: line.replace(BAR, "").trim().split(COLUMNS),
    length: cellsOf(line.match(BAR)?.[1] ?? ""),
  }));
  const columns = Math.max(...rows.map(({ cells }) => cells.length));
  const longest = Math.max(BAR_CELLS, ...rows.map(({ length }) => length));
  const row = ({ cells, length }) => html`
    <tr>
      ${Array.from({ length: columns }, (_, index) => html`<td>${cells[index]}</td>`)}
      <td class="bar"><span style=${{ width: `${(100 * length) / longest}%` }} /></td>
    </tr>
  `;
  return html`<table class="bars"><tbody>${rows.map(row)}</tbody></table>`;
}

function linksOf(calls) {
  const from = (isMeant) => calls.filter(({ name, result }) => result && isMeant(name)).map(({ result }) => result);
  const files = from((name) => name.startsWith("export_")).filter(({ path }) => typeof path === "string");
  const pages = from((name) => name === "search_web").flatMap(({ results }) => results ?? []);
  return [
    ...files.map(({ path }) => ({
      text: path,
      link: html`
        <a class="file" href=${exportUrl(path)} download>
          <${Icon} name="download" />
          ${fileName(path)}
        </a>
      `,
    })),
    ...pages
      .filter(({ url }) => /^https?:\/\//.test(url))
      .map(({ url }) => ({
        text: url,
        link: html`<a href=${url} target="_blank" rel="noreferrer">${url}</a>`,
      })),
  ].sort((one, other) => other.text.length - one.text.length);
}

function linked(line, links) {
  const found = links.find(({ text }) => line.includes(text));
  if (!found) return line;
  const start = line.indexOf(found.text);
  return [linked(line.slice(0, start), links), found.link, linked(line.slice(start + found.text.length), links)];
}
