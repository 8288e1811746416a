import { ProposalCard } from "../cards/proposal.js";
import { Composer } from "../chat/composer.js";
import { onItsWay, readEarlier, suggest } from "../chat/talk.js";
import { Sending, Turn } from "../chat/turn.js";
import { state } from "../lib/state.js";
import { complain } from "../lib/toasts.js";
import { html, Icon, useLayoutEffect, useRef } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { useMedia } from "../parts/common.js";
import { TodayRail } from "./today.js";

export function ChatView() {
  const { proposal, conversation } = state;
  const sending = onItsWay();
  const turns = (state.turns ?? []).filter(({ id }) => id !== sending?.id);
  const hasCard = ({ pending, reply }) => pending && pending.id === proposal?.id && reply.includes(pending.summary);
  const isEditing = sending?.said === "[edit]"; // the card stays where it is, under the user's hand
  const lastSaid = turns.findLast(({ said }) => said !== "[edit]");
  const scroller = useFollowing([conversation, lastSaid?.id, isEditing ? undefined : (sending ?? undefined)]);
  const hasRail = useMedia("(min-width: 1240px)");
  const turnOf = (turn) => html`
    <${Turn} key=${turn.id} turn=${turn} hasCard=${hasCard(turn)} isLatest=${turn === turns.at(-1)} />
  `;
  return html`
    <div class="chat">
      <section class="talk" aria-label=${t("对话", "Chat")}>
        <h1 class="unseen">${t("对话", "Chat")}</h1>
        <div class="scroller" ref=${scroller}>
          <div class="thread">
            ${state.turns?.length === 0 && !sending && html`<${Welcome} />`}
            ${
              state.hasEarlier &&
              html`
                <button class="link" onClick=${() => readEarlier().catch(complain)}>
                  ${t("更早的消息", "Earlier messages")}
                </button>
              `
            }
            ${state.turns && html`<div class="turns" role="log" key=${conversation}>${turns.map(turnOf)}</div>`}
            ${proposal && html`<${ProposalCard} proposal=${proposal} />`}
            ${sending && !isEditing && html`<${Sending} sending=${sending} />`}
          </div>
        </div>
        <${Composer} />
      </section>
      ${hasRail && html`<${TodayRail} />`}
    </div>
  `;
}

/** Scrolls to the end, but not past the top of the last exchange, and again while a card is still taking shape. */
function useFollowing(inputs) {
  const scroller = useRef();
  useLayoutEffect(() => {
    const box = scroller.current;
    const follow = () => (box.scrollTop = ([...box.querySelectorAll(".turn:has(.said)")].at(-1)?.offsetTop ?? 0) - 16);
    const growth = new ResizeObserver(follow);
    const leave = new AbortController();
    const stop = () => (growth.disconnect(), leave.abort());
    growth.observe(box.firstElementChild);
    for (const name of ["wheel", "pointerdown", "keydown"]) {
      box.addEventListener(name, stop, { signal: leave.signal, passive: true });
    }
    return stop;
  }, inputs);
  return scroller;
}

function Welcome() {
  const examples = [
    ["check", t("记任务", "Tasks"), t("明天晚上8点交高数作业", "hand in the essay tomorrow at 8pm")],
    ["network", t("排计划", "Plans"), t("排个四天的二叉树计划，每天两小时", "make a plan to read 300 pages in 6 days")],
    ["wallet", t("记账", "Money"), t("午饭18，奶茶12", "spent 18 on lunch")],
    ["clock", t("记时间", "Time"), t("今天学了两小时线代", "studied calculus for 2 hours")],
    ["calendar-days", t("课表", "Classes"), t("周二3-4节线代 在A101", "add class: Physics, Tuesdays 2-4pm, room 204")],
    ["notebook-pen", t("笔记", "Notes"), t("笔记：死锁有四个必要条件", "note: a deadlock needs four conditions")],
  ];
  return html`
    <div class="welcome">
      <img src="/static/icon.svg" alt="" width="52" height="52" />
      <h2>${t("有什么要我记着的？", "What shall I keep track of?")}</h2>
      <p>
        ${t("像平时说话一样告诉我。记错了，随时可以撤销。", "Say it as you would to a friend. Anything can be undone.")}
      </p>
      <div class="starters">
        ${examples.map(
          ([icon, name, text]) => html`
            <button onClick=${() => suggest(text)}>
              <b>
                <${Icon} name=${icon} />
                ${name}
              </b>
              ${text}
            </button>
          `,
        )}
      </div>
      <p>
        ${t("微信、支付宝账单，课表或书的目录，拖进来就能导入。", "Drop in a WeChat or Alipay bill, a timetable or an outline to import it.")}
      </p>
    </div>
  `;
}
