// The line that says which run a page is from.
(() => {
  const { load, forget, element, onEachPage } = proofsite;
  let hasStamp = false;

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
    if (hasStamp) forget("stamp");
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

  onEachPage(() => showStamp().catch(() => document.querySelector(".ps-stamp").replaceChildren("The age of this page is unknown.")));
})();
