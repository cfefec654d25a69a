// What every page needs: loading data, the stamp, and the "copy link" controls.
"use strict";
window.proofsite ??= (() => {
  const own = new URL(".", document.currentScript.src);
  const root = new URL("../..", own);
  const SYMBOLS = { verified: "✓", partial: "◐", unverified: "○", unsupported: "⊘", failed: "✗", excluded: "–" };
  const loads = {};
  let hasStamp = false;

  // Each file calls `receive`. Scripts load from disk too, where fetch is refused.
  function load(name) {
    if (!loads[name]) {
      const pending = (loads[name] = {});
      pending.promise = new Promise((resolve, reject) => {
        pending.resolve = resolve;
        const onerror = () => (delete loads[name], reject(new Error(`${name}.js did not load`)));
        // Browsers may keep a file for days. The stamp must not outlive a run, and the data must not outlive the stamp.
        const version = name === "stamp" ? Promise.resolve(Date.now()) : load("stamp").then(({ time }) => Date.parse(time), () => 0);
        version.then((number) => document.head.append(element("script", { src: new URL(`${name}.js?${number}`, own), onerror })));
      });
    }
    return loads[name].promise;
  }

  const receive = (name, data) => loads[name].resolve(data);

  // Data that is too large for one file comes as slices of its text.
  function receiveParts(name, count) {
    const parts = Array.from({ length: count }, (_, index) => load(`${name}.${index + 1}`));
    receive(name, Promise.all(parts).then((texts) => JSON.parse(texts.join(""))));
  }

  // Strings become text nodes, so no data is ever read as HTML.
  function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children.flat().filter((child) => child || child === 0));
    return node;
  }

  const mark = (verdict, label = verdict) => element("span", { className: `ps-mark ps-${verdict}` }, `${SYMBOLS[verdict]} ${label}`);

  // With instant navigation, Material swaps pages without loading them.
  function onEachPage(setUp) {
    if (window.document$) window.document$.subscribe(setUp);
    else setUp();
  }

  function age(time) {
    const minutes = Math.max(0, (Date.now() - Date.parse(time)) / 60e3);
    const [unit, size] = minutes < 60 ? ["minute", 1] : minutes < 2880 ? ["hour", 60] : ["day", 1440];
    return minutes < 1 ? "just now" : new Intl.RelativeTimeFormat("en").format(-Math.floor(minutes / size), unit);
  }

  // The stamp is of the site as it is now, and this page may be from a cache. So the host is asked for the page again.
  async function isCurrent(line) {
    if (!line.dataset.version || location.protocol === "file:") return true;
    const url = new URL(location.href);
    url.searchParams.set("at", Date.now());
    const response = await fetch(url, { cache: "no-store" });
    if (response.redirected || !(response.ok || response.status === 404)) throw new Error("the page did not load");
    return (await response.text()).includes(line.dataset.version);
  }

  function showOld(line) {
    const reload = element("button", { type: "button", onclick: () => location.reload() }, "Reload");
    line.replaceChildren(element("b", {}, "✗ This is an old copy of the page, and its verdicts may have changed."), " ", reload);
    line.classList.add("ps-unreported");
  }

  async function showStamp() {
    const line = document.querySelector(".ps-stamp");
    if (!line || line.dataset.asked) return;
    line.dataset.asked = "yes";
    // With instant navigation, an earlier page may have loaded it long ago.
    if (hasStamp) delete loads.stamp;
    const { commit, link, modified, time, first, unreported } = await load("stamp");
    hasStamp = true;
    // Only after the stamp: a run that is published in between then makes the page old, and not the stamp.
    if (!(await isCurrent(line))) return showOld(line);
    const changes = line.querySelector("a");
    const when = (moment) => `${moment.slice(0, 16).replace("T", " ")} UTC`;
    const name = commit && (link ? element("a", { href: link }, commit.slice(0, 7)) : commit.slice(0, 7));
    changes.replaceChildren(when(time));
    const parts = name ? ["commit ", name, modified ? " with local changes, " : ", "] : [];
    line.replaceChildren(unreported ? "This page is from " : "From ", ...parts, changes, ` (${age(time)})`);
    if (unreported) {
      const what = unreported.commit ? `Commit ${unreported.commit.slice(0, 7)}` : "The latest run";
      line.prepend(element("b", {}, `✗ ${what} could not be reported (${when(unreported.time)}), so these verdicts may be out of date.`), " ");
      line.classList.add("ps-unreported");
    }
    document.querySelector(".ps-first")?.append(` (${first.slice(0, 10)})`);
  }

  function addCopyButtons() {
    const card = document.querySelector(".ps-verdict[data-id]");
    if (!card || card.querySelector("button")) return;
    const url = location.href.split(/[?#]/)[0];
    const label = card.dataset.id.replace(/[\\`*[\]<>&|~$]|\b_|_\b/g, "\\$&");
    const status = element("span", { role: "status" });
    const button = (name, text) => element("button", { type: "button", onclick: () => copy(text, status) }, name);
    const markdown = `[${label}](${url.replaceAll("(", "%28").replaceAll(")", "%29")})`;
    card.append(element("p", { className: "ps-copy" }, button("Copy link", url), button("Copy as Markdown", markdown), status));
  }

  async function copy(text, status) {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = "Copied.";
    } catch {
      // Pages on plain http have no clipboard.
      const field = element("input", { value: text, readOnly: true, ariaLabel: "Link to copy" });
      status.replaceChildren(field);
      field.select();
      if (document.execCommand("copy")) status.append(" Copied.");
    }
  }

  onEachPage(() => {
    showStamp().catch(() => document.querySelector(".ps-stamp").replaceChildren("The age of this page is unknown."));
    addCopyButtons();
    for (const name of ["explorer", "trace"]) {
      const area = document.getElementById(`ps-${name}`);
      if (area) load(name).then((start) => start(area));
    }
  });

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

  return { root, load, loadItems, loadWords, element, mark, onEachPage, receive, receiveParts };
})();
