// A usual reason fills in the new award, and the preview follows.

const form = document.getElementById("new-award");

form?.addEventListener("click", ({ target }) => {
  const usual = target.closest("[data-reason]")?.dataset;
  if (!usual) return;
  form.elements.reason.value = usual.reason;
  form.elements.xp.value = usual.xp;
  form.dispatchEvent(new Event("input"));
});
