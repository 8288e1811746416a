// What can be done in a conversation. After each turn the page reads it back, so it shows only what is stored.
import { get, request, streamTurn, Unreachable } from "../lib/api.js";
import { go, newId, recordsChanged, state, update } from "../lib/state.js";
import { complain } from "../lib/toasts.js";
import { canSpeak, speak } from "../lib/voice.js";
import { t } from "../lib/words.js";

const TURNS_AT_ONCE = 30;
const RETRY_DELAYS_MS = [500, 2000];
const UPLOAD_BYTES = 50 * 2 ** 20;

let conversationsWanted = 30;
let readings = 0;
let unsentEdits = null;

const path = (conversation, rest = "") => `/conversations/${encodeURIComponent(conversation)}${rest}`;

export const onItsWay = () => state.sending[state.conversation];
export const isBusy = () => Boolean(onItsWay()) && !onItsWay().problem;

export async function listConversations(more = 0) {
  conversationsWanted = Math.min(conversationsWanted + more, 200);
  const { conversations, total } = await get(`/conversations?limit=${conversationsWanted}`);
  update({ conversations, conversationCount: Math.min(total, 200) });
}

export async function readBack(alongside = () => ({})) {
  const [conversation, reading] = [state.conversation, ++readings];
  const [{ turns }, { proposal }] = await Promise.all([
    get(path(conversation, `/turns?limit=${TURNS_AT_ONCE}`)),
    get(path(conversation, "/proposal")),
  ]);
  if (conversation !== state.conversation || reading !== readings) return;
  const earlier = (state.turns ?? []).filter((turn) => turn.position < turns[0]?.position);
  const hasEarlier = earlier.length ? state.hasEarlier : turns.length === TURNS_AT_ONCE;
  update({ turns: [...earlier, ...turns], hasEarlier, proposal, ...alongside() });
}

export async function readEarlier() {
  const { conversation, turns: later } = state;
  const { turns } = await get(path(conversation, `/turns?limit=${TURNS_AT_ONCE}&before=${later[0].position}`));
  if (state.turns === later) update({ turns: [...turns, ...later], hasEarlier: turns.length === TURNS_AT_ONCE });
}

export function open(conversation) {
  update({ conversation, turns: null, proposal: null, hasEarlier: false });
  return readBack().catch(complain);
}

export const startNew = () => update({ conversation: newId(), turns: [], proposal: null, hasEarlier: false });

export async function forget(conversation) {
  await request("DELETE", path(conversation));
  if (conversation === state.conversation) startNew();
  await listConversations();
}

/** What is typed in a card goes with the next answer, whether that is a click or a message such as 保存. */
export const holdEdits = (changes) => (unsentEdits = changes);

export async function say(message) {
  const [conversation_id, key, edits] = [state.conversation, newId(), unsentEdits];
  if (edits && !(await decide("edit"))) return update({ draft: state.draft || message });
  const attempt = (onEvent) => streamTurn({ conversation_id, message }, key, onEvent);
  return run(conversation_id, message, attempt, { staysIfLost: true });
}

export function upload(file) {
  if (isBusy()) return complain({ message: t("请等这条消息处理完。", "Wait for this message to be answered.") });
  if (file.size > UPLOAD_BYTES) return complain({ message: t("文件超过了 50 MB。", "The file is over 50 MB.") });
  const [form, key] = [new FormData(), newId()];
  form.set("file", file);
  form.set("conversation_id", state.conversation);
  go("chat");
  return run(state.conversation, `📎 ${file.name}`, () => request("POST", "/import", form, key), { staysIfLost: true });
}

export function decide(decision, changes = unsentEdits ?? {}) {
  if (isBusy()) return false;
  const { id, revision } = state.proposal;
  const body = { revision, changes: decision === "reject" ? {} : changes };
  return run(state.conversation, `[${decision}]`, () => request("POST", `/proposals/${id}/${decision}`, body));
}

export async function undo(turn) {
  const { conversation } = state;
  const attempt = () => request("POST", path(conversation, "/undo"), { turn_id: turn.id });
  if (await run(conversation, "[undo]", attempt)) {
    update({ turns: state.turns?.map((each) => (each.id === turn.id ? { ...each, can_undo: false } : each)) });
  }
}

/** From another view. A waiting proposal is left alone, since any message would answer it. */
export function ask(message) {
  if (state.proposal || onItsWay()) startNew();
  go("chat");
  say(message);
}

export function suggest(draft) {
  go("chat");
  update({ draft });
  requestAnimationFrame(() => document.getElementById("message")?.focus());
}

const withSending = (conversation, sending) => ({ sending: { ...state.sending, [conversation]: sending } });
export const giveUp = () => update(withSending(state.conversation, null));

/** Says whether it went through. A retry cannot write twice: it has the same idempotency key, revision or turn. */
async function run(conversation, said, attempt, { staysIfLost = false } = {}) {
  const show = (progress) => update(withSending(conversation, progress && { said, ...progress }));
  let left = null; // what stays on the page for a turn that is not stored
  let turn = null;
  try {
    turn = await persist(() => watch(attempt, show), RETRY_DELAYS_MS);
  } catch (error) {
    if (staysIfLost) left = { problem: error.message };
    else complain(error);
  }
  if (turn?.status === "failed") left = { problem: turn.reply };
  if (left) left.retry = () => run(conversation, said, attempt, { staysIfLost });
  const settled = () => withSending(conversation, left && { said, id: turn?.id, ...left });
  if (conversation === state.conversation) await readBack(settled).catch(() => {});
  const isMissing = turn && conversation === state.conversation && !state.turns?.some(({ id }) => id === turn.id);
  if (isMissing && !left) update({ turns: [...(state.turns ?? []), { ...turn, said }] });
  update(settled());
  recordsChanged();
  listConversations().catch(() => {});
  if (turn && state.speaks && canSpeak) speak(turn.reply);
  return Boolean(turn) && !left;
}

function watch(attempt, show) {
  const progress = { text: "", tools: [], step: null };
  show(progress);
  return attempt((name, data) => {
    if (name === "text") progress.text += data.text;
    if (name === "tool") progress.tools.push(data.name);
    if (name === "step") progress.step = data.node;
    show(progress);
  });
}

async function persist(attempt, [delay, ...later]) {
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof Unreachable) || delay === undefined) throw error;
    await new Promise((resume) => setTimeout(resume, delay));
    return persist(attempt, later);
  }
}
