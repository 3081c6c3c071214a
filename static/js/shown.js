// Opens what the GM shows, once in each tab. The dialog is a copy, so that no later news disturbs its reader.

const markSeen = (dialog) => sessionStorage.setItem("shown", dialog.dataset.showing);

document.addEventListener("morphed", () => {
  const offered = document.querySelector("#shown dialog");
  const current = document.querySelector("body > .handout");
  if (!offered || [sessionStorage.getItem("shown"), current?.dataset.showing].includes(offered.dataset.showing)) return;
  current?.remove();
  const dialog = document.body.appendChild(offered.cloneNode(true));
  dialog.addEventListener("click", ({ target }) => target.closest("a") && markSeen(dialog));
  dialog.addEventListener("close", () => {
    markSeen(dialog);
    dialog.remove();
  });
  dialog.showModal();
});
