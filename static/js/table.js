// The table: keys, refusals beside their fields, and the GM's windows.

const table = () => document.getElementById("table");
const aside = document.getElementById("aside");
let pickedIn = "";
let asideTimer;

// Keys

function press(control) {
  if (control.matches("select")) {
    const usable = [...control.options].filter((option) => !option.disabled);
    usable[(usable.indexOf(control.selectedOptions[0]) + 1) % usable.length].selected = true;
    control.closest("details.more")?.setAttribute("open", "");
    control.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (control.matches("input:not([type])")) {
    control.focus();
  } else {
    if (control.name === "targets" && pickedIn !== control.form.id) {
      pickedIn = control.form.id;
      for (const other of control.form.querySelectorAll("[name=targets]:checked")) other.click();
    }
    control.click();
    const opened = control.matches("summary") ? control.parentElement : control.closest("details.more");
    if (opened && !control.matches("summary")) opened.open = true;
    else if (opened?.open) opened.querySelector(":is(select, input, button):not([type=hidden], :disabled)")?.focus();
  }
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
  if (key === "Enter" && target.dataset.submits) {
    event.preventDefault();
    return target.form.querySelector(`[value=${target.dataset.submits}]`).click();
  }
  if (target.matches("input:not([type]), textarea, #talk *, #calls *")) return;
  if (key === "Enter" && (event.repeat || target.matches("button, a, summary"))) return;
  // On a French keyboard the digits need Shift, so take the key's place rather than its sign.
  const name = event.code.match(/^Digit([1-9])$/)?.[1] ?? (key.length === 1 ? key.toUpperCase() : key);
  if (name === "J" || name === "K") return stepThroughOrder(name === "J" ? 1 : -1);
  const selector = `[data-key~="${CSS.escape(name)}"]`;
  const control = target.closest("form")?.querySelector(selector) ?? table().querySelector(selector);
  // An open menu covers the table as a window does, so only its own keys work.
  if (!control || document.querySelector("#table .menu[open]")?.contains(control) === false) return;
  event.preventDefault();
  press(control);
});

// Moves

/** What goes with another weapon, target or move is neither shown nor sent, so the card shows all that it will do. */
function fitMoves(form) {
  const picked = (name) => form.elements[name]?.selectedOptions[0]?.dataset.of;
  const targets = [...form.querySelectorAll("[name^=target]:checked")].map((box) => box.value);
  const show = (part, applies) => {
    part.hidden = !applies;
    if (part.matches("option, fieldset")) part.disabled = !applies || "barred" in part.dataset;
    if (part.selected && part.disabled) part.parentElement.value = "";
  };
  for (const part of form.querySelectorAll("[data-weapons]")) {
    const { weapons, target } = part.dataset;
    show(part, weapons.split(" ").includes(picked("weapon")) && (!target || targets.includes(target)));
  }
  for (const part of form.querySelectorAll("[data-unless]")) show(part, part.dataset.unless !== picked("weapon"));
  for (const part of form.querySelectorAll("[data-move]")) show(part, part.dataset.move === picked("move"));
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("form.act :is(select, [name^=target])")) fitMoves(target.form);
});

// Requests

function showAside(text) {
  aside.textContent = text;
  aside.hidden = false;
  clearTimeout(asideTimer);
  asideTimer = setTimeout(() => (aside.hidden = true), 6000);
}

/** The cause stays through updates, until its form is sent again. */
function showInForm(form, cause) {
  const field = form.querySelector(`[name="${CSS.escape(cause.dataset.field)}"]:not([type=hidden], :disabled)`);
  cause.id = `${form.id}-cause-${form.querySelectorAll(".errorlist").length}`;
  cause.dataset.kept = "";
  (field?.closest(".row, .field") ?? form.lastElementChild).after(cause);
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

document.addEventListener("htmx:beforeRequest", ({ detail: { elt } }) => {
  aside.hidden = true;
  for (const cause of elt.querySelectorAll(".errorlist")) cause.remove();
  for (const field of elt.querySelectorAll("[aria-invalid]")) {
    for (const attribute of ["aria-invalid", "aria-describedby", "data-kept"]) field.removeAttribute(attribute);
  }
});

// A long card gives way to a short one, which would leave a phone looking at the log.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  if (!elt.matches(".question")) return;
  xhr.addEventListener("loadend", () => {
    if (xhr.status === 200 && document.getElementById("now").getBoundingClientRect().top < 0) scrollTo(0, 0);
  });
});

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

// A closed window hands the focus back to the button that opened it, where Enter would open it again.
document.addEventListener("close", () => document.activeElement.blur(), true);

// News

function takeIn() {
  const refusal = document.getElementById("refusal");
  document.querySelectorAll("form.act").forEach(fitMoves);
  if (refusal) showRefusal(refusal);
  const order = document.getElementById("order");
  const marker = order.querySelector("[aria-current]");
  if (marker && marker.id !== order.followed && order.scrollHeight > order.clientHeight) marker.scrollIntoView({ block: "nearest" });
  order.followed = marker?.id;
}

document.addEventListener("morphed", takeIn);
takeIn();
