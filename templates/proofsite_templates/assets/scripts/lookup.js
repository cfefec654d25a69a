// What a short link or a wrong address leads to: one page to open, or some to offer.
//
// Nobody may take another id's verdict for the one that they asked for. So a page opens only if it alone has the
// name, and then with a `guess` unless a short link names it exactly.
(() => {
  const { nearMisses } = proofsite;

  // What a chat program or an email takes into a link from the sentence around it.
  const STRAY_END = /[\s.,;:!?)\]}>'"`*|’”»]$/;
  const MOST_STRAY = 10;
  const FILE_ENDING = /\.(html|md)$/i;

  function decoded(text) {
    try {
      return decodeURIComponent(text);
    } catch {
      return text;
    }
  }

  // A text, and then that text with ever more of its closing punctuation taken off.
  function shortenings(text) {
    const texts = [text];
    while (STRAY_END.test(text) && texts.length <= MOST_STRAY) {
      text = text.slice(0, -1);
      texts.push(text);
    }
    return texts;
  }

  // A request has what was `asked`, the `names` that it may mean in order of preference, and the `folders` above them.
  function shortLinkRequest(fragment) {
    const asked = decoded(fragment);
    return { asked, names: shortenings(asked).filter(Boolean), folders: [], isShortLink: true, mayOpen: true };
  }

  // `path` starts at the site's root.
  function addressRequest(path) {
    const parts = path.split("/").filter(Boolean).map(decoded);
    const isFiller = (part) => ["", "index.html", "index.md"].includes(shortenings(part).at(-1));
    while (parts.length && isFiller(parts.at(-1))) parts.pop();
    // Some programs escape the `#` of a short link.
    const last = (parts.pop() ?? "").replace(/^#/, "");
    const names = shortenings(last).map((name) => name.replace(FILE_ENDING, "")).filter(Boolean);
    const [top, ...folders] = parts.map((part) => part.toLowerCase());
    // A page of the docs that is gone may share its name with an id by chance.
    const mayOpen = top === "report" && folders[0] !== "-";
    return { asked: decoded(path), names, folders: mayOpen ? folders : [], isShortLink: false, mayOpen };
  }

  // The sources, in the shape of the index's groups.
  function sourcesOf(items) {
    const sources = new Map();
    for (const group of items.groups) {
      const [top, slug] = group.folder.split("/");
      sources.set(slug, { id: group.source, key: group.source.toLowerCase(), title: items.sourceLabel(group.source), source: "Report", folder: `${top}/${slug}`, slug, isGroup: true });
    }
    return [...sources.values()];
  }

  // The pages about the whole report, in the same shape. Each is found by its title, which its address may lack.
  function viewsOf(items) {
    return items.views.map(([title, folder]) => ({ id: title, key: title.toLowerCase(), title: "", source: "Report", folder, slug: folder.split("/").at(-1), isGroup: true }));
  }

  function isInSource(entry, folders) {
    return entry.folder.split("/")[1] === folders[0];
  }

  // How much of an address agrees with an entry's. Its source counts for more than its group.
  function closeness(entry, folders) {
    if (!folders.length) return 0;
    const isInGroup = folders.length > 1 && entry.folder.split("/")[2] === folders[1];
    return 2 * Number(isInSource(entry, folders)) + Number(isInGroup);
  }

  // An id that was renamed or moved stands in the index twice. The first entry for each page is kept.
  function distinct(entries, items) {
    const byPage = new Map();
    for (const entry of entries) {
      const page = items.url(entry);
      if (!byPage.has(page)) byPage.set(page, entry);
    }
    return [...byPage.values()];
  }

  function isWrittenAs(entry, name) {
    if (entry.id === name) return true;
    if (!name.includes("/")) return false;
    return name === `${entry.source}/${entry.id}` || name === `${entry.source}/${entry.group}/${entry.id}`;
  }

  // The entries with a name. In a short link, ids come before groups, and the same letter case before another.
  function named(name, request, { ids, places }) {
    const key = name.toLowerCase();
    const inAnyCase = (entry) => entry.key === key || entry.slug === key;
    if (!request.isShortLink) return [...ids.filter(inAnyCase), ...places.filter(inAnyCase)];
    for (const matches of [(entry) => isWrittenAs(entry, name), inAnyCase]) {
      for (const entries of [ids, places]) {
        const found = entries.filter(matches);
        if (found.length) return found;
      }
    }
    return [];
  }

  // The one of some matches that may open, if there is one.
  function onlyMatch(matches, request, { ids, places }) {
    const { folders } = request;
    if (!request.mayOpen) return null;
    // An address below a group asks for an id.
    const fitting = matches.filter((entry) => !entry.isGroup || folders.length < 2);
    const best = fitting.reduce((most, entry) => Math.max(most, closeness(entry, folders)), 0);
    const closest = fitting.filter((entry) => closeness(entry, folders) === best);
    if (closest.length !== 1) return null;
    // The same id in another source is another thing. A source that the site does not know may have been renamed.
    const isInNamedSource = (entry) => isInSource(entry, folders);
    const namesKnownSource = folders.length > 0 && (places.some(isInNamedSource) || ids.some(isInNamedSource));
    if (namesKnownSource && !isInNamedSource(closest[0])) return null;
    return closest[0];
  }

  // Why a page is not just what was asked for, or nothing if it is.
  function guessOf(entry, request) {
    if (entry.fate?.startsWith("now ")) return "renamed";
    if (!request.isShortLink) return "address";
    return isWrittenAs(entry, request.asked) ? "" : "name";
  }

  // The group, or else the source, that an address is in.
  function placeAbove({ folders }, places) {
    const at = (depth) => places.find((place) => place.folder === ["report", ...folders.slice(0, depth)].join("/"));
    return at(2) ?? at(1);
  }

  // The first of a request's names that anything has, with all that have it.
  function firstMatches(request, index, items) {
    for (const name of request.names) {
      const matches = distinct(named(name, request, index), items);
      if (matches.length) return { name, matches };
    }
    return { name: request.names.at(-1), matches: [] };
  }

  // Returns `{ open, guess }`, or else `{ name, matches, near, above }` to offer.
  function lookUp(request, items) {
    const index = { ids: [...items.current, ...items.former], places: [...items.groups, ...sourcesOf(items), ...viewsOf(items)] };
    const closenessOf = (entry) => closeness(entry, request.folders);
    const nearTo = (name, entries) => distinct(nearMisses(name, entries, closenessOf), items);
    const above = placeAbove(request, index.places);
    const [whole] = request.names;
    const start = whole.toLowerCase();
    const startsWithWhole = ({ key }) => key.startsWith(start);
    const { name, matches } = firstMatches(request, index, items);

    // `6.4.` may be `6.4` with a full stop, or `6.4.1` cut short.
    const mayBeCutShort = name !== whole && index.ids.some(startsWithWhole);
    if (mayBeCutShort || !matches.length) {
      const near = nearTo(mayBeCutShort ? whole : name, [...index.ids, ...index.places]);
      return { name: whole, matches: [], near, above };
    }

    // `a/task1` may be `b/task1` in the wrong group, or `a/task12` cut short.
    matches.sort((a, b) => closenessOf(b) - closenessOf(a));
    const closerIds = index.ids.filter((entry) => closenessOf(entry) > closenessOf(matches[0]));
    const open = onlyMatch(matches, request, index);
    if (open && !closerIds.some(startsWithWhole)) return { open, guess: guessOf(open, request) };
    return { name, matches, near: nearTo(name, closerIds), above };
  }

  Object.assign(proofsite, { shortLinkRequest, addressRequest, lookUp });
})();
