// Small pieces that several views share.
import { suggest } from "../chat/talk.js";
import { recordsChanged } from "../lib/state.js";
import { classes, html, Icon, IconButton, useEffect, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";

export function useMedia(query) {
  const [matches, setMatches] = useState(matchMedia(query).matches);
  useEffect(() => {
    const media = Object.assign(matchMedia(query), { onchange: () => setMatches(media.matches) });
    return () => (media.onchange = null);
  }, [query]);
  return matches;
}

export const useNarrow = () => useMedia("(max-width: 760px)");

export function Page({ title, subtitle, actions, class: more, children }) {
  return html`
    <div class=${classes("page", more)}>
      <header class="page-head">
        <div>
          <h1>${title}</h1>
          ${subtitle && html`<p>${subtitle}</p>`}
        </div>
        <div class="row">${actions}</div>
      </header>
      ${children}
    </div>
  `;
}

export function Panel({ title, aside, class: more, children }) {
  return html`
    <section class=${classes("panel", more)} aria-label=${title}>
      <header>
        <h2>${title}</h2>
        <span class="muted">${aside}</span>
      </header>
      ${children}
    </section>
  `;
}

/** Stands in for what `useLoaded` has not brought. */
export function Pending({ error }) {
  if (!error)
    return html`
      <div class="empty late" role="status" aria-label=${t("加载中", "Loading")}><span class="spinner" /></div>
    `;
  return html`
    <div class="empty" role="alert">
      <p>${error.message}</p>
      <button class="button" onClick=${recordsChanged}>${t("重试", "Try again")}</button>
    </div>
  `;
}

export function Empty({ icon, text, examples = [] }) {
  return html`
    <div class="empty">
      ${icon && html`<span class="empty-icon"><${Icon} name=${icon} /></span>`}
      <p>${text}</p>
      <div class="row">
        ${examples.map((each) => html`<button class="example" onClick=${() => suggest(each)}>${each}</button>`)}
      </div>
    </div>
  `;
}

/** `late` is a second share, drawn after the first. */
export function Meter({ value, of, late = 0, label }) {
  const width = (part) => ({ width: `${Math.max(0, Math.min(100, (100 * part) / (of || part || 1)))}%` });
  return html`
    <div class=${classes("meter", value > of && "over")} role="img" aria-label=${label}>
      <span style=${width(value)} />
      <span class="behind" style=${width(late)} />
    </div>
  `;
}

export function Choice({ label, options, value, onChange }) {
  return html`
    <div class="choice" role="group" aria-label=${label}>
      ${Object.entries(options).map(
        ([name, text]) => html`
          <button type="button" aria-pressed=${name === value} onClick=${() => onChange(name)}>${text}</button>
        `,
      )}
    </div>
  `;
}

export function Stepper({ onStep, children }) {
  return html`
    <div class="stepper">
      <${IconButton} icon="chevron-left" label=${t("往前", "Previous")} onClick=${() => onStep(-1)} />
      ${children}
      <${IconButton} icon="chevron-right" label=${t("往后", "Next")} onClick=${() => onStep(1)} />
    </div>
  `;
}

export function Figures({ items }) {
  return html`
    <dl class="figures">
      ${items.filter(Boolean).map(
        ([name, value, tone]) => html`
          <div>
            <dt>${name}</dt>
            <dd class=${tone}>${value}</dd>
          </div>
        `,
      )}
    </dl>
  `;
}

export const Remarks = ({ remarks }) => html`
  <ul class="remarks">
    ${remarks.map((each) => html`<li>${each}</li>`)}
  </ul>
`;

export const Field = ({ label, children }) => html`
  <label class="field">
    <span>${label}</span>
    ${children}
  </label>
`;
