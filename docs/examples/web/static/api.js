const PATIENCE_MS = 15_000;

export class NoAnswer extends Error {
  message = "The server does not answer.";
}

// A seat's key is the part of its link after the #, which browsers put in no log or referrer.
export async function api(path, body) {
  let response, answer;
  try {
    response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", "X-Key": location.hash.slice(1) },
      body: JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new NoAnswer();
  }
  if (!response.ok) throw Object.assign(new Error(answer.detail), answer);
  return answer;
}
