// Asking the server. A request that fails is tried again, and then worded in the reader's language.

import { language, say } from "./look.js";

/**
 * @typedef {{field: string, message: string, detail: string, mayPass?: boolean}} Fault
 * @typedef {Record<string, any>} Reply
 */

/** Milliseconds before each further try. */
const PAUSES = [200, 1000];
const NO_ANSWER = 0;
const TOO_LARGE = 413;
const BUG = 500;
const BUSY = 503;

/** @type {Record<number, [string, string]>} */
const CAUSES = {
  [NO_ANSWER]: ["The server does not answer. Is boardwise serve still running?", "서버가 응답하지 않습니다. boardwise serve가 실행 중인지 확인하세요."],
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
  return { error: { field: "", message, detail: "", mayPass: status !== TOO_LARGE && status !== BUG } };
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
    fetch(`api/${view}`, { method: "POST", body, signal })
      .then((response) => (response.ok ? response.json() : failure(response.status)))
      .catch(() => failure(NO_ANSWER));
  let reply = await attempt();
  for (const pause of PAUSES) {
    if (!reply.error?.mayPass || signal.aborted) break;
    await new Promise((resolve) => setTimeout(resolve, pause));
    reply = await attempt();
  }
  return reply;
}
