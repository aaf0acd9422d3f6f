// Sorting and filtering for tables marked data-sortable or data-filterable.
"use strict";

(() => {
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

  function sortBy(table, heading) {
    const numeric = heading.classList.contains("number");
    const before = heading.getAttribute("aria-sort");
    const descending = before ? before === "ascending" : numeric;
    const keyed = [...table.tBodies[0].rows].map((row) => {
      const cell = row.cells[heading.cellIndex];
      const text = (cell?.dataset.sort ?? cell?.textContent ?? "").trim();
      const key = numeric ? parseFloat(text.replaceAll(",", "").replace("\u2212", "-")) : text;
      return { row, key, blank: numeric ? Number.isNaN(key) : !key };
    });
    const compare = numeric ? (a, b) => a - b : collator.compare;
    // Blanks go last whichever way the column runs.
    keyed.sort((a, b) => a.blank - b.blank || (descending ? -1 : 1) * compare(a.key, b.key));
    for (const { row } of keyed) table.tBodies[0].append(row);
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  }

  for (const table of document.querySelectorAll("table[data-sortable]")) {
    for (const heading of table.tHead.rows[0].cells) {
      const button = document.createElement("button");
      button.type = "button";
      button.append(...heading.childNodes);
      button.addEventListener("click", () => sortBy(table, heading));
      heading.append(button);
    }
  }

  for (const table of document.querySelectorAll("table[data-filterable]")) {
    const rows = [...table.tBodies[0].rows].map((row) => [row, fold(row.textContent)]);
    const [bar, label, input, count] = ["p", "label", "input", "output"].map((tag) =>
      document.createElement(tag),
    );
    input.type = "search";
    input.addEventListener("input", () => {
      const wanted = fold(input.value).split(/\s+/);
      for (const [row, text] of rows) row.hidden = !wanted.every((word) => text.includes(word));
      count.value = `${rows.filter(([row]) => !row.hidden).length} of ${rows.length} rows`;
    });
    label.append("Filter ", input);
    bar.className = "filter";
    bar.append(label, count);
    table.parentElement.before(bar);
  }
})();
