export const $ = (selector) => document.querySelector(selector);

// Names go in through textContent and never as HTML, so they stay text.
export const element = (tag, textContent, more) =>
  Object.assign(document.createElement(tag), { textContent }, more);

// A seat's key is the part of its link after the #, which browsers put in no log or referrer.
export async function api(path, body) {
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", "X-Key": location.hash.slice(1) },
    body: JSON.stringify(body),
    cache: "no-store",
  }).catch(() => null);
  if (!response || response.status >= 500) throw new Error("The server does not answer.");
  if (!response.ok) throw new Error((await response.json()).detail);
  return response.status === 204 ? null : response.json();
}
