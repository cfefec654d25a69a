// The sets of data that the build writes. Those of two builds are never used together.
(() => {
  const { run, element, button, onEachPage } = proofsite;
  // The last that was loaded of each set. It serves a later build too, if its version still holds.
  const sets = new Map();

  async function loadFile(name, wanted) {
    let [version, data] = await run(name, wanted);
    // A cache may hold another version under this address, from the moment of a publish.
    if (version !== wanted) [version, data] = await run(name);
    if (version !== wanted) throw new Error(`${name}.js is of another build`);
    return data;
  }

  async function loadSet(name, { version, parts }) {
    if (!parts) return loadFile(name, version);
    const slices = Array.from({ length: parts }, (_, index) => loadFile(`${name}.${index + 1}`, version));
    return JSON.parse((await Promise.all(slices)).join(""));
  }

  // The build that the host has when this is first asked for data.
  class Build {
    #versions = null;

    // Gives a set of this build, or fails. `prepare` turns it into what is kept.
    async load(name, prepare = (data) => data) {
      if (!this.#versions) {
        this.#versions = run("versions");
        this.#versions.catch(() => (this.#versions = null));
      }
      const wanted = (await this.#versions)[name];
      if (sets.get(name)?.version !== wanted.version) {
        const set = { version: wanted.version, data: loadSet(name, wanted).then(prepare) };
        sets.set(name, set);
        set.data.catch(() => {
          if (sets.get(name) === set) sets.delete(name);
        });
      }
      return sets.get(name).data;
    }

    // With the host out of reach, this build is the latest that is known.
    async isOutdated() {
      if (!this.#versions) return false;
      try {
        const [own, latest] = await Promise.all([this.#versions, run("versions")]);
        return JSON.stringify(own) !== JSON.stringify(latest);
      } catch {
        return false;
      }
    }
  }

  let ofPage = new Build();
  onEachPage(() => (ofPage = new Build()));
  const pageBuild = () => ofPage;
  const loadData = (name) => ofPage.load(name);

  // Calls a function when the reader comes back to the tab, in which time the site may have been published again.
  function onReturn(listener) {
    addEventListener("focus", listener);
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) listener();
    });
  }

  // A place to say that some data did not load or is old, with a button to mend that.
  function makeNotice() {
    const node = element("div", { className: "ps-notice", role: "alert" });

    function say(text, label, action) {
      // A reader would announce it again, and its button would lose the focus.
      if (node.firstChild?.textContent === text) return;
      node.replaceChildren(element("b", {}, text), button(label, action));
    }

    return { node, say, clear: () => node.replaceChildren() };
  }

  Object.assign(proofsite, { Build, pageBuild, loadData, onReturn, makeNotice });
})();
