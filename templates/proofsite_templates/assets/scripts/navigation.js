// A source's groups in Material's nav. They are not in each page's HTML, where any new verdict would change every page.
(() => {
  const { root, loadData, element, mark, number, onEachPage } = proofsite;
  const MOST_GROUPS = 60;
  const report = new URL("report/", root).pathname;

  // The folders below the report that an address is in: its source's, and then its group's.
  function foldersOf(address) {
    const path = new URL(address).pathname;
    return path.startsWith(report) ? path.slice(report.length).split("/").slice(0, -1) : [];
  }

  function sourceLinks() {
    const links = document.querySelectorAll(".md-nav--primary li.md-nav__item > a.md-nav__link");
    return [...links].filter((link) => {
      // The nav also holds the table of contents of the page in view.
      if (link.closest(".md-nav--secondary")) return false;
      const folders = foldersOf(link.href);
      return folders.length === 1 && !["-", "go"].includes(folders[0]) && /\/(index\.html)?$/.test(link.pathname);
    });
  }

  function groupEntry([label, slug, verified, counted, failed], source, isCurrent) {
    const ending = source.pathname.endsWith("/") ? "" : "index.html";
    const link = element("a", { href: new URL(`${slug}/${ending}`, source.href), title: `${label}: ${verified} of ${counted} verified` }, element("span", {}, label));
    if (failed) {
      link.append(mark("failed", failed));
      link.title += `, ${failed} failed`;
    }
    link.append(element("small", {}, `${verified}/${counted}`));
    link.ariaLabel = link.title;
    if (isCurrent) link.ariaCurrent = "true";
    return element("li", {}, link);
  }

  // Of many groups, those around the current one.
  async function fill(list, source, currentSlug) {
    const groups = await loadData(`groups/${foldersOf(source.href)[0]}`);
    const current = groups.findIndex(([, slug]) => slug === currentSlug);
    const start = Math.max(0, Math.min(current - MOST_GROUPS / 2, groups.length - MOST_GROUPS));
    const shown = groups.slice(start, start + MOST_GROUPS);
    list.replaceChildren(...shown.map((group) => groupEntry(group, source, group[1] === currentSlug)));
    if (shown.length < groups.length) {
      list.append(element("li", {}, element("a", { href: source.href }, element("span", {}, `All ${number(groups.length)}…`))));
    }
    revealCurrent(list);
  }

  // Only the list scrolls, where `scrollIntoView` would move the page too.
  function revealCurrent(list) {
    const link = list.querySelector("[aria-current]");
    if (link) list.scrollTop = link.offsetTop - list.clientHeight / 2;
  }

  function addGroups(source, isOpen, currentSlug) {
    const list = element("ul", { className: "ps-groups" });
    const button = element("button", { type: "button", className: "ps-unfold", ariaLabel: `Groups of ${source.textContent.trim()}` });
    const setOpen = (open) => {
      button.ariaExpanded = open;
      list.hidden = !open;
      if (open) fill(list, source, currentSlug).catch(() => list.replaceChildren(element("li", {}, "The groups did not load.")));
    };
    button.onclick = () => setOpen(list.hidden);
    source.parentNode.classList.add("ps-source");
    source.parentNode.append(button, list);
    setOpen(isOpen);
  }

  // Material's keys `p` and `n` follow the links in a page's head.
  function shareNeighbours() {
    const stepper = document.querySelector(".ps-stepper");
    if (!stepper) return;
    for (const old of document.head.querySelectorAll("link[rel=prev], link[rel=next]")) old.remove();
    for (const { rel, href } of stepper.querySelectorAll("a")) document.head.append(element("link", { rel, href }));
  }

  onEachPage(() => {
    if (document.querySelector(".ps-source")) return;
    const [currentSource, currentGroup] = foldersOf(location.href);
    const sources = sourceLinks();
    for (const source of sources) {
      const isCurrent = foldersOf(source.href)[0] === currentSource;
      if (isCurrent) source.classList.add("md-nav__link--active");
      const isOnlyOne = sources.length === 1 && document.querySelector(".ps-page") !== null;
      addGroups(source, isCurrent || isOnlyOne, isCurrent ? currentGroup : undefined);
    }
    shareNeighbours();
  });
})();
