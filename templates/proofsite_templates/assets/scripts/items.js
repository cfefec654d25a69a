// The index of all items, for search, the explorer and short links.
(() => {
  const { root, pageBuild, element, mark, highlighted, snippet } = proofsite;

  // `row` is the place of an item or a group in the index of words.
  function currentItems(groups, sets) {
    const items = [];
    for (const [source, group, , folder, rows] of groups) {
      for (const [id, title, set, slug] of rows) {
        const key = id.toLowerCase();
        items.push({ id, key, title, source, group, facets: sets[set], folder, slug: slug || key, row: items.length });
      }
    }
    return items;
  }

  const lastPart = (path) => path.replace(/.*\//, "");

  function groupEntry([source, id, title, folder], row) {
    return { id, key: id.toLowerCase(), title, source, folder, slug: lastPart(folder), isGroup: true, row };
  }

  function formerEntry([id, source, group, page, fate]) {
    return { id, key: id.toLowerCase(), title: "", source, group, fate, folder: page.replace(/\/[^/]*$/, ""), slug: lastPart(page) };
  }

  function prepareItems({ ending, explorer, views, sources, groups, facets, former }) {
    const sets = facets.map((pairs) => ({ pairs, ...Object.fromEntries(pairs) }));
    const current = currentItems(groups, sets);
    const byName = new Map(sources.map((source) => [source.name, source]));

    function url(entry) {
      if (!entry.isGroup) return new URL(`${entry.folder}/${entry.slug}${ending}`, root).href;
      return new URL(`${entry.folder}/${ending === "/" ? "" : "index.html"}`, root).href;
    }

    // A former id may be of a source that is gone.
    const sourceLabel = (name) => byName.get(name)?.label ?? name;

    return {
      current,
      groups: groups.map((group, index) => groupEntry(group, current.length + index)),
      former: former.map(formerEntry),
      sets,
      sources,
      views,
      explorer: new URL(explorer, root).href,
      url,
      sourceLabel,
      placeOf: (entry) => [sourceLabel(entry.source), entry.group].filter(Boolean).join(" › "),
      titleOf: (entry) => (byName.get(entry.source)?.hasProse ? entry.title.replace(/(`+|\*\*)(.+?)\1/g, "$2") : entry.title),
      isCarried: (entry) => byName.get(entry.source).isCarried,
    };
  }

  // Gives the index as lists of entries with the same shape: `current` items, `groups` and `former` ids.
  const loadItems = (build = pageBuild()) => build.load("items", prepareItems);

  // An item's verdict. One that is carried from an earlier run says so.
  function verdictOf(item, items) {
    return [mark(item.facets.verdict), items.isCarried(item) && element("span", { className: "ps-carried" }, " in its last run")];
  }

  // A link to an entry of the index. With a query, what matches is marked.
  function hitLink(hit, items, query) {
    const name = element("b", {}, highlighted(hit.id, query));
    const standing = hit.facets ? verdictOf(hit, items) : hit.fate;
    const detail = element("small", {}, items.placeOf(hit), hit.title && [" · ", ...snippet(items.titleOf(hit), query)]);
    return element("a", { href: items.url(hit), className: "ps-hit" }, name, " ", standing, detail);
  }

  Object.assign(proofsite, { loadItems, verdictOf, hitLink });
})();
