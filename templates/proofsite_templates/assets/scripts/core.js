// What all other scripts use: running the site's files and making elements.
"use strict";
window.proofsite = (() => {
  const own = new URL(".", document.currentScript.src);
  const root = new URL("../..", own);
  const SYMBOLS = { verified: "✓", partial: "◐", unverified: "○", unsupported: "⊘", failed: "✗", excluded: "–" };
  const received = new WeakMap();
  const loads = new Map();

  // Runs one of the site's files, and gives what that hands to `receive`. Scripts load from disk too, where fetch is refused.
  // Browsers may keep a file for days, so without a `version` the host is asked.
  function run(name, version = Date.now()) {
    return new Promise((resolve, reject) => {
      const script = element("script", { src: new URL(`${name}.js?${version}`, own) });
      // A file that is cut short, or a sign-in page in its place, loads and hands over nothing.
      script.onload = script.onerror = () => {
        script.remove();
        if (received.has(script)) resolve(received.get(script));
        else reject(new Error(`${name}.js did not load`));
      };
      document.body.append(script);
    });
  }

  function receive(_name, data) {
    received.set(document.currentScript, data);
  }

  // As `run`, but only once, unless it fails.
  function load(name) {
    if (!loads.has(name)) {
      loads.set(name, run(name));
      loads.get(name).catch(() => forget(name));
    }
    return loads.get(name);
  }

  // The next `load` of that name asks the host again.
  const forget = (name) => loads.delete(name);

  // Strings become text nodes, so no data is ever read as HTML.
  function element(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children.flat().filter((child) => child || child === 0));
    return node;
  }

  const button = (label, onclick) => element("button", { type: "button", onclick }, label);

  const mark = (verdict, label = verdict) => element("span", { className: `ps-mark ps-${verdict}` }, `${SYMBOLS[verdict]} ${label}`);

  const number = (value) => value.toLocaleString("en");

  const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

  // Compares two names as people count.
  const natural = new Intl.Collator("en", { numeric: true }).compare;

  // With instant navigation, Material swaps pages without loading them.
  function onEachPage(setUp) {
    if (window.document$) window.document$.subscribe(setUp);
    else setUp();
  }

  return { root, run, receive, load, forget, element, button, mark, number, plural, natural, onEachPage };
})();
