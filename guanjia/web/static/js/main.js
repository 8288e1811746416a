import { isBusy, listConversations, open, readBack, startNew } from "./chat/talk.js";
import { today } from "./lib/dates.js";
import { watchReminders } from "./lib/reminders.js";
import { onChange, recordsChanged, state, update } from "./lib/state.js";
import { html, render } from "./lib/ui.js";
import { locale, t } from "./lib/words.js";
import { identify } from "./parts/settings.js";
import { Shell, VIEWS } from "./shell.js";

const MINUTE = 60_000;
const app = document.getElementById("app");

function draw() {
  document.documentElement.lang = locale();
  document.documentElement.dataset.theme = state.theme;
  document.title = `${t(...VIEWS.get(state.view).name)} · ${t("管家", "guanjia")}`;
  render(html`<${Shell} />`, app);
}

/** Changes made together are drawn once. */
function drawOnChange() {
  let isDue = false;
  onChange(() => {
    if (!isDue) queueMicrotask(() => ((isDue = false), draw()));
    isDue = true;
  });
}

function route() {
  const view = location.hash.slice(1);
  update({ view: VIEWS.has(view) ? view : "chat", isMenuOpen: false });
}

/** The terminal, another device or midnight may have changed things meanwhile. */
function catchUp() {
  if (document.hidden) return;
  recordsChanged();
  Promise.all([listConversations(), isBusy() || readBack()]).catch(() => {});
}

function keepFresh() {
  let day = today();
  document.addEventListener("visibilitychange", catchUp);
  window.addEventListener("online", catchUp);
  setInterval(() => day !== today() && ((day = today()), catchUp()), MINUTE);
}

/** "/" goes to the message box from anywhere. */
function shortcut(event) {
  const isTyping = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping) return;
  event.preventDefault();
  location.hash = "chat";
  requestAnimationFrame(() => document.getElementById("message")?.focus());
}

async function start() {
  await Promise.all([identify(), listConversations()]);
  const { conversations, conversation } = state;
  const last = conversations.find(({ id }) => id === conversation) ?? conversations[0];
  drawOnChange();
  route();
  if (last) open(last.id);
  else startNew();
  window.addEventListener("hashchange", route);
  window.addEventListener("keydown", shortcut);
  keepFresh();
  watchReminders();
}

start().catch((error) =>
  render(
    html`
      <div class="empty" role="alert">
        <p>${error.message}</p>
        <a href="/">${t("重试", "Try again")}</a>
      </div>
    `,
    app,
  ),
);
