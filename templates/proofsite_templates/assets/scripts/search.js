// The search box.
(() => {
  const { root, load, loadItems, loadWords, element, hitLink } = proofsite;
  const MOST_HITS = 30;
  const MOST_DOCS = 6;

  // Lower is better. An id typed as it is written always comes first.
  function rank(item, typed, query, terms, words) {
    if (item.key === query) return (item.id === typed ? 0 : 1) + (item.facets ? 0 : 2);
    if (item.fate) return -1;
    if (item.key.startsWith(query)) return 4;
    if (item.key.includes(query)) return 5;
    item.text ??= `${item.key} ${item.title} ${item.group ?? ""}`.toLowerCase();
    if (terms.every((term) => item.text.includes(term))) return 7;
    return words && terms.every((term) => item.text.includes(term) || words.includes(term)) ? 9 : -1;
  }

  function search(typed, items, words, docs) {
    const query = typed.toLowerCase();
    const terms = query.split(/\s+/);
    const ranks = Array.from({ length: 10 }, () => []);
    for (const list of [items.groups, items.current, items.former]) {
      list.forEach((item, index) => ranks[rank(item, typed, query, terms, list === items.current && words?.[index])]?.push(item));
    }
    for (const [url, title, text] of docs ?? []) {
      const has = (haystack) => terms.every((term) => haystack.toLowerCase().includes(term));
      const hits = ranks[has(title) ? 6 : has(`${title} ${text}`) ? 8 : -1];
      const at = Math.max(0, text.toLowerCase().indexOf(terms[0]) - 30);
      if (hits?.length < MOST_DOCS) hits.push({ id: title, title: (at ? "…" : "") + text.slice(at, at + 140), href: new URL(url, root).href });
    }
    // Docs stay in sight even when thousands of items match.
    const all = ranks.flat();
    return { total: all.length, hits: all.filter((hit, index) => index < MOST_HITS || hit.href) };
  }

  function setUpSearch(input) {
    const toggle = document.getElementById("__search");
    const status = element("div", { className: "md-search-result__meta", role: "status" }, "Type an id, or any words");
    const list = element("div", { id: "ps-hits" });
    const scroller = element("div", { className: "md-search__scrollwrap" }, element("div", { className: "md-search-result" }, status, list));
    input.form.after(element("div", { className: "md-search__output" }, scroller));
    let items, words, docs, loading;

    function show() {
      const typed = input.value.trim();
      if (!items) return;
      const { total, hits } = typed ? search(typed, items, words, docs) : { hits: [] };
      const focused = document.activeElement.href;
      list.replaceChildren(...hits.map((hit) => hitLink(hit, items)));
      [...list.children].find((link) => link.href === focused)?.focus();
      const count = `${total?.toLocaleString("en")} found${total > hits.length ? `, ${hits.length} shown` : ""}`;
      status.textContent = !typed ? "Type an id, or any words" : total ? count : words && docs ? "Nothing found" : "Searching…";
    }

    // Ids come first, so that the first hit does not wait for all the notes.
    function start() {
      toggle.checked = true;
      const failed = () => ((loading = null), (status.textContent = "The search index did not load"));
      loading ??= loadItems().then((loaded) => ((items = loaded), show()));
      return loading.then(() => Promise.all([loadWords(), load("docs")])).then((rest) => {
        if (!words) ([words, docs] = rest), show();
      }, failed);
    }

    function close() {
      toggle.checked = false;
      document.activeElement.blur();
    }

    input.addEventListener("focus", start);
    input.addEventListener("input", () => (start(), show()));
    toggle.addEventListener("change", () => toggle.checked && input.focus());
    list.addEventListener("click", close);
    input.form.addEventListener("submit", async (event) => {
      event.preventDefault();
      await loading;
      if (!list.firstChild) await start();
      list.firstChild?.click();
    });
    const box = input.closest(".md-search");
    box.addEventListener("focusout", (event) => event.relatedTarget && !box.contains(event.relatedTarget) && (toggle.checked = false));
    box.addEventListener("keydown", (event) => {
      const stops = [input, ...list.children];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Escape") close();
      if (!step) return;
      event.preventDefault();
      stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
    });
    addEventListener("keydown", (event) => {
      const typing = event.target.matches?.("input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]");
      if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      toggle.checked = true;
      input.focus();
      input.select();
    });
  }

  const input = document.getElementById("ps-search");
  if (input && !input.form.nextSibling) setUpSearch(input);
})();
