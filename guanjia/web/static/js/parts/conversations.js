import { forget, listConversations, open, startNew } from "../chat/talk.js";
import { go, state } from "../lib/state.js";
import { complain } from "../lib/toasts.js";
import { html, Icon, IconButton } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Dialog, showDialog } from "./dialog.js";

export function NewConversation() {
  return html`
    <${IconButton} icon="plus" label=${t("新对话", "New conversation")} onClick=${() => (startNew(), go("chat"))} />
  `;
}

export function Conversations() {
  const { conversations, conversationCount } = state;
  return html`
    <section class="conversations" aria-label=${t("最近的对话", "Conversations")}>
      <header>
        <h2>${t("最近的对话", "Conversations")}</h2>
        <${NewConversation} />
      </header>
      <ul>
        ${conversations.map((each) => html`<${Conversation} key=${each.id} ...${each} />`)}
        ${
          conversationCount > conversations.length &&
          html`
            <li>
              <button class="muted" onClick=${() => listConversations(50).catch(complain)}>
                ${t("更多…", "More…")}
              </button>
            </li>
          `
        }
      </ul>
    </section>
  `;
}

function Conversation({ id, title: opening, waiting }) {
  const title = opening.replace(/^📎 /u, "");
  const isOpen = id === state.conversation && state.view === "chat";
  const waits = t("有提案等你确认", "A proposal is waiting");
  return html`
    <li>
      <button aria-current=${isOpen} title=${title} onClick=${() => (open(id), go("chat"))}>
        ${title !== opening && html`<${Icon} name="file-text" />`}
        <span>${title}</span>
        ${waiting && html`<i class="dot" role="img" aria-label=${waits} title=${waits} />`}
      </button>
      <${IconButton}
        icon="trash"
        label=${t(`删除对话：${title}`, `Delete conversation: ${title}`)}
        onClick=${() => confirmDeletion(id, title)}
      />
    </li>
  `;
}

function confirmDeletion(id, title) {
  showDialog(
    () => html`
      <${Dialog} title=${t("删除这段对话？", "Delete this conversation?")} onSubmit=${() => forget(id).catch(complain)}>
        <p>
          ${t(`「${title}」的消息会被删除，无法恢复。它记下的任务和账目会保留。`, `The messages of “${title}” will be gone for good. The records that it wrote stay.`)}
        </p>
        <footer><button class="button danger">${t("删除", "Delete")}</button></footer>
      <//>
    `,
  );
}
