// The trace page. The build writes every row's HTML, and this decides which of them are in the document.
"use strict";

proofsite.receive("trace", async (area) => {
  const { loadData, element, button, number, plural, fold, parseQuery, readView, changeView } = proofsite;
  const BATCH = 300;
  const rows = (await loadData("trace-rows")).map(([level, isGap, html]) => ({ level, isGap, html }));
  const body = area.querySelector("tbody");
  const ancestors = [];
  for (const row of rows) {
    ancestors.length = row.level;
    row.parent = ancestors.at(-1);
    ancestors.push(row);
  }
  let limit = BATCH;
  let shown = [];

  const hint = "Find a claim or a test";
  const gaps = element("input", { type: "checkbox", onchange: () => change() });
  const text = element("input", { type: "search", ariaLabel: hint, placeholder: hint, oninput: () => change({ byTyping: true }) });
  const count = element("b", { role: "status" });
  const more = button("Show more", showMore);
  const tools = [element("label", {}, gaps, " Only gaps"), text, button("Unfold all", () => foldAll(false)), button("Fold all", () => foldAll(true))];
  area.before(element("p", { className: "ps-tools ps-trace-tools" }, count, tools));
  area.after(element("p", { className: "ps-tools" }, more));
  document.getElementById("ps-trace-cut")?.remove();

  function change(options) {
    changeView({ gaps: gaps.checked ? "only" : "", q: text.value }, options);
  }

  // A row's text, folded. Its HTML has only numeric character references.
  function textOf(row) {
    if (row.text === undefined) {
      const plain = row.html.replace(/<(td|div|small|br)\b[^>]*>/g, " ").replace(/<[^>]*>/g, "");
      row.text = fold(plain.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code)));
    }
    return row.text;
  }

  // A row that matches keeps those above it, so that it is seen in its place.
  function narrow(onlyGaps, query) {
    const isNarrowed = onlyGaps || query.folded !== "";
    for (const row of rows) {
      row.isKept = (row.isGap || !onlyGaps) && (!query.folded || query.matches(textOf(row)));
      row.isFolded = !isNarrowed && rows.length > BATCH;
      row.hasKeptChild = false;
    }
    for (const row of [...rows].reverse()) {
      if (row.isKept && row.parent) Object.assign(row.parent, { isKept: true, hasKeptChild: true });
    }
  }

  function foldAll(isFolded) {
    for (const row of rows) row.isFolded = isFolded;
    show();
  }

  function showMore() {
    limit += BATCH;
    show();
  }

  function summary() {
    const total = plural(rows.length, "row");
    const parts = [shown.length < rows.length ? `${number(shown.length)} of ${total}` : total];
    if (gaps.checked) parts.push("only gaps");
    if (text.value.trim()) parts.push(`matching “${text.value.trim()}”`);
    return parts.join(", ");
  }

  function show(most = limit) {
    for (const row of rows) row.isOpen = row.isKept && (!row.parent || (row.parent.isOpen && !row.parent.isFolded));
    const open = rows.filter((row) => row.isOpen);
    shown = open.slice(0, most);
    body.innerHTML = shown.map((row) => row.html).join("");
    [...body.rows].forEach((line, index) => {
      if (shown[index].hasKeptChild) line.cells[0].prepend(toggle(shown[index], line));
    });
    count.textContent = summary();
    more.hidden = shown.length === open.length;
  }

  function toggle(row, line) {
    const onclick = () => {
      row.isFolded = !row.isFolded;
      show();
      body.rows[shown.indexOf(row)].querySelector("button").focus({ preventScroll: true });
    };
    const ariaLabel = `Children of ${line.querySelector("a").textContent}`;
    return element("button", { type: "button", className: "ps-fold", ariaExpanded: !row.isFolded, ariaLabel, onclick });
  }

  let shownView = null;
  function showView() {
    const view = readView();
    // A jump to a heading leaves the folds as they are.
    if (JSON.stringify(view) === shownView) return;
    shownView = JSON.stringify(view);
    gaps.checked = "gaps" in view;
    if (text.value !== (view.q ?? "")) text.value = view.q ?? "";
    narrow(gaps.checked, parseQuery(text.value));
    limit = BATCH;
    show();
  }

  // Paper gets every row that is unfolded, and not only the first batch.
  addEventListener("beforeprint", () => {
    if (area.isConnected) show(Infinity);
  });
  addEventListener("afterprint", () => {
    if (area.isConnected) show();
  });
  return showView;
});
