// A search box with `data-sifts` hides the items of that list whose `data-name` lacks any word that is typed.
// One whose `data-about` begins with it stays too, and if that leaves none, one that has it anywhere.
// A menu's options go by their words and their group's.

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
const wordsOf = (item) => (item.matches("option") ? { name: item.text, about: item.parentElement.label ?? "" } : item.dataset);

/** Gives what is left, with the names first. */
function sift(box) {
  const [list, sought] = [document.getElementById(box.dataset.sifts), folded(box.value)];
  const items = [...list.querySelectorAll("[data-name], option")];
  const having = (key, how = "includes") => items.filter((item) => folded(wordsOf(item)[key] ?? "")[how](sought));
  const named = items.filter((item) => sought.split(/\s+/).every((word) => folded(wordsOf(item).name).includes(word)));
  const likely = [...new Set([...having("name"), ...named, ...having("about", "startsWith")])];
  const found = likely.length ? likely : having("about");
  for (const item of items) item.hidden = !found.includes(item);
  for (const group of list.querySelectorAll("optgroup")) group.hidden = !group.querySelector("option:not([hidden])");
  if (list.matches("select") && !found.length) Object.assign(list, { required: true, selectedIndex: -1 });
  return found;
}

// In a list of choices, the first that is left is chosen. A menu with none left cannot be sent.
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.sifts) return;
  const found = sift(target);
  // A box that stays in sight may be far below what is left of its list.
  if (getComputedStyle(target).position === "sticky") document.querySelector(`#${target.dataset.sifts} [data-name]:not([hidden])`)?.scrollIntoView({ block: "nearest" });
  const choices = found.map((item) => item.querySelector("[type=radio]:enabled")).filter(Boolean);
  if (!choices.some((choice) => choice.checked)) choices[0]?.click();
  if (found[0]?.matches("option") && !found.some((option) => option.selected)) found[0].selected = true;
});
// Searching changes nothing, and sends no form.
document.addEventListener("change", (event) => event.target.dataset.sifts && event.stopPropagation(), true);
document.addEventListener("morphed", () => document.querySelectorAll("[data-sifts]").forEach(sift));
