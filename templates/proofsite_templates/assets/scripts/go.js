// The short link and the 404 page: opening the id that an address asks for, or offering those that it may mean.
(() => {
  const { root, loadItems, element, number, hitLink, onEachPage, shortLinkRequest, addressRequest, lookUp, withGuessNote } = proofsite;

  const AT_FIRST = 20;
  const AT_EACH_STEP = 200;

  function requestIn(area) {
    if (!("notFound" in area.dataset)) return shortLinkRequest(location.hash.slice(1));
    // By their number, since the root's folders may be escaped in another way here.
    const rootDepth = root.pathname.split("/").length - 1;
    return addressRequest(location.pathname.split("/").slice(rootDepth).join("/"));
  }

  function open(found, request, items) {
    let address = items.url(found.open);
    if (found.guess) address = withGuessNote(address, found.guess, request.asked);
    location.replace(request.isShortLink ? address : address + location.hash);
  }

  // What to say after the name.
  function outcome({ matches, near }) {
    if (matches.length && near.length) return " is not at this address. These are close:";
    if (matches.length > 1) return " stands in more than one place:";
    if (matches.length) return " is not at this address. This has the same name, but may be something else:";
    if (near.length > 1) return " is not an id here. These are close:";
    if (near.length) return " is not an id here. This is close:";
    return " is not an id here, and none is close.";
  }

  function offerList(offers, items) {
    const list = element("div", { className: "ps-offers" });
    const more = element("button", { type: "button", className: "ps-more-offers" });
    function add(count) {
      const shown = list.childElementCount;
      const links = offers.slice(shown, shown + count).map((offer) => hitLink(offer, items));
      list.append(...links);
      const left = offers.length - list.childElementCount;
      more.textContent = `Show more (${number(left)} left)`;
      more.hidden = left === 0;
      return links;
    }
    more.onclick = () => add(AT_EACH_STEP)[0].focus();
    add(AT_FIRST);
    return [list, more];
  }

  function wayOn(above, items) {
    const overview = element("a", { href: items.url({ isGroup: true, folder: "report" }) }, "the overview");
    if (!above) return element("p", {}, "Go to ", overview, ".");
    return element("p", {}, "Go to ", element("a", { href: items.url(above) }, above.title || above.id), " or to ", overview, ".");
  }

  function offer(area, found, items) {
    const lead = element("p", { role: "status" }, element("code", {}, found.name), outcome(found));
    area.replaceChildren(lead, ...offerList([...found.matches, ...found.near], items), wayOn(found.above, items));
  }

  function showFailure(area, request) {
    const again = element("button", { type: "button", className: "ps-more-offers", onclick: () => location.reload() }, "Try again");
    const words = ["The list of ids did not load, so ", element("code", {}, request.asked), " could not be looked up."];
    area.replaceChildren(element("p", { role: "alert" }, ...words), again);
  }

  async function go() {
    const area = document.getElementById("ps-go");
    if (!area) return;
    const request = requestIn(area);
    area.dataset.asked = request.asked;
    area.replaceChildren();
    if (!request.names.length) return;
    const items = await loadItems().catch(() => null);
    const isStillWanted = area.isConnected && area.dataset.asked === request.asked;
    if (!isStillWanted) return;
    if (!items) return showFailure(area, request);
    const found = lookUp(request, items);
    if (found.open) open(found, request, items);
    else offer(area, found, items);
  }

  // Here a fragment is an id, so "Skip to content" must not put its own in the address.
  function skipToContent(event) {
    const area = document.getElementById("ps-go");
    if (!area || !event.target.closest?.(".md-skip")) return;
    event.preventDefault();
    event.stopPropagation();
    area.tabIndex = -1;
    area.focus();
  }

  addEventListener("click", skipToContent, { capture: true });
  addEventListener("hashchange", go);
  onEachPage(go);
})();
