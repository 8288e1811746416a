// Preact and htm. Whatever goes into an `html` template becomes a text node or an attribute, and never markup.
import htm from "../../vendor/htm/htm.js";
import icons from "../../vendor/lucide-static/icons.js";
import { h } from "../../vendor/preact/preact.js";

export { render } from "../../vendor/preact/preact.js";
export { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "../../vendor/preact/hooks.js";
export const html = htm.bind(h);

export const classes = (...names) => names.filter(Boolean).join(" ");

export function Icon({ name }) {
  const shapes = icons[name].map(([tag, attributes]) => h(tag, attributes));
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">${shapes}</svg>`;
}

export function IconButton({ icon, label, class: more, ...rest }) {
  return html`
    <button type="button" class=${classes("icon-button", more)} aria-label=${label} title=${label} ...${rest}>
      <${Icon} name=${icon} />
    </button>
  `;
}

/** Safari ends the composition before the Enter that confirms it, and marks that key only by its code. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

const loading = new Map();

/** Loads a vendored script or stylesheet once, when a view first needs it. */
export function vendored(path) {
  const url = `/static/vendor/${path}`;
  const [tag, fields] = path.endsWith(".css") ? ["link", { rel: "stylesheet", href: url }] : ["script", { src: url }];
  const load = (onload, onerror) =>
    document.head.prepend(Object.assign(document.createElement(tag), fields, { onload, onerror }));
  if (!loading.has(path)) {
    const forget = (error) => (loading.delete(path), Promise.reject(error));
    loading.set(path, new Promise(load).catch(forget));
  }
  return loading.get(path);
}
