// What the phone keeps. Where its storage is off or full, things last only as long as the page.

const inMemory = new Map();

export const isForgetful = () => inMemory.size > 0;

function tryTo(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

export function read(key) {
  return JSON.parse(inMemory.get(key) ?? tryTo(() => localStorage.getItem(key), null));
}

export function write(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    inMemory.delete(key);
  } catch {
    inMemory.set(key, text);
  }
}

export function erase(key) {
  inMemory.delete(key);
  tryTo(() => localStorage.removeItem(key));
}

export function readAll(prefix) {
  const keys = new Set([...tryTo(() => Object.keys(localStorage), []), ...inMemory.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(prefix))
    .map(read)
    .filter(Boolean);
}
