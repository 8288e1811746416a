// Mind Elixir lays the tree out and draws its branches. Each node's content is ours, so it has real buttons.
import { Unreachable, useLoaded } from "../lib/api.js";
import { classes, html, Icon, render, useEffect, useLayoutEffect, useRef, useState, vendored } from "../lib/ui.js";
import { counted, dotted } from "../lib/words.js";
import { Pending, useNarrow } from "./common.js";

const LEAVES_OPEN = 40;
const ROWS_BESIDE_ROOT = 28; // in a taller map the root goes on top, where it can be seen
const PALETTE = [1, 2, 3, 4, 5, 6].map((number) => `var(--series-${number})`);

async function library() {
  const loading = [import("../../vendor/mind-elixir/MindElixirLite.js"), vendored("mind-elixir/MindElixirLite.css")];
  const [module] = await Promise.all(loading).catch(() => Promise.reject(new Unreachable()));
  return module;
}

const gapOf = (mind) => parseFloat(getComputedStyle(mind.container).getPropertyValue("--node-gap-x"));
const curve = (x, y, toX, toY) => `M ${x} ${y} C ${(x + toX) / 2} ${y} ${(x + toX) / 2} ${toY} ${toX} ${toY}`;

// `p` is the parent and `c` the child; then top, left, width and height.
const BRANCHES = {
  generateMainBranch({ pT, pL, pW, pH, cT, cL, cH }) {
    const [trunk, y] = [pL + 10, cT + cH / 2];
    if (cL >= pL + pW) return curve(pL + pW, pT + pH / 2, cL, y);
    return `M ${trunk} ${pT + pH} V ${y - 8} Q ${trunk} ${y} ${trunk + 8} ${y} H ${cL}`;
  },
  generateSubBranch({ pT, pL, pW, pH, cT, cL, cH, isFirst }) {
    const gap = gapOf(this);
    return curve(pL + pW - (isFirst ? 0 : gap - 4), pT + pH / 2, cL + gap - 5, cT + cH / 2);
  },
};

/** `root` is a tree of `{ id, kind, content, children }`. Days start folded if `isSpent`, or once enough are open. */
export function MindMap({ root, label }) {
  const { data: module, error } = useLoaded(library);
  return module
    ? html`<${Canvas} module=${module} root=${root} label=${label} />`
    : html`<${Pending} error=${error} />`;
}

function Canvas({ module, root, label }) {
  const host = useRef();
  const drawn = useRef({ shape: null, nodes: [] }).current;
  const [mind, setMind] = useState(null);
  const [toggled, setToggled] = useState({});
  useEffect(() => {
    const theme = { name: "guanjia", palette: PALETTE, ...BRANCHES };
    const plain = { editable: false, contextMenu: false, toolBar: false, keypress: false, overflowHidden: true };
    const made = new module.default({ el: host.current, direction: module.RIGHT, theme, ...plain });
    const resized = new ResizeObserver(() => host.current?.offsetWidth && made.nodeData && made.linkDiv());
    made.container.removeAttribute("tabindex");
    made.init({ nodeData: { id: "root", topic: "" } }).then(() => (setMind(made), resized.observe(made.nodes)));
    return () => (resized.disconnect(), clear(drawn));
  }, []);
  const tree = folded(root, toggled, (id, isOpen) => setToggled({ ...toggled, [id]: isOpen }));
  const isStacked = useNarrow() || leavesOf(root) > ROWS_BESIDE_ROOT;
  useLayoutEffect(() => void (mind && draw(mind, drawn, tree)));
  return html`
    <div class=${classes("mindmap", isStacked && "stacked")} role="group" aria-label=${label}><div ref=${host} /></div>
  `;
}

const leavesOf = (node) => (node.children ? node.children.reduce((sum, child) => sum + leavesOf(child), 0) : 1);

function folded(root, toggled, toggle) {
  let shown = 0;
  const children = root.children.map((day) => {
    const isOpen = toggled[day.id] ?? (!day.isSpent && shown < LEAVES_OPEN);
    if (!day.isSpent) shown += leavesOf(day);
    const fold = html`
      <button
        class="fold"
        aria-expanded=${isOpen}
        onClick=${() => toggle(day.id, !isOpen)}
        aria-label=${dotted(day.name, counted(leavesOf(day), "项", "task"))}
      >
        ${isOpen ? html`<${Icon} name="chevron-left" />` : leavesOf(day)}
      </button>
    `;
    return { ...day, content: [day.content, fold], children: isOpen ? day.children : [] };
  });
  return { ...root, children };
}

const skeleton = ({ id, children = [] }) => ({ id, topic: "", children: children.map(skeleton) });
const flattened = (node) => [node, ...(node.children ?? []).flatMap(flattened)];
const clear = (drawn) => drawn.nodes.forEach((element) => render(null, element));

/** On the node that is now in that place, which after a removal is the next one. */
function focusAt(nodes, place) {
  const controls = (nodes[place] ?? nodes.at(-1)).querySelectorAll("button, input");
  [...controls].at(-1)?.focus({ preventScroll: true });
}

/** The elements are kept while the tree keeps its shape. When it doesn't, focus and scrolling are put back. */
function draw(mind, drawn, root) {
  const nodeData = skeleton(root);
  const shape = JSON.stringify(nodeData);
  const focused = shape === drawn.shape ? -1 : drawn.nodes.indexOf(document.activeElement.closest(".me-tpc"));
  mind.el.style.minHeight = `${mind.el.offsetHeight}px`;
  if (shape !== drawn.shape) {
    clear(drawn);
    mind.refresh({ nodeData });
    Object.assign(drawn, { shape, nodes: [...mind.nodes.querySelectorAll(".me-tpc")] });
    drawn.nodes.forEach((element) => element.replaceChildren());
  }
  const byId = new Map(flattened(root).map((node) => [node.id, node]));
  for (const element of drawn.nodes) {
    const { kind, content } = byId.get(element.nodeObj.id);
    render(html`<div class=${`node ${kind}`}>${content}</div>`, element);
  }
  if (focused >= 0) focusAt(drawn.nodes, focused);
  mind.el.style.minHeight = "";
  mind.linkDiv();
}
