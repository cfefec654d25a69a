// The pages whose view is in their address: the explorer and the trace. Their scripts are large, and are loaded only there.
(() => {
  const { load, pageBuild, onReturn, makeNotice, onEachPage } = proofsite;
  const CHECK_DELAY = 300;
  const REPUBLISHED = "The site has been published again, so the verdicts here may be out of date.";
  const FAILURES = {
    explorer: "The explorer did not load.",
    trace: "The full trace did not load, so this table is not filtered and may lack rows.",
  };
  // Where the reader last went. The address itself may have been rewritten since.
  let destination = new URL(location.href);
  // The `notice` and the `show` of a page with views, once its script is ready.
  let page = null;
  // The newest entry of the history was made by typing, which goes on in that entry.
  let isTyping = false;

  // A fragment that is the name of a heading is no view.
  const isView = (hash) => hash.includes("=");

  function readView() {
    if (!isView(location.hash)) return {};
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  }

  // Each view is one step for Back, and so is each spell of typing.
  function changeView(view, { byTyping = false } = {}) {
    const filled = (each) => new URLSearchParams(Object.entries(each).filter(([, value]) => value)).toString();
    if (filled(view) === filled(readView())) return;
    const url = new URL(location.href);
    url.hash = filled(view);
    if (byTyping && isTyping) history.replaceState(history.state, "", url);
    else history.pushState(null, "", url);
    noteAddress();
    isTyping = byTyping;
  }

  function noteAddress() {
    if (location.href === destination.href) return;
    const isSamePage = location.pathname === destination.pathname;
    destination = new URL(location.href);
    isTyping = false;
    if (!isSamePage) page = null;
    page?.show();
    page?.notice.checkSoon();
  }

  // "Skip to content", or a link to a heading, would put its anchor in place of the view.
  function jumpWithinView(event) {
    const link = event.target.closest?.("a[href]");
    if (!link?.hash || link.pathname !== location.pathname || isView(link.hash) || !isView(location.hash)) return;
    const target = document.getElementById(link.hash.slice(1));
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  }

  // With instant navigation, the `navigation.tracking` of the page before may write to the address after it was left.
  function restoreView() {
    if (destination.pathname === location.pathname && isView(destination.hash)) history.replaceState(history.state, "", destination);
    destination = new URL(location.href);
  }

  // A notice for what did not load. Once the site has a newer build than the page's, it says that instead, for good.
  function pageNotice() {
    const notice = makeNotice();
    const build = pageBuild();
    let isOutdated = false;
    let timer;

    async function check() {
      if (isOutdated || !(await build.isOutdated())) return;
      isOutdated = true;
      notice.say(REPUBLISHED, "Reload", () => location.reload());
    }

    return {
      node: notice.node,
      // Calls in quick succession, as from typing, ask the host once.
      checkSoon() {
        clearTimeout(timer);
        timer = setTimeout(check, CHECK_DELAY);
      },
      clear() {
        if (!isOutdated) notice.clear();
      },
      fail(text, retry) {
        if (!isOutdated) notice.say(text, "Try again", retry);
        check();
      },
    };
  }

  // A page's script takes its area and its notice, and gives the function that shows the view in the address.
  async function start(name, area, notice) {
    notice.clear();
    let show;
    try {
      const setUp = await load(name);
      show = await setUp(area, notice);
    } catch (error) {
      console.error(error);
      return notice.fail(FAILURES[name], () => start(name, area, notice));
    }
    if (!area.isConnected) return;
    restoreView();
    page = { notice, show };
    show();
  }

  addEventListener("hashchange", noteAddress);
  addEventListener("popstate", noteAddress);
  // Instant navigation follows a link with no event of either kind.
  addEventListener("click", noteAddress);
  addEventListener("click", jumpWithinView, { capture: true });
  addEventListener("focusout", () => (isTyping = false));
  onReturn(() => page?.notice.checkSoon());

  onEachPage(() => {
    for (const name of Object.keys(FAILURES)) {
      const area = document.getElementById(`ps-${name}`);
      if (!area) continue;
      const notice = pageNotice();
      area.before(notice.node);
      start(name, area, notice);
    }
  });

  Object.assign(proofsite, { readView, changeView });
})();
