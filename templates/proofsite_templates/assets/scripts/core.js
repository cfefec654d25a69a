// What all other scripts use: loading data and making elements.
"use strict";
window.proofsite = (() => {
  const own = new URL(".", document.currentScript.src);
  const root = new URL("../..", own);
  const SYMBOLS = { verified: "✓", partial: "◐", unverified: "○", unsupported: "⊘", failed: "✗", excluded: "–" };
  const loads = {};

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

  // The next `load` of that name asks the host again.
  const forget = (name) => delete loads[name];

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

  // The scripts of these pages are large, and so are loaded only there.
  onEachPage(() => {
    for (const name of ["explorer", "trace"]) {
      const area = document.getElementById(`ps-${name}`);
      if (area) load(name).then((start) => start(area));
    }
  });

  return { root, load, forget, element, mark, onEachPage, receive, receiveParts };
})();
