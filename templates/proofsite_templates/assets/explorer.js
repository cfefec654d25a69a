// The explorer. Its whole state is in the address, and only one page of rows is ever in the document.
"use strict";
proofsite.receive("explorer", async (area) => {
  const { loadItems, loadWords, element, mark } = proofsite;
  const PAGE_SIZE = 100;
  const WORST_FIRST = ["failed", "unverified", "unsupported", "partial", "verified", "excluded"];
  const FACETS = { verdict: "Verdict", basis: "Basis", status: "Status", state: "State", tier: "Tier", layer: "Layer", word: "Word", environment: "Environment", trace: "Trace", finding: "Finding", proof: "Proof", dark: "Dark" };
  const FILTERS = { source: "Source", group: "Group", ...FACETS };
  const COLUMNS = { id: "Id", verdict: "Verdict", status: "Status", group: "In", title: "Title" };
  const items = await loadItems();
  const natural = new Intl.Collator("en", { numeric: true }).compare;
  const sorted = new Map();
  let state, found, words;

  // A verdict filter may list several, as in `failed,partial` or `mockRuntimeStatus:failed,partial`. An environment alone is any verdict there.
  function accepted(name, value) {
    const isWithin = name === "layer" || name === "environment";
    if (name === "environment" && !WORST_FIRST.includes(value.split(/[:,]/).at(-1))) return accepted(name, `${value}:${WORST_FIRST}`);
    const at = isWithin ? value.lastIndexOf(":") + 1 : 0;
    const values = name === "verdict" || isWithin ? value.slice(at).split(",").map((each) => value.slice(0, at) + each) : [value];
    return values.map((each) => each.toLowerCase());
  }

  function inOrder(order) {
    const key = order.replace(/^-/, "");
    if (!Object.hasOwn(COLUMNS, key)) return items.current;
    if (!sorted.has(key)) {
      const valueOf = (item) => (key === "group" ? `${item.source} ${item.group}` : (item[key] ?? item.facets[key]));
      // Only distinct values go through the collator, which is slow.
      const values = key === "verdict" ? WORST_FIRST : [...new Set(items.current.map(valueOf))].sort(natural);
      const buckets = new Map(values.map((value) => [value, []]));
      for (const item of items.current) buckets.get(valueOf(item)).push(item);
      sorted.set(key, [...buckets.values()].flat());
    }
    return order.startsWith("-") ? [...sorted.get(key)].reverse() : sorted.get(key);
  }

  function select() {
    const wanted = Object.keys(FACETS).filter((name) => state[name]).map((name) => [name, accepted(name, state[name])]);
    const fits = ({ pairs }) => wanted.every(([name, values]) => pairs.some(([key, value]) => key === name && values.includes(value.toLowerCase())));
    const sets = new Set(items.sets.filter(fits));
    const terms = (state.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    const group = state.group?.toLowerCase();
    return inOrder(state.sort ?? "verdict").filter(
      (item) =>
        sets.has(item.facets) &&
        (!state.source || item.source === state.source) &&
        (!group || item.group.toLowerCase() === group) &&
        terms.every((term) => item.allText.includes(term)),
    );
  }

  function choices(name) {
    if (name === "source") return [...new Set(items.groups.map((group) => group.source))];
    const groups = items.groups.filter((group) => !state.source || group.source === state.source);
    if (name === "group") return [...new Set(groups.map((group) => group.id))];
    const sets = state.source ? new Set(items.current.filter((item) => item.source === state.source).map((item) => item.facets)) : items.sets;
    const values = new Set([...sets].flatMap(({ pairs }) => pairs.filter(([key, value]) => key === name && value).map(([, value]) => value)));
    if (name === "environment") for (const value of [...values]) values.add(value.slice(0, value.lastIndexOf(":")));
    return name === "verdict" ? WORST_FIRST.filter((verdict) => values.has(verdict)) : [...values].sort(natural);
  }

  const selects = Object.keys(FILTERS).map((name) => element("select", { name, id: `ps-${name}`, onchange: (event) => change({ [name]: event.target.value }) }));
  const text = element("input", { type: "search", name: "q", id: "ps-text", oninput: () => change({ q: text.value }, true) });
  const field = (label, control) => element("div", {}, element("label", { htmlFor: control.id }, label), control);
  const button = (label, onclick) => element("button", { type: "button", onclick }, label);
  const count = element("b", { role: "status" });
  const body = element("tbody");
  const headers = Object.entries(COLUMNS).map(([key, label]) => element("th", {}, button(label, () => change({ sort: (state.sort ?? "verdict") === key ? `-${key}` : key }))));
  const [back, forward] = [-1, 1].map((step) => button(step < 0 ? "Previous" : "Next", () => change({ page: page() + step })));
  const page = () => Math.min(Math.max(1, parseInt(state.page) || 1), Math.ceil(found.length / PAGE_SIZE) || 1);
  area.replaceChildren(
    element("div", { className: "ps-filters" }, field("Text", text), selects.map((control) => field(FILTERS[control.name], control))),
    element("p", { className: "ps-tools" }, count, back, forward, button("Download CSV", download), button("Clear filters", () => (location.hash = ""))),
    element("table", { className: "ps-rows" }, element("thead", {}, element("tr", {}, headers)), body),
  );

  function change(changes, replace) {
    const next = { ...state, page: "", ...("source" in changes && { group: "" }), ...changes };
    const hash = `#${new URLSearchParams(Object.entries(next).filter(([, value]) => value))}`;
    history[replace ? "replaceState" : "pushState"](null, "", hash);
    show();
  }

  let shownFor;
  function fillSelects() {
    for (const control of selects) {
      const value = state[control.name] ?? "";
      const option = (each) => element("option", { value: each }, each.replace(/verified,partial,unverified,unsupported,failed$/, "all but excluded") || "any");
      if (shownFor !== (state.source ?? "")) control.replaceChildren(...["", ...choices(control.name)].map(option));
      control.value = value;
      if (control.value !== value) control.append(option(value)), (control.value = value);
      control.parentNode.hidden = control.length < 2;
    }
    shownFor = state.source ?? "";
  }

  async function show() {
    if (!area.isConnected) return;
    state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    if (text.value !== (state.q ?? "")) text.value = state.q ?? "";
    if (state.q && !words) {
      words = await loadWords();
      items.current.forEach((item, index) => (item.allText = `${item.key} ${item.title.toLowerCase()} ${words[index]}`));
    }
    fillSelects();
    found = select();
    const first = (page() - 1) * PAGE_SIZE;
    const rows = found.slice(first, first + PAGE_SIZE);
    const number = (value) => value.toLocaleString("en");
    count.textContent = `${number(found.length)} ${found.length === 1 ? "item" : "items"}${found.length > PAGE_SIZE ? `, showing ${number(first + 1)} to ${number(first + rows.length)}` : ""}`;
    back.hidden = forward.hidden = found.length <= PAGE_SIZE;
    back.ariaDisabled = first === 0;
    forward.ariaDisabled = first + PAGE_SIZE >= found.length;
    const order = state.sort ?? "verdict";
    Object.keys(COLUMNS).forEach((key, index) => (headers[index].ariaSort = order === key ? "ascending" : order === `-${key}` ? "descending" : null));
    const verdict = ({ facets }) => [mark(facets.verdict), facets.basis ? element("small", { className: "ps-basis" }, `basis: ${facets.basis}`) : ""];
    const environments = ({ facets }) => {
      const standings = facets.pairs.filter(([key]) => key === "environment").map(([, value]) => value.split(/:(?=[a-z]+$)/));
      return standings.length ? element("small", { className: "ps-where" }, standings.map(([name, verdict]) => mark(verdict, name))) : "";
    };
    const cells = (item) => [element("a", { href: items.url(item) }, item.id), [...verdict(item), environments(item)], item.facets.status, `${item.source} › ${item.group}`, item.title];
    body.replaceChildren(...rows.map((item) => element("tr", {}, cells(item).map((cell) => element("td", {}, cell)))));
  }

  function download() {
    // The apostrophe keeps a spreadsheet from running a cell as a formula.
    const cell = (value) => `"${value.replace(/[\r\n\t]/g, " ").replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'").replaceAll('"', '""')}"`;
    const rows = found.map((item) => [item.source, item.group, item.id, item.title, item.facets.status, item.facets.verdict, items.url(item), item.facets.basis ?? ""]);
    const lines = [["source", "group", "id", "title", "status", "verdict", "url", "basis"], ...rows].map((row) => `${row.map(cell).join(",")}\r\n`);
    const href = URL.createObjectURL(new Blob(["\ufeff", lines.join("")], { type: "text/csv" }));
    element("a", { href, download: "report.csv" }).click();
  }

  addEventListener("hashchange", show);
  show();
});
