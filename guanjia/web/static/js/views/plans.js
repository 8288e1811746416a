import { ask } from "../chat/talk.js";
import { tool, useLoaded } from "../lib/api.js";
import { shortDay, today } from "../lib/dates.js";
import { state } from "../lib/state.js";
import { classes, html, Icon, useState } from "../lib/ui.js";
import { counted, dotted, duration, t } from "../lib/words.js";
import { download } from "../lib/writes.js";
import { Empty, Figures, Meter, Page, Panel, Pending, useNarrow } from "../parts/common.js";
import { MindMap } from "../parts/mindmap.js";
import { Tick } from "../parts/tasks.js";

const isFinished = (plan) => plan.done === plan.total;

export function PlansView() {
  const { data, error } = useLoaded(() => tool("list_plans"));
  const [pickedId, pick] = useState(null);
  const plans = [...(data?.plans ?? [])].reverse().sort((one, other) => isFinished(one) - isFinished(other));
  const picked = plans.find(({ id }) => id === pickedId) ?? plans[0];
  const actions =
    picked &&
    html`
      <button class="button" onClick=${() => ask(t("来得及吗", "will I make it?"))}>
        <${Icon} name="flag" />
        ${t("来得及吗", "Will I make it?")}
      </button>
    `;
  return html`
    <${Page} title=${t("计划", "Plans")} actions=${actions}>
      ${!data && html`<${Pending} error=${error} />`}
      ${
        data &&
        !picked &&
        html`
          <${Empty}
            icon="network"
            text=${t("还没有计划。说出要学什么、有多少时间，我来排到每一天：", "No plans yet. Say what to study and how long you have:")}
            examples=${t(
              ["排个四天的二叉树计划，每天两小时", "背1500个单词，每天50个", "论文要写10小时，下周五交"],
              ["make a plan to read 300 pages in 6 days", "my essay takes 10 hours and is due next Friday"],
            )}
          />
        `
      }
      ${
        picked &&
        html`
          <div class="tiles">
            ${plans.map(
              (plan) => html`
                <${Plan} key=${plan.id} plan=${plan} isPicked=${plan === picked} onPick=${() => pick(plan.id)} />
              `,
            )}
          </div>
          <${Tree} key=${picked.id} plan=${picked} onTouch=${() => pick(picked.id)} />
        `
      }
    <//>
  `;
}

function standing(plan) {
  if (isFinished(plan)) return ["good", t("已完成", "Finished")];
  if (plan.paused) return ["", t("已暂停", "Paused")];
  if (plan.behind) return ["warn", t(`落后 ${plan.behind} 项`, `${plan.behind} behind`)];
  if (plan.on_time === false) return ["bad", t("时间不够", "Short of time")];
  return ["good", plan.ahead ? t(`超前 ${plan.ahead} 项`, `${plan.ahead} ahead`) : t("按计划", "On track")];
}

function Plan({ plan, isPicked, onPick }) {
  const { title, done, total, behind, deadline, last_day, minutes_left, slack_minutes: slack } = plan;
  const [tone, told] = standing(plan);
  const margin =
    slack < 0 ? [t("还差", "Short by"), duration(-slack), "bad"] : [t("余量", "Slack"), duration(slack), "good"];
  return html`
    <article class=${classes("panel plan", isPicked && "picked")}>
      <header>
        <h2><button class="cover" aria-pressed=${isPicked} onClick=${onPick}>${title}</button></h2>
        <span class=${`badge ${tone}`}>${told}</span>
      </header>
      <p>
        <b class="large">${Math.floor((100 * done) / total)}%</b>
        <span class="muted">${`${done} / ${counted(total, "项", "task")}`}</span>
      </p>
      <${Meter} value=${done} of=${total} late=${behind} label=${`${done} / ${total}`} />
      <${Figures}
        items=${[
          deadline ? [t("截止", "Deadline"), shortDay(deadline)] : last_day && [t("学完", "Ends"), shortDay(last_day)],
          minutes_left && [t("还要", "Left"), duration(minutes_left)],
          slack !== null && !isFinished(plan) && margin,
        ]}
      />
    </article>
  `;
}

function Tree({ plan, onTouch }) {
  const args = { plan_id: plan.id, language: state.language };
  const { data: tree, error } = useLoaded(() => tool("get_plan", args));
  const isNarrow = useNarrow();
  const actions = html`
    <span class="row">
      ${
        plan.behind > 0 &&
        html`
          <button class="quiet" onClick=${() => ask(t("重新排一下", "I fell behind"))}>
            <${Icon} name="refresh-cw" />
            ${t("重新排一下", "Reschedule")}
          </button>
        `
      }
      <button class="quiet" onClick=${() => download("export_plan", { ...args, format: "markdown" })}>
        <${Icon} name="download" />
        ${t("导出", "Export")}
      </button>
    </span>
  `;
  return html`
    <div onChange=${onTouch}>
      <${Panel} title=${plan.title} aside=${actions}>
        ${
          tree
            ? html`
                <${MindMap}
                  label=${t("计划的思维导图", "The plan as a mind map")}
                  root=${nodeOf(withPastGathered(tree), "root", !isNarrow)}
                />
              `
            : html`<${Pending} error=${error} />`
        }
      <//>
    </div>
  `;
}

const isSpent = (node) => node.state === "done" && node.day < today();

/** Finished days become one branch, so that a long plan opens on what is left. */
function withPastGathered(tree) {
  const past = tree.children.filter((node) => node.kind === "day" && isSpent(node));
  if (past.length < 2) return tree;
  const total = past.reduce((sum, day) => sum + day.total, 0);
  const label = t(`学完的 ${past.length} 天`, `${counted(past.length, "天", "day")} done`);
  const children = past.map((day) => ({ ...day, kind: "chapter", children: day.children.flatMap(tasksOf) }));
  const gathered = { ...past[0], label, done: total, total, children };
  return { ...tree, children: [gathered, ...tree.children.filter((node) => !past.includes(node))] };
}

const tasksOf = (node) => (node.kind === "task" ? node : node.children.flatMap(tasksOf));

function nodeOf(node, id, showsChapters) {
  const { label, kind, state: progress, done, total, task_id, minutes, children } = node;
  if (kind === "task") {
    const task = { id: task_id, title: label, status: progress };
    const content = html`
      <${Tick} task=${task} />
      <span class="title">${label}</span>
      ${minutes > 0 && html`<small>${minutes}′</small>`}
    `;
    return { id: `task-${task_id}`, kind: `leaf ${progress}`, content };
  }
  const below = children.flatMap((child) => (child.kind === "chapter" && !showsChapters ? child.children : child));
  const nodes = below.map((child, index) => nodeOf(child, `${id}-${child.day ?? index}`, showsChapters));
  if (kind !== "day") return { id, kind: kind === "plan" ? "root" : kind, content: label, children: nodes };
  const isBehind = progress === "behind";
  const content = html`
    <div>
      <b>${label}</b>
      <small class=${isBehind && "warn"}>${dotted(`${done} / ${total}`, isBehind && t("落后", "behind"))}</small>
    </div>
  `;
  return { id, kind: `day ${progress}`, name: label, content, children: nodes, isSpent: isSpent(node) };
}
