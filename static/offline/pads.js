// Taps on the phone's own screens. Each becomes the entry that the server's form would have made.

import { readCard } from "./card.js";
import { kitOf } from "./card-cache.js";
import { brokenLimit } from "./limits.js";
import * as outbox from "./outbox.js";
import { payloadOf } from "./payloads.js";
import { blankLeg, previewGame, stillNeeds } from "./preview.js";
import { drawOwn } from "./renderer.js";
import { flushNow, tidy } from "./sync.js";
import { addressAfter, here, placeOf } from "./urls.js";

function faultIn(box) {
  if (box.type === "radio") {
    const question = box.closest("fieldset").querySelector("legend").textContent;
    return box.form.elements[box.name].value ? null : question;
  }
  const [text, label] = [box.value.trim(), box.labels[0].textContent.trim()];
  const pair = [...(box.closest(".pair")?.querySelectorAll("input") ?? [])];
  const isNeeded = box.required || pair.some(({ value }) => value);
  if (!text) return isNeeded ? `${label}: fill this in.` : null;
  const isWrong = box.hasAttribute("inputmode") && !/^-?\d+$/.test(text);
  return isWrong ? `${label}: type a whole number.` : null;
}

function whatIsMissing(form, key) {
  if (key?.name === "key") return null; // it has its own score
  const boxes = form.querySelectorAll("input:not([type=hidden], [type=checkbox])");
  return [...boxes].map(faultIn).find(Boolean);
}

// A kit that was stored by release 0.1.0 has no limits, so it leaves them to the server.
function whatIsImpossible(card, game, fields) {
  if (/\D/.test(fields.get("key") ?? "")) return null; // Bust, or a finish, is always possible
  const limits = (game?.kind ?? card.kit).limits?.[fields.get("pad")] ?? [];
  if (fields.get("pad") !== "visit") return brokenLimit(limits, fields);
  const side = fields.get("thrower")?.split(":")[0] ?? fields.get("side");
  const { options } = game.kind;
  const [start, played] = [blankLeg(options), game.score.legs[fields.get("leg")]];
  const leg = played?.scores ? played : start;
  const { score } = payloadOf(fields, card.kit, game.kind);
  if (score < 0) return `They needed only ${fields.get("needed")}, so cannot have more left.`;
  const known = new URLSearchParams(fields);
  known.set("score", score);
  known.set("scored", leg.scores[side] - start.scores[side]);
  known.set("left", stillNeeds(options, leg, side));
  return brokenLimit(limits, known);
}

function showProblem(words, form) {
  const notice = form?.querySelector("[data-problem]") ?? document.querySelector("[data-problem]");
  Object.assign(notice, { textContent: words, hidden: false }).scrollIntoView({ block: "nearest" });
}

function goOnTo(address) {
  history.replaceState(null, "", address);
  drawOwn();
  flushNow();
}

// The lightest tiles are asked for only when the pips are level.
function needsLightest(card, game, fields) {
  const event = payloadOf(fields, card.kit, game.kind);
  return (
    event.type === "hand" && previewGame(game.kind.options, [event]).legs[event.leg].needsLightest
  );
}

export function enter(form, key) {
  const place = placeOf(form.getAttribute("action"));
  const card = readCard(kitOf(place.card));
  const game = card.games.find(({ number }) => number === place.game);
  const mending = outbox.find(here().query.get("mend"));
  const fields = new URLSearchParams(new FormData(form));
  fields.set("pad", form.dataset.pad);
  if (key?.name) fields.set(key.name, key.value);

  const problem = whatIsMissing(form, key) ?? whatIsImpossible(card, game, fields);
  if (problem) return showProblem(problem, form);
  if (game && needsLightest(card, game, fields)) {
    goOnTo(`${place.url}?${fields}&lightest_0=${mending ? `&mend=${mending.id}` : ""}`);
    return showProblem("They are level on pips: give each side’s lightest tile.");
  }

  // Stored as a plain score, so that a refused one can be mended like any other.
  if (fields.get("needed")) fields.set("score", payloadOf(fields, card.kit, game.kind).score);
  fields.delete("needed");
  const log = game ?? (place.part === "score" ? card.typed : {});
  fields.set("id", outbox.newId());
  fields.set("follows", log.head ?? "");
  if (game) fields.set("fingerprint", game.fingerprint);
  if (game?.kind.handicapCode) fields.set("handicap", game.kind.handicapCode);
  if (!card.sent) fields.set("unsent", "True");
  if (mending) outbox.mend(mending, fields);
  else if (fields.get("pad") === "undo" && log.latest?.problem)
    outbox.discard(outbox.find(log.latest.id));
  else outbox.add(place.url, fields);

  goOnTo(addressAfter(fields, card.kit, here()));
  if (place.part === "score") document.getElementById("send").scrollIntoView();
}

export async function settleRefusal({ retry, discard }) {
  const entry = outbox.find(retry ?? discard);
  if (entry && retry) outbox.update(entry, { problem: null });
  if (entry && discard) outbox.discard(entry);
  if (discard === "all") outbox.entriesOf(here().card).forEach(outbox.remove);
  goOnTo(here().url);
  await tidy(here().card);
}
