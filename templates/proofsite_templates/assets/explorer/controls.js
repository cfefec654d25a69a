// The explorer's controls: a text, and a list for each filter. On a phone the lists fold away behind a button.
(() => {
  const { element, button, explorer } = proofsite;
  const { FILTERS } = explorer;

  const field = (label, control) => element("div", {}, element("label", { htmlFor: control.id }, label), control);

  // `change` takes the filters that changed, and options for `changeView`.
  function makeControls(filters, change) {
    const text = element("input", { type: "search", name: "q", id: "ps-text", autocapitalize: "off", spellcheck: false });
    text.addEventListener("input", () => change({ q: text.value }, { byTyping: true }));
    const selects = Object.keys(FILTERS).map((name) => {
      return element("select", { name, id: `ps-${name}`, onchange: (event) => change({ [name]: event.target.value }) });
    });
    const opener = button("Filters", () => (opener.ariaExpanded = opener.ariaExpanded !== "true"));
    Object.assign(opener, { className: "ps-open-filters", ariaExpanded: false });
    const lists = selects.map((select) => field(FILTERS[select.name], select));
    // With the lists folded away, or on paper, these say which filters are set.
    const chips = element("p", { className: "ps-chips" });
    const option = (name, value) => element("option", { value }, value ? filters.label(name, value) : "any");
    let filledFor = null;

    function fill(source) {
      for (const select of selects) {
        select.replaceChildren(option(select.name, ""));
        for (const value of filters.choices(select.name, source)) select.append(option(select.name, value));
      }
      filledFor = source;
    }

    function choose(select, value) {
      select.value = value;
      // A link may ask for several verdicts at once, or for what no item has.
      if (select.selectedIndex < 0) {
        select.append(option(select.name, value));
        select.value = value;
      }
      select.classList.toggle("ps-set", value !== "");
      select.parentNode.hidden = select.length < 2;
    }

    function chip(name, value) {
      const remove = () => {
        opener.focus();
        change({ [name]: "" });
      };
      return Object.assign(button(`${FILTERS[name]}: ${filters.label(name, value)}`, remove), { title: "Remove this filter" });
    }

    function show(view) {
      if (text.value !== (view.q ?? "")) text.value = view.q ?? "";
      if (filledFor !== (view.source ?? "")) fill(view.source ?? "");
      for (const select of selects) choose(select, view[select.name] ?? "");
      const set = Object.keys(FILTERS).filter((name) => view[name]);
      opener.textContent = set.length ? `Filters (${set.length})` : "Filters";
      chips.replaceChildren(...set.map((name) => chip(name, view[name])));
      if (view.q) chips.append(element("span", {}, `Text: ${view.q}`));
    }

    return { nodes: [element("div", { className: "ps-filters" }, field("Text", text), opener, lists), chips], show };
  }

  Object.assign(explorer, { makeControls });
})();
