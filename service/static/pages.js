// Comforts on top of plain links and forms: stepping through periods in place, and the editor's keys.
"use strict";

(() => {
  let latest = null;

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a.step");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const url = (latest = link.getAttribute("href"));
    const response = await fetch(url).catch(() => null);
    const html = response?.ok ? await response.text() : "";
    if (url !== latest) return;
    const view = new DOMParser().parseFromString(html, "text/html").getElementById("view");
    if (!view) return location.assign(url);
    document.getElementById("view").replaceWith(view);
    history.replaceState(null, "", url);
    const heading = document.getElementById("period");
    document.getElementById("announcer").textContent = `Network of ${heading.textContent}`;
    (document.getElementById(link.id) ?? heading).focus({ preventScroll: true });
  });

  const editor = document.getElementById("query");
  if (!editor) return;
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) editor.form.requestSubmit();
  });
  // A query in the address can be shared, but proxies refuse long addresses.
  editor.form.addEventListener("submit", () => {
    editor.form.method = encodeURIComponent(editor.value).length > 6000 ? "post" : "get";
  });
  if (editor.dataset.line) {
    const above = editor.value.split("\n").slice(0, editor.dataset.line - 1);
    const offset = above.reduce((sum, line) => sum + line.length + 1, editor.dataset.column - 1);
    editor.setSelectionRange(offset, offset + 1);
    addEventListener("load", () => editor.focus({ preventScroll: true }));
  }
})();
