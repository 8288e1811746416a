import { get, request } from "../lib/api.js";
import { canNotify } from "../lib/reminders.js";
import { recordsChanged, state, update } from "../lib/state.js";
import { complain } from "../lib/toasts.js";
import { html, Icon } from "../lib/ui.js";
import { canSpeak } from "../lib/voice.js";
import { t } from "../lib/words.js";
import { download } from "../lib/writes.js";
import { Choice } from "./common.js";
import { Dialog } from "./dialog.js";

const browserZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
const adopt = (me) => update({ me: { ...me, skew: Date.parse(me.now) - Date.now() } });
const takeBrowserZone = () => request("PATCH", "/me", { timezone: browserZone() });

/** A user with no zone of their own takes the browser's, if the server knows it. */
export async function identify() {
  const me = await get("/me");
  adopt(me.timezone_is_own ? me : await takeBrowserZone().catch(() => me));
}

async function signOut() {
  await request("POST", "/signout");
  update({ conversation: null });
  location.replace("/");
}

const Setting = ({ name, children }) => html`
  <div class="setting">
    <span>${name}</span>
    <div class="row">${children}</div>
  </div>
`;

function Chosen({ name, field, options }) {
  return html`
    <${Setting} name=${name}>
      <${Choice}
        label=${name}
        options=${options}
        value=${state[field]}
        onChange=${(value) => update({ [field]: value })}
      />
    <//>
  `;
}

function Notifications() {
  const told = { granted: t("已开启", "On"), denied: t("被浏览器禁止了", "Blocked by the browser") }[
    Notification.permission
  ];
  const allow = () => Notification.requestPermission().then(() => update({}));
  return html`
    <${Setting} name=${t("桌面通知", "Notifications")}>
      ${told ?? html`<button type="button" class="button" onClick=${allow}>${t("开启", "Turn on")}</button>`}
    <//>
  `;
}

export function Settings() {
  const { user, timezone, has_model } = state.me;
  const moveZone = () => takeBrowserZone().then(adopt).then(recordsChanged, complain);
  const speaks = t("自动朗读回复", "Read replies aloud");
  return html`
    <${Dialog} title=${t("设置", "Settings")}>
      <${Chosen} name="语言 Language" field="language" options=${{ zh: "中文", en: "English" }} />
      <${Chosen}
        name=${t("外观", "Theme")}
        field="theme"
        options=${{ auto: t("自动", "Auto"), light: t("浅色", "Light"), dark: t("深色", "Dark") }}
      />
      ${
        canSpeak &&
        html`
          <${Setting} name=${speaks}>
            <input
              type="checkbox"
              aria-label=${speaks}
              checked=${state.speaks}
              onChange=${() => update({ speaks: !state.speaks })}
            />
          <//>
        `
      }
      ${canNotify && html`<${Notifications} />`}
      <${Setting} name=${t("时区", "Time zone")}>
        ${timezone}
        ${
          timezone !== browserZone() &&
          html`<button type="button" class="link" onClick=${moveZone}>${t("改为 ", "Use ") + browserZone()}</button>`
        }
      <//>
      <${Setting} name=${t("理解方式", "Understanding")}>
        ${has_model ? t("规则和模型", "Rules and a model") : t("规则，不用模型", "Rules, with no model")}
      <//>
      <${Setting} name=${t("导出任务", "Export tasks")}>
        ${["csv", "ics", "markdown", "json"].map(
          (format) => html`
            <button type="button" class="chip" onClick=${() => download("export_tasks", { format })}>${format}</button>
          `,
        )}
      <//>
      <footer>
        <a href="/docs" target="_blank">${t("API 文档", "API documentation")}</a>
        <button type="button" class="button" onClick=${() => signOut().catch(complain)}>
          <${Icon} name="log-out" />
          ${t(`退出 ${user}`, `Sign out ${user}`)}
        </button>
      </footer>
    <//>
  `;
}
