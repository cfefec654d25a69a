// The search box.
(() => {
  const { element, button, number, plural, Build, onReturn, makeNotice, parseQuery, highlighted, snippet } = proofsite;
  const { loadItems, loadWords, loadDocs, rankedHits, hitLink, snippetsOf } = proofsite;
  const input = document.getElementById("ps-search");
  if (!input || input.form.nextSibling) return;

  const FIRST_HITS = 30;
  const MORE_HITS = 100;
  // So many docs are among the first hits, even when thousands of ids rank above them.
  const DOCS_IN_SIGHT = 3;
  const PROMPT = "Type an id, or any words";
  // Keys that mean something on a hit or a button. Any other is for the text.
  const KEYS_OF_CONTROLS = ["Enter", "Tab", "Shift", "Control", "Alt", "Meta", "PageUp", "PageDown", "ContextMenu"];

  const toggle = document.getElementById("__search");
  const box = input.closest(".md-search");
  const notice = makeNotice();
  const status = element("span", { role: "status" }, PROMPT);
  const explore = element("a", { hidden: true });
  const list = element("div", { id: "ps-hits" });
  const more = Object.assign(button("", showMore), { className: "ps-more-hits", hidden: true });
  const summary = element("div", { className: "md-search-result__meta ps-found" }, status, explore);
  const scroller = element("div", { className: "md-search__scrollwrap" }, element("div", { className: "md-search-result" }, notice.node, summary, list, more));
  input.form.after(element("div", { className: "md-search__output" }, scroller));

  // A build, and what is loaded of it so far: `items`, `words` and `docs`. It is null until the box is first used.
  let index = null;
  let query = parseQuery("");
  let hits = [];

  function withDocsInSight(ranked) {
    const docs = ranked.filter((hit) => hit.href).slice(0, DOCS_IN_SIGHT);
    const late = docs.filter((doc) => ranked.indexOf(doc) >= FIRST_HITS);
    if (!late.length) return ranked;
    const others = ranked.filter((hit) => !late.includes(hit));
    others.splice(FIRST_HITS - late.length, 0, ...late);
    return others;
  }

  function linkTo(hit) {
    if (hit.href) {
      const detail = element("small", {}, "Docs", hit.text && [" · ", ...snippet(hit.text, query)]);
      return element("a", { href: hit.href, className: "ps-hit" }, element("b", {}, highlighted(hit.title, query)), detail);
    }
    const link = hitLink(hit, index.items, query);
    link.append(...snippetsOf(hit, query, index.words));
    return link;
  }

  function statusText() {
    if (!query.folded) return PROMPT;
    const found = `${number(hits.length)} found`;
    if (index.words && index.docs) return hits.length ? found : "Nothing found";
    if (index.hasFailed) return index.items ? `${found} in what has loaded` : "Not searched";
    return hits.length ? `${found} so far…` : "Searching…";
  }

  function listUpTo(count) {
    list.append(...hits.slice(list.children.length, count).map(linkTo));
    const left = hits.length - list.children.length;
    more.hidden = !left;
    more.textContent = `Show more (${number(left)} left)`;
  }

  function showMore() {
    const listed = list.children.length;
    listUpTo(listed + MORE_HITS);
    list.children[listed].focus();
  }

  function show(count = FIRST_HITS) {
    const typed = input.value.trim();
    query = parseQuery(typed);
    hits = query.folded && index.items ? withDocsInSight(rankedHits(typed, query, index)) : [];
    const focused = list.contains(document.activeElement) && document.activeElement.href;
    list.replaceChildren();
    listUpTo(count);
    if (focused) ([...list.children].find((link) => link.href === focused) ?? input).focus();
    status.textContent = statusText();
    const itemCount = hits.filter((hit) => hit.facets).length;
    explore.hidden = itemCount < 2 || !index.words;
    if (explore.hidden) return;
    explore.textContent = `List ${plural(itemCount, "item")} in the explorer`;
    explore.href = `${index.items.explorer}#${new URLSearchParams({ q: typed })}`;
  }

  const showAgain = () => show(Math.max(FIRST_HITS, list.children.length));

  async function loadPart(target, name, loader) {
    target[name] = await loader(target.build);
    showAgain();
  }

  // Ids come first, so that the first hit does not wait for all the notes.
  async function loadIndex(target) {
    target.loadingItems = loadPart(target, "items", loadItems);
    try {
      await target.loadingItems;
      await Promise.all([loadPart(target, "words", loadWords), loadPart(target, "docs", loadDocs)]);
    } catch {
      const isOutdated = await target.build.isOutdated();
      if (target !== index) return;
      if (isOutdated) return startIndex();
      target.hasFailed = true;
      const failure = target.items ? "Part of the search index did not load, so hits may be missing." : "The search index did not load.";
      notice.say(failure, "Try again", retry);
      showAgain();
    }
  }

  // Drops what is loaded, for the newest build.
  function startIndex() {
    index = { build: new Build() };
    notice.clear();
    show();
    index.loading = loadIndex(index);
    return index.loading;
  }

  // The box may have been loaded days ago. Its hits are of the site as it is now.
  async function renewIndex() {
    const used = index;
    const isStale = used.hasFailed || (await used.build.isOutdated());
    if (isStale && used === index) startIndex();
  }

  function retry() {
    input.focus();
    startIndex();
  }

  function open() {
    toggle.checked = true;
    if (!index) startIndex();
  }

  function close() {
    toggle.checked = false;
    document.activeElement.blur();
  }

  async function openFirstHit(event) {
    event.preventDefault();
    open();
    await Promise.allSettled([index.loadingItems]);
    if (!hits.length) await index.loading;
    list.firstChild?.click();
  }

  function moveFocus(step) {
    const stops = [input, ...list.children];
    if (!more.hidden) stops.push(more);
    const position = Math.max(0, stops.indexOf(document.activeElement));
    stops.at((position + step) % stops.length).focus();
  }

  function onKeyInBox(event) {
    // An input method has its own use for the arrows and Escape.
    if (event.isComposing) return;
    const pressesButton = event.key === " " && event.target.matches("button");
    if (event.key === "Escape") {
      close();
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      moveFocus(event.key === "ArrowDown" ? 1 : -1);
    } else if (!KEYS_OF_CONTROLS.includes(event.key) && !pressesButton) {
      // The browser then hands the key to the text.
      input.focus();
    }
  }

  function onKeyInPage(event) {
    const isTyping = document.activeElement.matches("input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]");
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    toggle.checked = true;
    input.focus();
    input.select();
  }

  input.addEventListener("focus", (event) => {
    if (index && !box.contains(event.relatedTarget)) renewIndex();
    open();
  });
  input.addEventListener("input", () => {
    open();
    show();
    scroller.scrollTop = 0;
  });
  input.form.addEventListener("submit", openFirstHit);
  toggle.addEventListener("change", () => {
    if (toggle.checked) input.focus();
  });
  list.addEventListener("click", close);
  explore.addEventListener("click", close);
  box.addEventListener("focusout", (event) => {
    if (event.relatedTarget && !box.contains(event.relatedTarget)) toggle.checked = false;
  });
  box.addEventListener("keydown", onKeyInBox);
  addEventListener("keydown", onKeyInPage);
  onReturn(() => {
    if (index && toggle.checked) renewIndex();
  });
})();
