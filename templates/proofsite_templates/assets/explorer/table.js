// The explorer's items as a table, and as CSV.
(() => {
  const { element, button, mark, highlighted, verdictOf, snippetsOf, explorer } = proofsite;
  const { BASES, valuesOf, splitWithin } = explorer;
  const COLUMNS = { id: "Id", verdict: "Verdict", title: "Title", status: "Status", group: "In" };

  function verdictCell(item, items) {
    const { basis } = item.facets;
    const environments = valuesOf(item.facets, "environment").map(splitWithin);
    const marks = environments.map(([name, [verdict]]) => mark(verdict, name));
    return [
      ...verdictOf(item, items),
      basis && element("small", { className: "ps-basis" }, `by ${BASES.get(basis)}`),
      marks.length > 0 && element("small", { className: "ps-where" }, marks),
    ];
  }

  // `onSort` takes the order that the reader asks for.
  function makeTable(items, onSort) {
    let order;
    const headers = Object.entries(COLUMNS).map(([column, label]) => {
      const sort = () => onSort(order === column ? `-${column}` : column);
      return [column, element("th", { scope: "col", className: `ps-of-${column}` }, button(label, sort))];
    });
    const body = element("tbody");
    const head = element("thead", {}, element("tr", {}, headers.map(([, header]) => header)));
    const node = element("table", { className: "ps-rows" }, head, body);

    function rowOf(item, query, words) {
      const cells = {
        id: element("a", { href: items.url(item) }, highlighted(item.id, query)),
        verdict: verdictCell(item, items),
        title: [...highlighted(items.titleOf(item), query), ...snippetsOf(item, query, words)],
        status: item.facets.status === "(empty)" ? "" : item.facets.status,
        group: items.placeOf(item),
      };
      return element("tr", {}, Object.keys(COLUMNS).map((column) => element("td", { className: `ps-of-${column}` }, cells[column])));
    }

    function show(rows, view, query, words) {
      order = view.sort || "verdict";
      for (const [column, header] of headers) {
        header.ariaSort = null;
        if (order === column) header.ariaSort = "ascending";
        if (order === `-${column}`) header.ariaSort = "descending";
      }
      body.replaceChildren(...rows.map((item) => rowOf(item, query, words)));
      node.hidden = rows.length === 0;
      const hasTitles = order.endsWith("title") || body.querySelector(".ps-of-title:not(:empty)");
      node.classList.toggle("ps-untitled", !hasTitles);
    }

    return { node, show };
  }

  function csvCell(value) {
    // The apostrophe keeps a spreadsheet from running a cell as a formula.
    const harmless = value.replace(/[\r\n\t]/g, " ").replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
    return `"${harmless.replaceAll('"', '""')}"`;
  }

  function downloadCsv(found, items) {
    const header = ["source", "group", "id", "title", "status", "verdict", "url", "basis"];
    const rows = found.map((item) => {
      const { status, verdict, basis = "" } = item.facets;
      return [item.source, item.group, item.id, item.title, status, verdict, items.url(item), basis];
    });
    const lines = [header, ...rows].map((row) => `${row.map(csvCell).join(",")}\r\n`);
    const href = URL.createObjectURL(new Blob(["\ufeff", lines.join("")], { type: "text/csv" }));
    element("a", { href, download: "report.csv" }).click();
  }

  Object.assign(explorer, { makeTable, downloadCsv });
})();
