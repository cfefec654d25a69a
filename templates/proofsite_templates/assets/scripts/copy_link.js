// The "copy link" controls of an id's page.
(() => {
  const { element, onEachPage } = proofsite;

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

  onEachPage(addCopyButtons);
})();
