// The frame around the views: a sidebar on a desktop, and bars with a drawer on a phone.
import { state, update } from "./lib/state.js";
import { classes, html, Icon, IconButton, useEffect, useErrorBoundary } from "./lib/ui.js";
import { t } from "./lib/words.js";
import { Empty, useNarrow } from "./parts/common.js";
import { Conversations, NewConversation } from "./parts/conversations.js";
import { showDialog } from "./parts/dialog.js";
import { DropZone, Toasts } from "./parts/overlays.js";
import { Settings } from "./parts/settings.js";
import { CalendarView } from "./views/calendar.js";
import { ChatView } from "./views/chat.js";
import { NotesView } from "./views/notes.js";
import { PlansView } from "./views/plans.js";
import { StatsView } from "./views/stats.js";
import { TodayView } from "./views/today.js";

export const VIEWS = new Map([
  ["chat", { View: ChatView, icon: "message-circle", name: ["对话", "Chat"] }],
  ["today", { View: TodayView, icon: "sun", name: ["今天", "Today"] }],
  ["calendar", { View: CalendarView, icon: "calendar-days", name: ["日历", "Calendar"] }],
  ["plans", { View: PlansView, icon: "network", name: ["计划", "Plans"] }],
  ["stats", { View: StatsView, icon: "chart-pie", name: ["统计", "Charts"] }],
  ["notes", { View: NotesView, icon: "notebook-pen", name: ["笔记", "Notes"] }],
]);

const setMenu = (isMenuOpen) => update({ isMenuOpen });

export function Shell() {
  const isNarrow = useNarrow();
  const isCovered = isNarrow && state.isMenuOpen;
  useEffect(() => void (isCovered && document.querySelector(".sidebar button").focus()), [isCovered]);
  return html`
    <div class="shell" onKeyDown=${(event) => event.key === "Escape" && isCovered && setMenu(false)}>
      <button class="skip button" onClick=${() => document.querySelector("main").focus()}>
        ${t("跳到内容", "Skip to content")}
      </button>
      ${
        isNarrow &&
        html`
          <header class="top-bar" inert=${isCovered}>
            <${IconButton}
              icon="menu"
              label=${t("菜单", "Menu")}
              aria-expanded=${isCovered}
              onClick=${() => setMenu(true)}
            />
            <${Brand} />
            <${NewConversation} />
          </header>
        `
      }
      <aside class=${classes("sidebar", isCovered && "open")}>
        <${Brand} />
        ${!isNarrow && html`<${Navigation} />`}
        <${Conversations} />
        <button class="account" onClick=${() => showDialog(Settings)}>
          <${Icon} name="settings" />
          ${t("设置", "Settings")}
          <small>${state.me.user}</small>
        </button>
      </aside>
      ${isCovered && html`<div class="scrim" onClick=${() => setMenu(false)} />`}
      <main tabindex="-1" inert=${isCovered}><${CurrentView} key=${state.view + state.language} /></main>
      ${isNarrow && html`<${Navigation} />`}
      ${state.dialog && html`<${state.dialog} />`}
      <${DropZone} />
      <${Toasts} />
    </div>
  `;
}

const Brand = () => html`
  <p class="brand">
    <img src="/static/icon.svg" alt="" />
    ${t("管家", "guanjia")}
  </p>
`;

function Navigation() {
  const link = ([id, { icon, name }]) => html`
    <a href=${`#${id}`} aria-current=${id === state.view && "page"}>
      <${Icon} name=${icon} />
      ${t(...name)}
    </a>
  `;
  return html`<nav aria-label=${t("主导航", "Views")}>${[...VIEWS].map(link)}</nav>`;
}

function CurrentView() {
  const [error] = useErrorBoundary(reportError);
  if (error)
    return html`<${Empty} icon="info" text=${t("这一页出错了，请刷新。", "This view failed. Please reload the page.")} />`;
  return html`<${VIEWS.get(state.view).View} />`;
}
