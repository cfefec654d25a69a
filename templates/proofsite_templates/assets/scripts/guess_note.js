// The note on a page that was opened in place of the one that was asked for.
// It travels in the address, which needs no storage, and so outlasts a reload and works from disk.
(() => {
  const { element, onEachPage } = proofsite;

  const CHECK = "Check that it is the one you meant before you rely on it.";
  // For each kind of guess: the note's heading, and what follows the name that was asked for.
  const WORDING = new Map([
    ["address", ["This page is a guess.", `, and there is no such page. This one has the same name. ${CHECK}`]],
    ["name", ["This page is a guess.", `, and no id is written just so. This one is the closest. ${CHECK}`]],
    ["renamed", ["This id was renamed.", ", and that is its old name."]],
  ]);

  // Returns a page's address with what makes it show the note.
  function withGuessNote(address, guess, asked) {
    const url = new URL(address);
    url.search = new URLSearchParams({ guess, asked });
    return url.href;
  }

  function showNote() {
    const query = new URLSearchParams(location.search);
    const wording = WORDING.get(query.get("guess"));
    const page = document.querySelector(".ps-page");
    if (!wording || !query.get("asked") || !page || page.querySelector(".ps-guess")) return;
    const [heading, rest] = wording;
    const words = [element("b", {}, heading), " You asked for ", element("code", {}, query.get("asked")), rest];
    const note = element("p", { className: "ps-guess", role: "alert" }, ...words);
    // A fragment scrolls the top of the page out of view.
    note.classList.toggle("ps-pinned", Boolean(location.hash));
    page.prepend(note);
  }

  onEachPage(showNote);
  Object.assign(proofsite, { withGuessNote });
})();
