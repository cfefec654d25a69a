// The index of all items, for search, the explorer and short links.
(() => {
  const { root, load, element, mark } = proofsite;

  let items;
  // The index, as a list of items with the same shape.
  function loadItems() {
    return load("items").then(({ ending, groups, facets, former }) => {
      if (items) return items;
      const sets = facets.map((pairs) => ({ pairs, ...Object.fromEntries(pairs) }));
      const current = groups.flatMap(([source, group, , folder, rows]) =>
        rows.map(([id, title, set, slug]) => {
          const key = id.toLowerCase();
          return { id, key, title, source, group, facets: sets[set], folder, slug: slug || key };
        }),
      );
      const url = (item) => new URL(item.isGroup ? `${item.folder}/${ending === "/" ? "" : "index.html"}` : `${item.folder}/${item.slug}${ending}`, root).href;
      const split = (page) => ({ folder: page.replace(/\/[^/]*$/, ""), slug: page.replace(/.*\//, "") });
      return (items = {
        current,
        sets,
        url,
        groups: groups.map(([source, id, title, folder]) => ({ id, key: id.toLowerCase(), title, source, folder, slug: split(folder).slug, isGroup: true })),
        former: former.map(([id, source, group, page, fate]) => ({ id, key: id.toLowerCase(), title: "", source, group, fate, ...split(page) })),
      });
    });
  }

  let words;
  const loadWords = () => load("words").then((texts) => (words ??= texts.map((text) => text.toLowerCase())));

  function hitLink(hit, items) {
    const where = hit.href ? "Docs" : [hit.source, hit.group].filter(Boolean).join(" › ");
    const standing = hit.facets ? mark(hit.facets.verdict) : hit.fate;
    const detail = element("small", {}, [where, hit.title.slice(0, 160)].filter(Boolean).join(" · "));
    return element("a", { href: hit.href ?? items.url(hit), className: "ps-hit" }, element("b", {}, hit.id), " ", standing, detail);
  }

  Object.assign(proofsite, { loadItems, loadWords, hitLink });
})();
