// Adds and removes the rows of a schema form, and takes the reader to the first fault of one that was refused.

let added = Date.now();

function addRow(rows, values) {
  const list = rows.querySelector(":scope > ol");
  const pattern = rows.querySelector(":scope > template").innerHTML;
  list.insertAdjacentHTML("beforeend", pattern.replaceAll(rows.dataset.rows, `new${added++}`));
  const row = list.lastElementChild;
  const fields = [...row.querySelectorAll("input:not([type=hidden]), select, textarea")];
  for (const [key, value] of Object.entries(values)) {
    for (const field of fields.filter(({ name }) => name === `${row.dataset.row}.${key}`)) {
      if (field.type === "checkbox") field.checked = Array.isArray(value) ? value.includes(field.value) : value;
      else field.value = value ?? "";
    }
  }
  fields[0].focus();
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

document.querySelector("[aria-invalid=true]")?.focus();
