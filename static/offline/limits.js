// Holds typed numbers to the limits in a card's kit, which cards/offline_kit.py describes.

const isAmong = (value, spans) => spans.some(([least, most]) => least <= value && value <= most);

// Gives the words of the first limit that these fields break, if any.
export function brokenLimit(limits, fields) {
  const isTyped = (name) => Boolean(fields.get(name)?.trim());
  const holds = ([name, wanted]) =>
    Array.isArray(wanted)
      ? isTyped(name) && isAmong(Number(fields.get(name)), wanted)
      : (fields.get(name) ?? "") === wanted;
  const sum = (boxes) => boxes.reduce((total, name) => total + Number(fields.get(name)), 0);
  for (const { boxes, less, spans, words, when } of limits) {
    if (![...boxes, ...less].every(isTyped) || !Object.entries(when).every(holds)) continue;
    const total = sum(boxes) - sum(less);
    if (!isAmong(total, spans)) return words.replace("{}", total);
  }
  return null;
}
