// A turn's card. It shows only what goes with the choices made, and writes on the big button what will happen.
//
// A choice names itself in `data-of`, and a part with `data-with` is shown and sent only with one of those named.
// The tab is such a name, and so is the chosen deed's `data-aims`: whom it takes.

import { refresh } from "./live.js";
import { choose } from "./morph.js";

const AIMS = {
  blow: { shows: "foe", begins: "likely", words: "at" },
  blast: { shows: "chip", begins: "likely", words: "at", isMany: true },
  bane: { shows: "foe", begins: "likely", words: "on", isMany: true, isPower: true },
  boon: { shows: "friend", begins: "self", words: "on", isMany: true, isPower: true },
  step: { shows: "foe", begins: "likely", words: "far" },
};
const BARS = ["out", "behind", "lost"];
const METRES_IN_A_FOOT = 0.3048;
const MOST_NAMED = 3;
const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
const fill = (pattern, values) => pattern.replace(/\{(\w+)\}/g, (_slot, name) => values[name]);
const all = (within, selector) => [...within.querySelectorAll(selector)];
const boxesOf = (form) => all(form, ".targets input[name]");
const ticked = (form) => boxesOf(form).filter((box) => box.checked);
const panelOf = (form) => form.querySelector(`.line[data-with="${form.elements.tab.value}"]`);
const deedOf = (form) => panelOf(form)?.querySelector(":checked");

function show(part, applies) {
  part.hidden = !applies;
  if (part.matches("option, fieldset")) part.disabled = !applies || "barred" in part.dataset;
  else for (const field of all(part, "input, select")) field.disabled = !applies;
  if (part.selected && part.disabled) part.parentElement.value = "";
}

/** A power for friends does not inherit the foe that an attack was aimed at, and each gets its own targets back. */
function fitTargets(form, aim, { most, area }) {
  const list = form.querySelector(".targets");
  if (!list) return;
  const aimed = (form.aimed ??= { with: aim?.begins ?? "likely" });
  show(list, Boolean(aim));
  if (!aim) return;
  const boxes = boxesOf(form);
  const isMany = most !== "1" && (aim.isMany || list.dataset.actors > 1);
  let wanted = ticked(form);
  if (aimed.with !== aim.begins) {
    aimed[aimed.with] = wanted;
    wanted = aimed[aim.begins] ?? boxes.filter((box) => box.closest(`.${aim.begins}`));
    Object.assign(aimed, { with: aim.begins, byHand: false });
  }
  const allowed = boxes.filter((box) => (box.closest(".spot") ? area && box.value : aim.isPower || !box.closest(".kin")));
  const likely = allowed.filter((box) => box.closest(".likely"));
  const kept = wanted.filter((box) => allowed.includes(box));
  wanted = (wanted.length && !kept.length ? likely : kept).slice(0, isMany ? most : 1);
  const everybody = list.querySelector(".everybody input");
  const isFull = isMany && wanted.length >= most;
  const [type, name] = isMany ? ["checkbox", "targets"] : ["radio", "target"];
  if (boxes.some((box) => box.type !== type || box.checked !== wanted.includes(box))) {
    for (const box of boxes) Object.assign(box, { type, name });
    for (const box of boxes) choose(box, wanted.includes(box));
  }
  for (const box of boxes) {
    box.disabled = !allowed.includes(box);
    box.parentElement.hidden = box.disabled || !(box.checked || everybody.checked || box.closest(`.${aim.shows}`));
    box.disabled ||= isFull && !box.checked;
  }
  everybody.parentElement.hidden = !allowed.some((box) => box.parentElement.hidden);
}

/** What stands between the chosen deed and a target, in the words of `rules.space.reach.Prospect`. */
function prospectOf(form, box) {
  const choice = form.querySelector("[name=move]:enabled [data-says]:checked") ? "fist" : deedOf(form)?.dataset.of;
  if (box?.closest(".spot")) {
    const [, near, far] = JSON.parse(deedOf(form)?.dataset.area ?? "[]");
    return box.distance > (far ?? Infinity) ? "out" : box.distance > (near ?? Infinity) ? "long" : "";
  }
  const known = JSON.parse(box?.dataset.prospects ?? "{}")[choice] ?? "";
  const field = form.querySelector("[data-ranges]:enabled");
  const typed = Number(field?.value.replace(",", ".")) * (form.elements.in_feet ? METRES_IN_A_FOOT : 1);
  const isLong = typed > (JSON.parse(field?.dataset.ranges ?? "{}")[choice] ?? Infinity);
  return isLong && !BARS.includes(known) ? `long ${known}`.trim() : known;
}

function oddsOf(form, chance, prospect, percent) {
  const typed = Number(form.elements.modifier.value.replace(/[−–]/, "-").replace(/\s/g, ""));
  if (!Number.isInteger(typed)) return [];
  const [faces, bonus] = chance.harder[prospect] ?? [chance.faces, chance.bonus];
  const odds = Math.round((100 * Math.min(chance.most, Math.max(chance.least, faces + typed))) / chance.sides);
  return [bonus !== null && signed(bonus + typed), percent.replace("0", odds)];
}

const nameOf = (box) => box.parentElement.querySelector("b").textContent;

/** Why the chosen targets will not do, if they will not. */
function barOf(form, words) {
  const barred = form.querySelector(".targets:enabled") && ticked(form).find((box) => BARS.includes(prospectOf(form, box)));
  return barred ? fill(words[prospectOf(form, barred)], { whom: nameOf(barred) }) : null;
}

/** What the big button will do, and its figures. Nothing, if it can do nothing. */
function wording(form, words) {
  const deed = deedOf(form)?.dataset;
  if (!deed) return null;
  const [aim, move] = [AIMS[deed.aims], form.querySelector("[name=move]:enabled :checked")?.dataset ?? {}];
  const note = form.querySelector("[name=note]:enabled")?.value.trim();
  const count = form.querySelector("[data-counts]:enabled")?.value.trim();
  let what = note || move.says || (move.way ? `${deed.says} (${move.way}${count ? ` ×${count}` : ""})` : deed.says);
  let prospect = "";
  if (aim) {
    const blows = aim.isMany ? undefined : form.querySelector(".targets").dataset.actors * (move.blows ?? 1);
    const aims = ticked(form).slice(0, blows);
    const names = [...new Set(aims.map((box) => (!aim.isPower && box.dataset.shelter) || nameOf(box)))];
    if (!names.length) return null;
    const whom = names.length > MOST_NAMED ? fill(words.crowd, { count: names.length }) : names.join(", ");
    const prospects = aims.map((box) => prospectOf(form, box));
    if (!aim.isPower && prospects.every((each) => each === "far")) return fill(words.far, { whom });
    prospect = prospects.find((each) => each !== "far") ?? "";
    what = fill(words[aim.words], { what, whom });
  }
  const chance = move.chances ? JSON.parse(move.chances)[deed.of] : JSON.parse(deed.chance ?? "null");
  const secret = form.querySelector("[name=secret]:enabled:checked")?.dataset.note;
  const hampers = prospect.split(" ").map((word) => words[word]);
  const figures = [...hampers, ...(chance ? oddsOf(form, chance, prospect, words.percent) : []), deed.note, move.note, secret].filter(Boolean);
  return [what, ...figures.map((figure) => `· ${figure}`.replaceAll(" ", "\u00a0"))].join(" ");
}

function fit(form) {
  for (const panel of all(form, ".line[data-with]")) show(panel, panel === panelOf(form));
  const deed = deedOf(form)?.dataset ?? {};
  fitTargets(form, AIMS[deed.aims], deed);
  const targets = ticked(form).map((box) => box.value);
  for (const part of all(form, "[data-with]:not(.line), [data-unless]")) {
    const move = form.querySelector("[name=move]:enabled :checked")?.dataset.of;
    const chosen = [deed.of, deed.aims, deed.mode, move].filter(Boolean);
    const { with: needs, unless, target } = part.dataset;
    const goesWith = needs === undefined || needs.split(" ").some((name) => chosen.includes(name));
    show(part, goesWith && !chosen.includes(unless) && (!target || targets.includes(target)));
  }
  const big = form.querySelector(".big");
  const phrases = { ...big.dataset, ...form.elements.or_advance?.dataset };
  const bar = barOf(form, phrases);
  const words = bar ? null : wording(form, phrases);
  big.firstElementChild.textContent = words ?? bar ?? (deed.says ? phrases.unaimed : phrases.impossible);
  big.disabled = form.querySelector(".first").disabled = !words;
  for (const box of boxesOf(form)) box.parentElement.classList.toggle("beyond", [...BARS, "far"].includes(prospectOf(form, box)));
  form.dispatchEvent(new CustomEvent("fitted", { bubbles: true }));
}

/** The first target that is picked by a digit takes the place of those that were proposed. */
export function pickInstead(box) {
  const aimed = box.form.aimed;
  if (!aimed || aimed.byHand) return;
  aimed.byHand = true;
  for (const other of ticked(box.form)) if (box.type === "checkbox") choose(other, false);
}

/** Goes to a tab's panel or, once there, to its next choice. */
export function stepThrough(panel) {
  const usable = all(panel, ".chip:not([hidden]) input:not([disabled])");
  const next = usable[(usable.findIndex((choice) => choice.checked) + 1) % usable.length];
  (panel.hidden ? panel.form.querySelector(`[name=tab][value="${panel.dataset.with}"]`) : next)?.click();
}

/** Fetches what a `data-lazy` part holds, the first time that it is wanted. */
export function unfold(details) {
  const part = details.querySelector("[data-lazy]");
  if (part && !details.unfolding) {
    part.dataset.live = part.dataset.lazy;
    details.unfolding = refresh(part.id).finally(() => (details.unfolding = null));
  }
  return details.unfolding;
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form.act");
  if (!form) return;
  if (target.name === "targets") form.aimed.byHand = true;
  // Once a target is picked for a weapon, a move on the map must not put another proposal in their place.
  if (target.closest(".targets") && form.elements.tab.value === "attack") {
    for (const box of all(form, "[name=tab], [name=weapon][type=radio]")) choose(box, box.checked);
  }
  // A move with no weapon gives way to a weapon that is picked.
  if (target.name === "weapon" && form.querySelector("[name=move] [data-says]:checked")) form.elements.move.value = "";
  fit(form);
});
document.addEventListener("toggle", ({ target }) => target.matches(".more[open]") && unfold(target), true);
// On a phone, what is unfolded would lie behind the big button.
document.addEventListener("click", async ({ target }) => {
  const details = target.closest(".extras summary")?.parentElement;
  if (!details || details.open) return;
  await unfold(details);
  requestAnimationFrame(() => details.scrollIntoView({ block: "nearest" }));
});

const fitAll = () => all(document, "form.act").forEach(fit);
document.addEventListener("morphed", fitAll);
fitAll();
