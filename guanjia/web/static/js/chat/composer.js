import { state, update } from "../lib/state.js";
import { html, IconButton, isComposing, useEffect, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { canListen, listen } from "../lib/voice.js";
import { t } from "../lib/words.js";
import { isBusy, say, upload } from "./talk.js";

export function Composer() {
  const box = useRef();
  const [, redraw] = useState();
  const [dictation, setDictation] = useState(null);
  useEffect(() => dictation?.stop, [dictation]);
  useEffect(() => void (matchMedia("(pointer: fine)").matches && box.current.focus()), [state.conversation]);
  useLayoutEffect(() => {
    box.current.style.height = "auto";
    if (state.draft) box.current.style.height = `${box.current.scrollHeight}px`;
  }, [state.draft]);

  /** A keystroke draws only this form again, since the rest may hold a map of hundreds of days. */
  function typed({ target }) {
    state.draft = target.value;
    redraw({});
  }

  function send(event) {
    event.preventDefault();
    const message = state.draft.trim();
    if (!message || isBusy()) return;
    setDictation(null);
    update({ draft: "" });
    say(message);
  }

  function dictate() {
    const before = state.draft;
    const start = () => ({
      stop: listen(
        (heard) => update({ draft: before + heard }),
        () => setDictation(null),
      ),
    });
    setDictation(dictation ? null : start());
  }

  const hint = state.proposal
    ? t("也可以直接说要怎么改…", "Or say what to change…")
    : t("记任务、记账、排计划…", "A task, a cost, a plan…");
  return html`
    <form class="composer" onSubmit=${send}>
      <${Attach} />
      <textarea
        id="message"
        ref=${box}
        rows="1"
        enterkeyhint="send"
        aria-label=${t("消息", "Message")}
        placeholder=${dictation ? t("正在听…", "Listening…") : hint}
        value=${state.draft}
        onInput=${typed}
        onKeyDown=${(event) => event.key === "Enter" && !event.shiftKey && !isComposing(event) && send(event)}
      />
      ${
        canListen &&
        html`
          <${IconButton}
            icon=${dictation ? "square" : "mic"}
            class=${dictation && "bad"}
            label=${t("语音输入", "Dictate")}
            aria-pressed=${Boolean(dictation)}
            onClick=${dictate}
          />
        `
      }
      <${IconButton}
        type="submit"
        icon="arrow-up"
        class="primary"
        label=${t("发送", "Send")}
        disabled=${isBusy() || !state.draft.trim()}
      />
    </form>
  `;
}

function Attach() {
  const picker = useRef();
  function picked({ target }) {
    if (target.files.length) upload(target.files[0]);
    target.value = "";
  }
  return html`
    <input ref=${picker} type="file" hidden onChange=${picked} />
    <${IconButton} icon="paperclip" label=${t("导入文件", "Import a file")} onClick=${() => picker.current.click()} />
  `;
}
