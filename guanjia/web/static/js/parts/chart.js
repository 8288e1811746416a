import { useLoaded } from "../lib/api.js";
import { state } from "../lib/state.js";
import { html, useEffect, useRef, vendored } from "../lib/ui.js";
import { Pending, useMedia } from "./common.js";

const SERIES = 8;

export const seriesColour = (index) => `var(--series-${(index % SERIES) + 1})`;

/** A canvas knows nothing of CSS variables, so an element resolves them. */
function resolved(element, colour) {
  element.style.color = colour;
  return getComputedStyle(element).color;
}

/** `series` is a list of `{ name, values }`. A ring has one, and bars stack theirs. */
export function Chart({ type, labels, series, format, label }) {
  const canvas = useRef();
  const { data: isReady, error } = useLoaded(() => vendored("chart.js/chart.umd.min.js"));
  const isDark = useMedia("(prefers-color-scheme: dark)");
  useEffect(() => {
    if (!isReady) return;
    const colour = (name) => resolved(canvas.current, name);
    const chart = new window.Chart(canvas.current, (type === "ring" ? ring : bars)(labels, series, format, colour));
    return () => chart.destroy();
  }, [Boolean(isReady), isDark, state.theme, JSON.stringify([labels, series])]);
  if (error) return html`<${Pending} error=${error} />`;
  return html`<div class=${`chart ${type}-chart`}><canvas ref=${canvas} role="img" aria-label=${label} /></div>`;
}

function options(format, legend = { display: false }) {
  const callbacks = { label: ({ dataset, raw }) => ` ${dataset.label} ${format(raw)}` };
  return { animation: false, maintainAspectRatio: false, plugins: { legend, tooltip: { callbacks } } };
}

function ring(labels, [{ name, values }], format, colour) {
  const backgroundColor = values.map((_, index) => colour(seriesColour(index)));
  const dataset = {
    label: name,
    data: values,
    backgroundColor,
    borderColor: colour("var(--surface)"),
    borderRadius: 4,
  };
  return { type: "doughnut", data: { labels, datasets: [dataset] }, options: { ...options(format), cutout: "68%" } };
}

function bars(labels, series, format, colour) {
  const datasets = series.map(({ name, values }, index) => {
    const backgroundColor = colour(seriesColour(index));
    return { label: name, data: values, backgroundColor, borderRadius: 3, maxBarThickness: 36 };
  });
  const color = colour("var(--muted)");
  const axis = { stacked: true, border: { display: false } };
  const scales = {
    x: { ...axis, grid: { display: false }, ticks: { color, maxRotation: 0, autoSkipPadding: 12 } },
    y: { ...axis, grid: { color: colour("var(--line)") }, ticks: { color, maxTicksLimit: 5 } },
  };
  const legend = { display: series.length > 1, position: "bottom", labels: { color, boxWidth: 10, boxHeight: 10 } };
  return { type: "bar", data: { labels, datasets }, options: { ...options(format, legend), scales } };
}
