// Beside a preview: a warning brings its line to the middle of the pasted text, and a click on a line edits it.

document.addEventListener("click", ({ target }) => {
  const link = target.closest('a[href^="#line-"]');
  // Lines out of sight have only a guessed height, so the first jump may fall short.
  if (link) setTimeout(() => centre(document.querySelector(link.hash)), 100);
  const line = target.closest("#read > [data-line]");
  if (line && getSelection().isCollapsed) edit(line.closest("form").querySelector("textarea[name=text]"), Number(line.dataset.line));
});

function centre(line) {
  const [text, own] = [line.parentElement.getBoundingClientRect(), line.getBoundingClientRect()];
  line.parentElement.scrollTop += own.top - text.top - (text.height - own.height) / 2;
}

function edit(box, number) {
  const [whole, upTo] = [box.value, box.value.split("\n", number).join("\n")];
  box.focus();
  // Lines wrap, so only the box itself can tell how far down this one ends.
  box.value = upTo;
  const [end, isBelow] = [box.scrollHeight, box.scrollHeight > box.clientHeight];
  box.value = whole;
  box.setSelectionRange(upTo.length, upTo.length);
  box.scrollTop = isBelow ? end - box.clientHeight / 2 : 0;
}
