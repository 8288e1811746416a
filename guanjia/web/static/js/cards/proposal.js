// The waiting proposal. Its cards say what would be written, and only the buttons or a message write it.
import { Reply } from "../chat/reply.js";
import { decide, isBusy } from "../chat/talk.js";
import { html, Icon } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { ImportCard } from "./import.js";
import { NoteCard } from "./note.js";
import { PlanCard } from "./plan.js";
import { RepairCard } from "./repair.js";

function kindOf({ cards: [card, ...others], kind }) {
  const kinds = {
    plan: { Card: PlanCard, icon: "network", name: t("学习计划", "Study plan"), yes: t("加入待办", "Add to my tasks") },
    note: { Card: NoteCard, icon: "notebook-pen", name: t("笔记", "Note"), yes: t("保存", "Save") },
    repair: { Card: RepairCard, icon: "refresh-cw", name: t("调整计划", "Plan repair"), yes: t("就这样调整", "Apply") },
    import: { Card: ImportCard, icon: "file-up", name: t("导入", "Import"), yes: t("导入", "Import") },
  };
  if (kind === "delete") return { icon: "trash", name: t("删除", "Deletion"), yes: t("删除", "Delete"), isGrave: true };
  const plain = { icon: "sparkles", name: t("请确认", "Please confirm"), yes: t("确认", "Confirm") };
  return (!others.length && kinds[card?.type]) || plain;
}

/** The summary's paragraphs that are not lists, which tell what was assumed or won't fit. */
const proseOf = ({ summary }) => summary.split("\n\n").filter((paragraph) => !paragraph.includes("\n"));

export function ProposalCard({ proposal }) {
  const { Card, icon, name, yes, isGrave } = kindOf(proposal);
  const summary = html`<${Reply} text=${proposal.summary} />`;
  const answer = (decision) => async () => {
    await decide(decision);
    if (matchMedia("(pointer: fine)").matches) document.getElementById("message")?.focus();
  };
  return html`
    <section class="proposal" aria-label=${t("待确认的提案", "Waiting proposal")} aria-busy=${isBusy()}>
      <header>
        <${Icon} name=${icon} />
        <h2>${name}</h2>
        <span class="badge warn">${t("还没有写入", "Not written yet")}</span>
      </header>
      <div class="proposal-body">
        ${
          Card
            ? html`
                <${Card}
                  card=${proposal.cards[0]}
                  prose=${proseOf(proposal)}
                  version=${`${proposal.id}/${proposal.revision}`}
                />
              `
            : summary
        }
        ${
          Card &&
          html`
            <details class="wording">
              <summary>${t("文字版", "As text")}</summary>
              ${summary}
            </details>
          `
        }
      </div>
      <footer>
        <button class="button" disabled=${isBusy()} onClick=${answer("reject")}>${t("算了", "Never mind")}</button>
        <button class=${`button ${isGrave ? "danger" : "primary"}`} disabled=${isBusy()} onClick=${answer("approve")}>
          ${yes}
        </button>
      </footer>
    </section>
  `;
}
