// The line that says which run a page is from. Until this has something better, it is an image.
(() => {
  const { load, forget, element, button, onEachPage } = proofsite;
  const MINUTES_IN = { hour: 60, day: 1440 };
  let hasStamp = false;

  function age(time) {
    const minutes = (Date.now() - Date.parse(time)) / 60e3;
    const ago = (count, unit) => new Intl.RelativeTimeFormat("en").format(-Math.floor(count), unit);
    if (minutes < 1) return "just now";
    if (minutes < MINUTES_IN.hour) return ago(minutes, "minute");
    if (minutes < 2 * MINUTES_IN.day) return ago(minutes / MINUTES_IN.hour, "hour");
    return ago(minutes / MINUTES_IN.day, "day");
  }

  const when = (time) => `${time.slice(0, 16).replace("T", " ")} UTC`;

  // The stamp is of the site as it is now, and this page may be from a cache. So the host is asked for the page again.
  async function isCurrent(lines) {
    if (location.protocol === "file:") return true;
    const url = new URL(location.href);
    url.searchParams.set("at", Date.now());
    const response = await fetch(url, { cache: "no-store" });
    if (response.redirected || !(response.ok || response.status === 404)) throw new Error("the page did not load");
    const page = await response.text();
    return lines.every((line) => page.includes(line.dataset.version ?? ""));
  }

  function showOld(line) {
    const reload = button("Reload", () => location.reload());
    line.replaceChildren(element("b", {}, "✗ This is an old copy of the page, and its verdicts may have changed."), " ", reload);
    line.classList.add("ps-unreported");
  }

  function showOrigin(line, { commit, link, modified, time, unreported }) {
    const changes = line.querySelector("a");
    changes.replaceChildren(when(time));
    line.replaceChildren(unreported ? "This page is from " : "From ");
    if (commit) {
      const name = commit.slice(0, 7);
      line.append("commit ", link ? element("a", { href: link }, name) : name, modified ? " with local changes, " : ", ");
    }
    line.append(changes, ` (${age(time)})`);
  }

  function showUnreported(line, { commit, time }) {
    const what = commit ? `Commit ${commit.slice(0, 7)}` : "The latest run";
    line.prepend(element("b", {}, `✗ ${what} could not be reported (${when(time)}), so these verdicts may be out of date.`), " ");
    line.classList.add("ps-unreported");
  }

  async function showStamp(lines) {
    // With instant navigation, an earlier page may have loaded it long ago.
    if (hasStamp) forget("stamp");
    const stamp = await load("stamp");
    hasStamp = true;
    // Only after the stamp: a run that is published in between then makes the page old, and not the stamp.
    const current = await isCurrent(lines).catch(() => null);
    if (current === false) return lines.forEach(showOld);
    for (const line of lines) {
      if (current) showOrigin(line, stamp);
      else line.replaceChildren("The age of this page is unknown.");
      if (stamp.unreported) showUnreported(line, stamp.unreported);
    }
    if (current) document.querySelector(".ps-first")?.append(` (${stamp.first.slice(0, 10)})`);
  }

  onEachPage(() => {
    // A page that joins others for printing has several.
    const lines = [...document.querySelectorAll(".ps-stamp:not([data-asked])")];
    if (!lines.length) return;
    for (const line of lines) line.dataset.asked = "yes";
    // The image stays, since it may hold the warning that the script could not load.
    showStamp(lines).catch(() => lines.forEach((line) => line.append(" The age of this page is unknown.")));
  });
})();
