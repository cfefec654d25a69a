// The explorer. Its whole state is in the address, and only one page of rows is ever in the document.
proofsite.receive("explorer", async (area, notice) => {
  const { element, button, number, plural, readView, changeView, parseQuery, loadItems, loadWords, matcher } = proofsite;
  const { Filters, makeControls, makeTable, downloadCsv } = proofsite.explorer;
  const PAGE_SIZE = 100;
  const items = await loadItems();
  const filters = new Filters(items);
  let found = [];
  let page = 1;
  let words = null;

  const controls = makeControls(filters, change);
  const table = makeTable(items, (sort) => change({ sort }));
  const count = element("b", { role: "status" });
  const download = button("Download CSV", () => downloadCsv(found, items));
  const clear = button("Clear filters", () => changeView({}));
  const [upper, lower] = [makePager(), makePager()];
  const tools = element("p", { className: "ps-tools" }, count, upper.buttons, download, clear);
  area.replaceChildren(...controls.nodes, tools, table.node, element("p", { className: "ps-tools ps-lower" }, lower.buttons));

  function change(changes, options) {
    const view = { ...readView(), page: "", ...changes };
    if ("source" in changes) view.group = "";
    changeView(view, options);
  }

  function lastPage() {
    return Math.ceil(found.length / PAGE_SIZE) || 1;
  }

  function turnTo(wanted) {
    if (wanted < 1 || wanted > lastPage()) return;
    change({ page: wanted > 1 ? wanted : "" });
    if (!lower.buttons.includes(document.activeElement)) return;
    table.node.querySelector("tbody a").focus({ preventScroll: true });
    tools.scrollIntoView();
  }

  function makePager() {
    const previous = button("Previous", () => turnTo(page - 1));
    const next = button("Next", () => turnTo(page + 1));

    function show() {
      previous.hidden = next.hidden = lastPage() === 1;
      previous.ariaDisabled = page === 1;
      next.ariaDisabled = page === lastPage();
    }

    return { buttons: [previous, next], show };
  }

  function showItems(selected, view, query) {
    found = selected;
    page = Math.min(Math.max(1, parseInt(view.page) || 1), lastPage());
    const first = (page - 1) * PAGE_SIZE;
    const rows = found.slice(first, first + PAGE_SIZE);
    table.show(rows, view, query, words);
    count.textContent = plural(found.length, "item");
    if (lastPage() > 1) count.append(`, showing ${number(first + 1)} to ${number(first + rows.length)}`);
    upper.show();
    lower.show();
    download.hidden = found.length === 0;
  }

  // No rows stand under a text that they were not filtered by.
  async function showOnceLoaded(view, query) {
    showItems([], view, query);
    count.textContent = "Searching…";
    try {
      words = await loadWords();
    } catch {
      if (!readView().q) return;
      count.textContent = "Not searched";
      return notice.fail("The index of texts did not load, so no item can be found by text.", show);
    }
    show();
  }

  function show() {
    if (!area.isConnected) return;
    const view = readView();
    const query = parseQuery(view.q ?? "");
    notice.clear();
    controls.show(view);
    if (query.folded && !words) showOnceLoaded(view, query);
    else showItems(filters.select(view, query.folded ? matcher(query, words).anywhere : () => true), view, query);
  }

  return show;
});
