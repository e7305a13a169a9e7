import { find } from "./dom.js";

/**
 * Resolves to nothing, and puts up the notice, if the server has stopped.
 * @param {"position" | "map" | "shares"} question
 * @param {URLSearchParams} [settings]
 * @returns {Promise<Answer | undefined>}
 */
export async function ask(question, settings) {
  // The server refuses far less than this, and can say so only if the request reaches it.
  const query = String(settings ?? "")
    .slice(0, 1000)
    .replace(/%.?$/, "");
  const answer = await fetch(`api/${question}?${query}`)
    .then((response) => response.json())
    .catch(() => undefined);
  find("#stopped").hidden = answer !== undefined;
  return answer;
}
