// Suggestions under a word box. A <datalist> would not do: browsers hide options whose accents differ.
"use strict";

for (const input of document.querySelectorAll("input[data-suggest]")) {
  const list = document.createElement("ul");
  list.id = `${input.id}-suggestions`;
  list.className = "suggestions";
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Suggestions");
  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  let active = -1;
  let asked = 0;

  const highlight = (index) => {
    active = index;
    [...list.children].forEach((option, i) => option.setAttribute("aria-selected", i === index));
    if (index < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[index].id);
  };

  const show = (found) => {
    asked += 1; // Any answer still on its way is now out of date.
    list.replaceChildren(
      ...found.map(({ word, years }, index) => {
        const [option, span] = ["li", "small"].map((tag) => document.createElement(tag));
        option.id = `${list.id}-${index}`;
        option.dataset.word = word;
        option.setAttribute("role", "option");
        span.textContent = years.replace("-", "\u2013");
        option.append(word, " ", span);
        return option;
      }),
    );
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", found.length > 0);
    highlight(-1);
  };

  const take = (option) => {
    input.value = [...input.value.split(",").slice(0, -1), option.dataset.word]
      .map((word) => word.trim())
      .join(", ");
    show([]);
  };

  input.addEventListener("input", async () => {
    const turn = (asked += 1);
    const query = new URLSearchParams({
      q: input.value.split(",").pop(),
      series: input.form.elements.series?.value ?? input.form.dataset.series ?? "",
    });
    const response = await fetch(`${input.dataset.suggest}?${query}`).catch(() => null);
    const found = response?.ok ? await response.json() : [];
    if (turn === asked) show(found);
  });

  input.addEventListener("keydown", (event) => {
    const count = list.children.length;
    if (count && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
      event.preventDefault();
      highlight(event.key === "ArrowDown" ? (active + 1) % count : (Math.max(active, 0) + count - 1) % count);
    } else if (event.key === "Enter" && active >= 0) take(list.children[active]);
    else if (event.key === "Escape") show([]);
  });

  // Without this the box would lose the focus, and the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => {
    const option = event.target.closest("li");
    if (option) take(option);
  });
  input.addEventListener("blur", () => show([]));
  show([]);
}
