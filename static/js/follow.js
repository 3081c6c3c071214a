// A box with `data-follows` is ticked and unticked with the box that has that value. Of several, only the first is ticked.

document.addEventListener("change", ({ target }) => {
  const followers = document.querySelectorAll(`[data-follows="${CSS.escape(target.value)}"]`);
  for (const [place, box] of followers.entries()) box.checked = target.checked && !place;
});
