// The trace page. The build writes every row's HTML, and this decides which of them are in the document.
"use strict";

proofsite.receive("trace", async (area) => {
  const { load, element } = proofsite;
  const BATCH = 300;
  const rows = (await load("trace-rows")).map(([level, isGap, html]) => ({ level, isGap, html }));
  const body = area.querySelector("tbody");
  const ancestors = [];
  for (const row of rows) {
    ancestors.length = row.level;
    row.parent = ancestors.at(-1);
    ancestors.push(row);
  }
  let limit = BATCH;
  let shown = [];

  const button = (label, onclick) => element("button", { type: "button", onclick }, label);
  const gaps = element("input", { type: "checkbox", onchange: () => narrow(true) });
  const text = element("input", { type: "search", ariaLabel: "Find a claim or a test", placeholder: "Find a claim or a test", oninput: () => narrow(true) });
  const count = element("b", { role: "status" });
  const more = button("Show more", () => ((limit += BATCH), show()));
  const tools = [element("label", {}, gaps, " Only gaps"), text, button("Unfold all", () => foldAll(false)), button("Fold all", () => foldAll(true))];
  area.before(element("p", { className: "ps-tools ps-trace-tools" }, count, tools));
  area.after(element("p", { className: "ps-tools" }, more));
  document.getElementById("ps-trace-cut")?.remove();

  // A row's text, from its HTML. That has only numeric character references.
  const textOf = (row) => (row.text ??= row.html.replace(/<[^>]*>/g, "").replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code)).toLowerCase());

  // A row that matches keeps those above it, so that it is seen in its place.
  function narrow(byHand) {
    const terms = text.value.toLowerCase().split(/\s+/).filter(Boolean);
    const isNarrowed = gaps.checked || terms.length > 0;
    for (const row of rows) {
      row.isKept = (row.isGap || !gaps.checked) && terms.every((term) => textOf(row).includes(term));
      row.isFolded = !isNarrowed && rows.length > BATCH;
      row.hasKeptChild = false;
    }
    for (const row of [...rows].reverse()) if (row.isKept && row.parent) row.parent.isKept = row.parent.hasKeptChild = true;
    const state = Object.entries({ gaps: gaps.checked ? "only" : "", q: text.value }).filter(([, value]) => value);
    if (byHand) history.replaceState(null, "", `#${new URLSearchParams(state)}`);
    limit = BATCH;
    show();
  }

  function foldAll(isFolded) {
    for (const row of rows) row.isFolded = isFolded;
    show();
  }

  function show(most = limit) {
    for (const row of rows) row.isOpen = row.isKept && (!row.parent || (row.parent.isOpen && !row.parent.isFolded));
    const open = rows.filter((row) => row.isOpen);
    shown = open.slice(0, most);
    body.innerHTML = shown.map((row) => row.html).join("");
    [...body.rows].forEach((line, index) => shown[index].hasKeptChild && line.cells[0].prepend(toggle(shown[index], line)));
    const number = (value) => value.toLocaleString("en");
    const filters = [gaps.checked && "only gaps", text.value.trim() && `matching “${text.value.trim()}”`].filter(Boolean);
    const total = `${number(rows.length)} ${rows.length === 1 ? "row" : "rows"}`;
    count.textContent = [shown.length < rows.length ? `${number(shown.length)} of ${total}` : total, ...filters].join(", ");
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

  function fromAddress() {
    const state = new URLSearchParams(location.hash.slice(1));
    // A link to a heading or to the content is no filter.
    if (!area.isConnected || (shown.length && location.hash && !location.hash.includes("="))) return;
    gaps.checked = state.has("gaps");
    text.value = state.get("q") ?? "";
    narrow(false);
  }

  // Paper gets every row that is unfolded, and not only the first batch.
  addEventListener("beforeprint", () => show(Infinity));
  addEventListener("afterprint", () => show());
  addEventListener("hashchange", fromAddress);
  fromAddress();
});
