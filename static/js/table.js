// The table: keys, refusals beside their fields, and the GM's windows.

import { pickInstead, stepThrough, unfold } from "./card.js";

const TYPED_IN = "input:not([type]), [type=search]";
const table = () => document.getElementById("table");
const aside = document.getElementById("aside");
const inColumns = matchMedia("(min-width: 60rem)");
let asideTimer;
let answered;

// Keys

function press(control) {
  if (control.matches("select")) {
    const usable = [...control.options].filter((option) => !option.disabled);
    usable[(usable.indexOf(control.selectedOptions[0]) + 1) % usable.length].selected = true;
    control.closest("details.more")?.setAttribute("open", "");
    control.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (control.matches("fieldset")) {
    stepThrough(control);
  } else if (control.matches(TYPED_IN)) {
    control.focus();
  } else {
    if (control.name === "targets") pickInstead(control);
    control.click();
    const opened = control.matches("summary") ? control.parentElement : control.closest("details.more");
    if (opened && !control.matches("summary")) opened.open = true;
    else if (opened?.open) opened.querySelector(":is(select, input, button):not([type=hidden], :disabled)")?.focus();
  }
}

/** Of the tabs that are not shown, only the panels' own keys work. */
function controlFor(key, within) {
  const controls = [...(within?.querySelectorAll(`[data-key~="${CSS.escape(key)}"]`) ?? [])];
  return controls.find((control) => !control.parentElement.closest("[data-with][hidden]")) ?? null;
}

async function pressWithin(details, key) {
  details.open = true;
  await unfold(details);
  const control = controlFor(key, details);
  if (control) press(control);
}

function stepThroughOrder(by) {
  const rows = [...document.querySelectorAll("#units :is(button.name, summary)")].filter((row) => row.checkVisibility());
  const at = rows.indexOf(document.activeElement);
  rows.at(at < 0 ? Math.min(by, 0) : (at + by) % rows.length)?.focus();
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (key === "Escape") return target.blur();
  if (target.matches(`${TYPED_IN}, textarea, #talk *, #calls *`)) return;
  if (key === "Enter" && (event.repeat || target.matches("button, a, summary"))) return;
  // On a French keyboard the digits need Shift, so take the key's place rather than its sign.
  const name = event.code.match(/^Digit([1-9])$/)?.[1] ?? (key.length === 1 ? key.toUpperCase() : key);
  if (name === "J" || name === "K") return stepThroughOrder(name === "J" ? 1 : -1);
  const control = controlFor(name, target.closest("form")) ?? controlFor(name, table());
  const holder = !control && table().querySelector(`[data-holds~="${CSS.escape(name)}"]`);
  // An open menu covers the table as a window does, so only its own keys work.
  if (!(control || holder) || document.querySelector("#table .menu[open]")?.contains(control) === false) return;
  event.preventDefault();
  if (control) press(control);
  else pressWithin(holder.parentElement, name);
});

// Requests

function showAside(text) {
  aside.textContent = text;
  aside.hidden = false;
  clearTimeout(asideTimer);
  asideTimer = setTimeout(() => (aside.hidden = true), 6000);
}

/** The cause stays through updates, until its form is sent again, or a card's field is corrected. */
function showInForm(form, cause) {
  const field = form.querySelector(`[name="${CSS.escape(cause.dataset.field)}"]:not([type=hidden], :disabled)`);
  cause.id = `${form.id}-cause-${form.querySelectorAll(".errorlist").length}`;
  cause.dataset.kept = "";
  (field?.closest(".own-dice .row, .extras > *, .row, .field, .line") ?? form.lastElementChild).after(cause);
  cause.scrollIntoView({ block: "center" });
  if (!field) return;
  field.dataset.kept = "aria-invalid aria-describedby";
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", cause.id);
  field.closest("details")?.setAttribute("open", "");
  field.focus();
}

function showRefusal(refusal) {
  const form = document.getElementById(refusal.dataset.form);
  for (const cause of refusal.content.querySelectorAll("p")) {
    if (form?.closest(".now, dialog")) showInForm(form, cause);
    else showAside(cause.textContent);
  }
  refusal.remove();
}

function clearRefusal(form) {
  for (const cause of form.querySelectorAll(".errorlist")) cause.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    for (const attribute of ["aria-invalid", "aria-describedby", "data-kept"]) field.removeAttribute(attribute);
  }
}

document.addEventListener("htmx:beforeRequest", ({ detail: { elt } }) => {
  aside.hidden = true;
  clearRefusal(elt);
});
document.addEventListener("input", ({ target }) => target.matches(".question [aria-invalid]") && clearRefusal(target.form));

document.addEventListener("pointerdown", ({ target }) => target.closest("#map") && (aside.hidden = true));

// A long card gives way to a short one, which would leave a phone looking at the log.
document.addEventListener("htmx:beforeRequest", ({ detail: { elt } }) => {
  if (elt.matches(".question")) answered = elt;
});

function followTheCard() {
  if (!answered || answered.isConnected) return;
  answered = null;
  // To ask where anything is before the frame would lay the page out twice.
  requestAnimationFrame(() => {
    const [now, own] = ["now", "own"].map((id) => document.getElementById(id)?.getBoundingClientRect());
    if (scrollY && now.top < Math.max(0, own?.bottom ?? 0)) scrollTo(0, 0);
  });
}

document.addEventListener("htmx:afterRequest", ({ detail: { elt, target, xhr } }) => {
  if (![200, 204].includes(xhr.status)) return;
  if (target.id === "tools") return target.showModal();
  if (elt.matches("[data-stays]") || !elt.closest("dialog")) return;
  elt.closest("dialog").close();
  elt.reset();
});

// The menu closes once something is picked in it, and gives the keys back to the table.
document.addEventListener("click", ({ target }) => {
  if (target.closest("#table .menu :is(a, button)")) target.closest(".menu").open = false;
});

// A button that was clicked would keep the focus, and Enter would then undo or amend again instead of answering.
document.addEventListener("htmx:beforeSend", () => table().querySelector(":is(#bar, #log) form button:focus:not(:focus-visible)")?.blur());

document.addEventListener("toggle", ({ target }) => target.matches("#paste[open]") && target.querySelector("textarea").focus(), true);

// A closed window hands the focus back to the button that opened it, where Enter would open it again.
document.addEventListener("close", () => document.activeElement.blur(), true);

// News

function takeIn() {
  const refusal = document.getElementById("refusal");
  if (refusal) showRefusal(refusal);
  followTheCard();
  if (document.getElementById("map")) import("./map/map.js");
  const order = document.getElementById("order");
  const marker = order.querySelector("[aria-current]");
  if (marker && marker.id !== order.followed && inColumns.matches) requestAnimationFrame(() => marker.scrollIntoView({ block: "nearest" }));
  order.followed = marker?.id;
}

document.addEventListener("morphed", takeIn);
takeIn();
