// Finding an id: the search box, the short link and the 404 page.
"use strict";
(() => {
  const { root, load, loadItems, loadWords, element, mark, onEachPage } = proofsite;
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

  function hitLink(hit, items) {
    const where = hit.href ? "Docs" : [hit.source, hit.group].filter(Boolean).join(" › ");
    const standing = hit.facets ? mark(hit.facets.verdict) : hit.fate;
    const detail = element("small", {}, [where, hit.title.slice(0, 160)].filter(Boolean).join(" · "));
    return element("a", { href: hit.href ?? items.url(hit), className: "ps-hit" }, element("b", {}, hit.id), " ", standing, detail);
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

  function distance(first, second) {
    let row = Array.from({ length: second.length + 1 }, (_, index) => index);
    for (let i = 0; i < first.length; i++) {
      const next = [i + 1];
      for (let j = 0; j < second.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (first[i] !== second[j])));
      row = next;
    }
    return row[second.length];
  }

  function nearMisses(query, candidates) {
    const limit = Math.max(2, Math.floor(query.length / 4));
    const score = ({ key }) => Math.min(Math.abs(key.length - query.length) > limit ? Infinity : distance(query, key), key.includes(query) ? limit : Infinity);
    const scored = candidates.map((item) => [score(item), item]).filter(([value]) => value <= limit);
    return scored.sort((first, second) => first[0] - second[0]).slice(0, 10).map(([, item]) => item);
  }

  function wantedId(area) {
    const isNotFound = "notFound" in area.dataset;
    const raw = isNotFound ? location.pathname.replace(/(\/index\.html|\.html|\/)$/, "").replace(/.*\//, "") : location.hash.slice(1);
    try {
      return decodeURIComponent(raw);
    } catch {
      return raw;
    }
  }

  async function go() {
    const area = document.getElementById("ps-go");
    const typed = area && wantedId(area);
    if (!typed) return;
    const items = await loadItems();
    const query = typed.toLowerCase();
    const tests = [(item) => item.id === typed, (item) => item.key === query || item.slug === query];
    const rounds = [items.current, items.former, items.groups].flatMap((list) => tests.map((test) => list.filter(test)));
    // In an address, ids are in lower case, so its case says nothing about which one is meant.
    const matches = rounds.find((found, index) => found.length && (index % 2 || !("notFound" in area.dataset))) ?? [];
    if (matches.length === 1 && items.url(matches[0]) !== location.href) return location.replace(items.url(matches[0]));
    const offers = matches.length ? matches : nearMisses(query.slice(0, 200), [...items.current, ...items.groups]);
    const lead = matches.length ? " stands in more than one place:" : offers.length ? " is not an id here. These are close:" : " is not an id here, and none is close.";
    area.replaceChildren(element("p", { role: "status" }, element("code", {}, typed), lead), ...offers.map((hit) => hitLink(hit, items)));
  }

  const input = document.getElementById("ps-search");
  if (input && !input.form.nextSibling) setUpSearch(input);
  addEventListener("hashchange", go);
  onEachPage(go);
})();
