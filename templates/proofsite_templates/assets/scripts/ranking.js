// Which ids and docs a search finds, and in what order.
(() => {
  const { root, fold, matcher } = proofsite;
  const BEST_FIRST = [
    "id as typed",
    "id in another case",
    "id with other accents",
    "group or former id",
    "id with other separators",
    "start of an id",
    "part of an id",
    "words of an id",
    "title of a doc",
    "title",
    "text of a doc",
    "phrase in own text",
    "own text",
    "other text",
  ];

  function prepareDocs(sections) {
    return sections.map(([url, title, text]) => {
      return { href: new URL(url, root).href, title, text, foldedTitle: fold(title), foldedText: fold(`${title}\n${text}`) };
    });
  }

  const loadDocs = (build) => build.load("docs", prepareDocs);

  function rankOfWholeId(entry, id, typed, query) {
    if (id !== query.folded) return query.whole.test(id) ? "id with other separators" : null;
    if (!entry.facets) return "group or former id";
    if (entry.id === typed) return "id as typed";
    return entry.key === typed.toLowerCase() ? "id in another case" : "id with other accents";
  }

  function rankOf(entry, typed, query, found) {
    const id = (entry.foldedId ??= fold(entry.id));
    if (entry.fate) return rankOfWholeId(entry, id, typed, query);
    if (!found.anywhere(entry)) return null;
    if (query.matches(id)) {
      const rank = rankOfWholeId(entry, id, typed, query);
      if (rank) return rank;
      if (id.startsWith(query.folded)) return "start of an id";
      return id.includes(query.folded) ? "part of an id" : "words of an id";
    }
    if (found.inHead(entry)) return "title";
    if (found.asPhrase(entry)) return "phrase in own text";
    return found.inOwnText(entry) ? "own text" : "other text";
  }

  // Gives every hit, best first. `words` and `docs` may still be missing.
  function rankedHits(typed, query, { items, words, docs = [] }) {
    const ranks = new Map(BEST_FIRST.map((rank) => [rank, []]));
    const found = matcher(query, words);
    for (const entries of [items.groups, items.current, items.former]) {
      for (const entry of entries) ranks.get(rankOf(entry, typed, query, found))?.push(entry);
    }
    for (const doc of docs) {
      if (query.matches(doc.foldedTitle)) ranks.get("title of a doc").push(doc);
      else if (query.matches(doc.foldedText)) ranks.get("text of a doc").push(doc);
    }
    return [].concat(...ranks.values());
  }

  Object.assign(proofsite, { loadDocs, rankedHits });
})();
