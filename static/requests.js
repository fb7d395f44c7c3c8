// Asking the site for something, over a signal that may never answer.

export const PATIENCE_MS = 30000;

// Read afresh each time: signing in again changes it, and a page's forms hold the old one.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

// A pub's wifi, or a proxy, can answer in the site's place with any status.
export const isOurPage = (html) => html.includes('id="announcer"');

// Gives the answer and its text, or null if they did not arrive in time.
export async function ask(address, { within = PATIENCE_MS, ...options } = {}) {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), within);
  try {
    const response = await fetch(address, { ...options, signal: control.signal });
    return { response, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
