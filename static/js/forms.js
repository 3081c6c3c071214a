// Adds and removes the rows of a schema form, and takes the reader to the first fault of one that was refused.

let added = Date.now();

function addRow(rows, values) {
  const list = rows.querySelector(":scope > ol");
  const pattern = rows.querySelector(":scope > template").innerHTML;
  list.insertAdjacentHTML("beforeend", pattern.replaceAll(rows.dataset.rows, `new${added++}`));
  if (values.name) list.lastElementChild.dataset.begun = "yes";
  fill(list.lastElementChild, values)[0].focus();
}

/** Gives the row's fields. */
function fill(row, values) {
  const fields = [...row.querySelectorAll("input:not([type=hidden]), select, textarea")];
  for (const [key, value] of Object.entries(values)) {
    for (const field of fields.filter(({ name }) => name === `${row.dataset.row}.${key}`)) {
      if (field.type === "checkbox") field.checked = Array.isArray(value) ? value.includes(field.value) : value;
      else field.value = value ?? "";
    }
  }
  return fields;
}

document.addEventListener("click", ({ target }) => {
  const rows = target.closest("[data-rows]");
  const adder = target.closest("[data-add]");
  if (adder) {
    adder.closest(".offers")?.removeAttribute("open");
    addRow(rows, JSON.parse(adder.dataset.add));
  } else if (target.closest("[data-remove]")) {
    target.closest("[data-row]").remove();
    rows.querySelector(":scope > .row > [data-add]").focus();
  }
});

// A new row that has only a name yet takes the library's entry of that name.
document.addEventListener("change", ({ target }) => {
  const row = target.closest("[data-row]");
  if (!row || row.dataset.begun) return;
  const offers = row.closest("[data-rows]").querySelectorAll(":scope > .row [data-name]");
  const offer = [...offers].find(({ dataset }) => dataset.name.toLowerCase() === target.value.trim().toLowerCase());
  if (offer && target.name === `${row.dataset.row}.name` && !target.defaultValue) fill(row, JSON.parse(offer.dataset.add));
  if (offer || target.name !== `${row.dataset.row}.name`) row.dataset.begun = "yes";
});

document.querySelector("[aria-invalid=true]")?.focus();
