// Opening an id from its name alone: the short link and the 404 page.
(() => {
  const { loadItems, element, hitLink, onEachPage } = proofsite;

  function distance(first, second) {
    let row = Array.from({ length: second.length + 1 }, (_, index) => index);
    for (let i = 0; i < first.length; i++) {
      const next = [i + 1];
      for (let j = 0; j < second.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (first[i] !== second[j])));
      row = next;
    }
    return row[second.length];
  }

  function nearMisses(query, candidates) {
    const limit = Math.max(2, Math.floor(query.length / 4));
    const score = ({ key }) => Math.min(Math.abs(key.length - query.length) > limit ? Infinity : distance(query, key), key.includes(query) ? limit : Infinity);
    const scored = candidates.map((item) => [score(item), item]).filter(([value]) => value <= limit);
    return scored.sort((first, second) => first[0] - second[0]).slice(0, 10).map(([, item]) => item);
  }

  function wantedId(area) {
    const isNotFound = "notFound" in area.dataset;
    const raw = isNotFound ? location.pathname.replace(/(\/index\.html|\.html|\/)$/, "").replace(/.*\//, "") : location.hash.slice(1);
    try {
      return decodeURIComponent(raw);
    } catch {
      return raw;
    }
  }

  async function go() {
    const area = document.getElementById("ps-go");
    const typed = area && wantedId(area);
    if (!typed) return;
    const items = await loadItems();
    const query = typed.toLowerCase();
    const tests = [(item) => item.id === typed, (item) => item.key === query || item.slug === query];
    const rounds = [items.current, items.former, items.groups].flatMap((list) => tests.map((test) => list.filter(test)));
    // In an address, ids are in lower case, so its case says nothing about which one is meant.
    const matches = rounds.find((found, index) => found.length && (index % 2 || !("notFound" in area.dataset))) ?? [];
    if (matches.length === 1 && items.url(matches[0]) !== location.href) return location.replace(items.url(matches[0]));
    const offers = matches.length ? matches : nearMisses(query.slice(0, 200), [...items.current, ...items.groups]);
    const lead = matches.length ? " stands in more than one place:" : offers.length ? " is not an id here. These are close:" : " is not an id here, and none is close.";
    area.replaceChildren(element("p", { role: "status" }, element("code", {}, typed), lead), ...offers.map((hit) => hitLink(hit, items)));
  }

  addEventListener("hashchange", go);
  onEachPage(go);
})();
