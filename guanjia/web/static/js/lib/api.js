// Requests to the server. A refusal and a lost connection both become an error whose message can be shown.
import { state } from "./state.js";
import { useEffect, useState } from "./ui.js";
import { t } from "./words.js";

const PAGE = 200; // the most rows that a tool gives at once

export class Unreachable extends Error {
  constructor() {
    super(t("连不上管家，请检查网络，或者它是否还在运行。", "guanjia can't be reached. Is it still running?"));
  }
}

const lost = () => Promise.reject(new Unreachable());

/** The body is an error, or a turn that was rejected or failed. */
function refusal(body) {
  const message = body.reply ?? t(body.error?.message, body.error?.message_en);
  return Object.assign(new Error(message ?? t("服务器出错了。", "The server failed.")), { code: body.error?.code });
}

async function respond(method, path, body, key) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const headers = { ...(isJson && { "Content-Type": "application/json" }), ...(key && { "Idempotency-Key": key }) };
  const response = await fetch(path, { method, headers, body: isJson ? JSON.stringify(body) : body }).catch(lost);
  if (response.status === 401) location.reload(); // which shows the sign-in form
  if (!response.ok) throw refusal(await response.json().catch(() => ({})));
  return response;
}

export async function request(method, path, body, key) {
  const response = await respond(method, path, body, key);
  return response.status === 204 ? null : response.json().catch(lost);
}

export const get = (path) => request("GET", path);
export const tool = (name, args = {}) => request("POST", `/tools/${name}`, args);

/** The rows of a tool that pages, up to `most`, and how many there are. */
export async function rowsOf(name, field, args, most) {
  const rows = [];
  for (;;) {
    const page = await tool(name, { ...args, limit: Math.min(PAGE, most - rows.length), offset: rows.length });
    rows.push(...page[field]);
    if (!page[field].length || rows.length >= Math.min(most, page.total)) return { rows, total: page.total };
  }
}

/** Hands each event of a streamed turn to `onEvent`, and returns the turn. */
export async function streamTurn(body, key, onEvent) {
  for await (const { name, data } of events(await respond("POST", "/chat/stream", body, key))) {
    if (name === "turn") return data;
    if (name === "error") throw refusal(data);
    onEvent(name, data);
  }
  throw new Unreachable();
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", part; !(part = await reader.read().catch(lost)).done;) {
    const blocks = (rest + part.value).split(/\r?\n\r?\n/);
    rest = blocks.pop();
    for (const block of blocks) {
      const found = block.match(/event: (\w+)\r?\ndata: ([^\r\n]*)/);
      if (found) yield { name: found[1], data: JSON.parse(found[2]) };
    }
  }
}

/** Loads again when `inputs` or the records change. The last result stays until the next one comes. */
export function useLoaded(load, inputs = []) {
  const [result, setResult] = useState({});
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (data) => isCurrent && setResult({ data }),
      (error) => isCurrent && setResult({ error: error instanceof Error ? error : new Unreachable() }),
    );
    return () => (isCurrent = false);
  }, [state.edition, state.language, ...inputs]);
  return result;
}
