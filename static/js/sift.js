// A search box with `data-sifts` hides the items of that list whose `data-name` lacks what is typed.
// If no name has it, their `data-about` is searched.

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

function sift(box) {
  const items = [...document.getElementById(box.dataset.sifts).querySelectorAll("[data-name]")];
  const having = (key) => items.filter((item) => folded(item.dataset[key]).includes(folded(box.value)));
  const found = having("name").length ? having("name") : having("about");
  for (const item of items) item.hidden = !found.includes(item);
  return found;
}

// In a list of choices, the first that is left is chosen.
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.sifts) return;
  const choices = sift(target).map((item) => item.querySelector("[type=radio]:enabled")).filter(Boolean);
  if (!choices.some((choice) => choice.checked)) choices[0]?.click();
});
document.addEventListener("morphed", () => document.querySelectorAll("[data-sifts]").forEach(sift));
