// Reloads a preview's 404 page after each build, since the page that was asked for may be there by then.
(() => {
  const { build, address } = document.currentScript.dataset;

  async function check() {
    try {
      const response = await fetch(address, { cache: "no-store" });
      if (response.ok && (await response.text()) !== build) return location.reload();
    } catch {
      // The server has stopped, and may start again.
    }
    setTimeout(check, 500);
  }

  check();
})();
