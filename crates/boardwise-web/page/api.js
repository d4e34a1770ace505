// Asking the server. A request that fails is tried again, and then worded in the reader's language.

import { secret } from "./kept.js";
import { language, say } from "./look.js";

/**
 * @typedef {{field: string, message: string, detail: string, mayPass?: boolean}} Fault
 * @typedef {Record<string, any>} Reply
 */

/** Milliseconds before each further try. */
const PAUSES = [200, 1000];
/** Longer than any request may take. */
const PATIENCE = 15_000;
const HUNG = -1;
const NO_ANSWER = 0;
const FORBIDDEN = 403;
const TAKEN = 409;
const TOO_LARGE = 413;
const BUG = 500;
const BUSY = 503;

/** @type {Record<number, [string, string]>} */
const CAUSES = {
  [NO_ANSWER]: ["The server does not answer. Is boardwise serve still running?", "서버가 응답하지 않습니다. boardwise serve가 실행 중인지 확인하세요."],
  [HUNG]: ["The server did not answer in time.", "서버가 제때 응답하지 않았습니다."],
  [FORBIDDEN]: ["To run code, open the address that boardwise serve printed. A copied link, or one from an earlier start, cannot.", "코드를 실행하려면 boardwise serve가 출력한 주소로 접속하세요. 복사한 링크나 예전에 실행했을 때의 주소로는 실행할 수 없습니다."],
  [TAKEN]: ["Another page is judging. Stop it, or wait for it.", "다른 페이지에서 채점하고 있습니다. 그쪽을 멈추거나 끝날 때까지 기다려 주세요."],
  [TOO_LARGE]: ["This is too large for the page. Use the command line.", "이 페이지에서 다루기에는 너무 큽니다. 명령줄을 이용해 주세요."],
  [BUG]: ["This met a bug in boardwise. The terminal has the details.", "boardwise의 버그로 실패했습니다. 자세한 내용은 터미널에 있습니다."],
  [BUSY]: ["Other searches are running. Try again in a few seconds.", "다른 탐색이 진행 중입니다. 잠시 뒤에 다시 시도해 주세요."],
};

/**
 * @param {number} status
 * @returns {Reply}
 */
function failure(status) {
  const message = say(...(CAUSES[status] ?? CAUSES[NO_ANSWER]));
  return { status, error: { field: "", message, detail: "", mayPass: status !== TOO_LARGE && status !== FORBIDDEN } };
}

/**
 * A request changes nothing on the server, so asking twice does no harm.
 * @param {string} view
 * @param {Record<string, string>} fields
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export async function ask(view, fields, signal) {
  const body = JSON.stringify({ ...fields, lang: language() });
  const attempt = () =>
    fetch(`/api/${view}`, { method: "POST", body, signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE)]) })
      .then((response) => (response.ok ? response.json() : failure(response.status)))
      .catch((error) => failure(error?.name === "TimeoutError" ? HUNG : NO_ANSWER));
  let reply = await attempt();
  for (const pause of PAUSES) {
    if (!reply.error || ![NO_ANSWER, BUSY].includes(reply.status) || signal.aborted) break;
    await new Promise((resolve) => setTimeout(resolve, pause));
    reply = await attempt();
  }
  return reply;
}

/**
 * Starts a job, which ends on the server when `signal` is aborted or the page leaves.
 * @param {string} job
 * @param {Record<string, string>} fields
 * @param {AbortSignal} signal
 * @param {(progress: {stage: string, done: number, total: number}) => void} tell
 * @returns {Promise<Reply>}
 */
export async function run(job, fields, signal, tell) {
  if (!secret) return failure(FORBIDDEN);
  try {
    const body = JSON.stringify({ ...fields, lang: language() });
    const response = await fetch(`/${secret}/run/${job}`, { method: "POST", body, signal });
    if (!response.ok || !response.body) return failure(response.status);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    /** @type {Reply} */
    let reply = failure(BUG);
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = chunk.value.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      for (const line of lines.map((own) => JSON.parse(own))) {
        if (line.progress) tell(line.progress);
        else reply = line;
      }
    }
    return reply;
  } catch {
    return failure(NO_ANSWER);
  }
}

/**
 * @param {File} file
 * @returns {Promise<Reply>} Its `text`, in whatever encoding it was saved, or an `error`.
 */
export async function decode(file) {
  const reply = await fetch("/decode", { method: "POST", body: file })
    .then((response) => (response.ok ? response.json() : failure(response.status)))
    .catch(() => failure(NO_ANSWER));
  return reply.en ? { error: { field: "", message: `${file.name}: ${reply[language()]}`, detail: "" } } : reply;
}
