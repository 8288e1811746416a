// One exchange: what was said, the receipt, and what can be done with it.
import { classes, html, Icon, IconButton, useState } from "../lib/ui.js";
import { canSpeak, speakOrStop } from "../lib/voice.js";
import { counted, t } from "../lib/words.js";
import { Reply } from "./reply.js";
import { giveUp, isBusy, undo } from "./talk.js";

const LONG_LINES = 18;
const CALLS_SHOWN = 50;
const JSON_CHARACTERS = 4000;

function Said({ said }) {
  const clicks = new Map([
    ["[approve]", ["check", t("已确认", "Approved")]],
    ["[edit]", ["pencil", t("在卡片上修改", "Edited on the card")]],
    ["[reject]", ["x", t("不要了", "Declined")]],
    ["[undo]", ["undo-2", t("撤销", "Undo")]],
  ]);
  const [icon, label] = clicks.get(said) ?? (said.startsWith("📎 ") ? ["file-text", said.slice(3)] : []);
  return icon
    ? html`
        <p class="said click">
          <${Icon} name=${icon} />
          ${label}
        </p>
      `
    : html`<p class="said">${said}</p>`;
}

/** A reply less the proposal and its closing question, which the card's buttons ask. */
function besides(summary, reply) {
  const start = reply.indexOf(summary);
  const after = reply
    .slice(start + summary.length)
    .split("\n\n")
    .slice(0, -1);
  return [reply.slice(0, start), ...after].join("\n\n").trim();
}

/** `hasCard` if this turn showed the proposal that waits, whose card then stands for that part of the reply. */
export function Turn({ turn, hasCard, isLatest }) {
  const isQuiet = turn.said === "[edit]" && turn.status === "needs_approval";
  if (isQuiet && !hasCard) return null; // a later turn shows the outcome
  const text = hasCard ? besides(turn.pending.summary, turn.reply) : turn.reply;
  const isPast = !isLatest && !hasCard && turn.status === "needs_approval";
  return html`
    <article class="turn">
      ${!isQuiet && html`<${Said} said=${turn.said} />`}
      ${
        text &&
        html`
          <div class=${classes("answer", turn.status, turn.can_undo && "receipt")}>
            <${Folded} text=${text} calls=${turn.calls} lines=${isPast ? 4 : isLatest ? Infinity : LONG_LINES} />
            <${Actions} turn=${turn} />
          </div>
        `
      }
    </article>
  `;
}

function Folded({ text, calls, lines }) {
  const [isOpen, setOpen] = useState(false);
  const all = text.split("\n");
  if (all.length <= lines + 2) return html`<${Reply} text=${text} calls=${calls} />`;
  return html`
    <${Reply} text=${isOpen ? text : all.slice(0, lines).join("\n")} calls=${calls} />
    <button class="link" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)}>
      ${isOpen ? t("收起", "Show less") : t("展开全部", "Show all")}
    </button>
  `;
}

function Actions({ turn }) {
  const [showsCalls, setShowsCalls] = useState(false);
  const { calls } = turn;
  return html`
    <div class="turn-actions">
      ${
        turn.can_undo &&
        html`
          <button class="quiet" disabled=${isBusy()} onClick=${() => undo(turn)}>
            <${Icon} name="undo-2" />
            ${t("撤销", "Undo")}
          </button>
        `
      }
      ${
        calls.length > 0 &&
        html`
          <button class="quiet" aria-expanded=${showsCalls} onClick=${() => setShowsCalls(!showsCalls)}>
            <${Icon} name="wrench" />
            ${counted(calls.length, "次工具调用", "tool call")}
          </button>
        `
      }
      ${
        canSpeak &&
        html`
          <${IconButton} icon="volume-2" label=${t("朗读", "Read aloud")} onClick=${() => speakOrStop(turn.reply)} />
        `
      }
    </div>
    ${
      showsCalls &&
      html`
        <div class="calls">
          ${calls.slice(0, CALLS_SHOWN).map((call) => html`<${Call} call=${call} />`)}
          <p>${calls.length > CALLS_SHOWN && "… "}${turn.route.join(" → ")}</p>
        </div>
      `
    }
  `;
}

function Call({ call }) {
  const json = (value) => {
    const text = JSON.stringify(value, null, 2);
    return text.length > JSON_CHARACTERS ? `${text.slice(0, JSON_CHARACTERS)}…` : text;
  };
  return html`
    <details>
      <summary>
        <b class=${call.error && "bad"}>${call.name}</b>
        ${call.ms !== null && ` ${Math.round(call.ms)} ms`}
      </summary>
      <pre tabindex="0">${json(call.args)}${"\n→ "}${json(call.error ?? call.result)}</pre>
    </details>
  `;
}

export function Sending({ sending: { said, text, tools, step, problem, retry } }) {
  const doing = step ? t("正在处理", "Working") : t("正在理解", "Reading");
  return html`
    <article class="turn">
      <${Said} said=${said} />
      ${
        problem
          ? html`
              <div class="answer failed" role="alert">
                <${Reply} text=${problem} />
                <div class="turn-actions">
                  <button class="quiet" onClick=${retry}>
                    <${Icon} name="refresh-cw" />
                    ${t("重试", "Try again")}
                  </button>
                  <button class="quiet" onClick=${giveUp}>${t("关闭", "Dismiss")}</button>
                </div>
              </div>
            `
          : html`
              <div class="answer" aria-hidden="true">
                ${text && html`<${Reply} text=${text} />`}
                <p class="working">
                  <span class="spinner" />
                  ${doing}
                  <code>${[...new Set(tools)].join(", ")}</code>
                </p>
              </div>
            `
      }
    </article>
  `;
}
