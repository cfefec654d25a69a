// The explorer's filters and orders: which items a view has, and what each filter offers.
"use strict";
proofsite.explorer = {};
(() => {
  const WORST_FIRST = ["failed", "unverified", "unsupported", "partial", "verified", "excluded"];
  const COUNTED = WORST_FIRST.slice(0, -1);
  // The label of each filter, by its name in the address.
  const FACETS = {
    verdict: "Verdict",
    basis: "Proof comes from",
    status: "Status in the data",
    state: "State of the task",
    tier: "Tier",
    layer: "Result in a layer",
    word: "Word in a layer",
    environment: "Environment",
    trace: "Missing links",
    finding: "Finding",
    proof: "How it was proven",
    dark: "Subsystem is switched off",
  };
  const FILTERS = { source: "Source", group: "Group", ...FACETS };
  const BASES = new Map(Object.entries({ run: "this run", record: "a checked record", word: "typed evidence" }));
  // A layer or an environment passes. Only an item is verified.
  const OUTCOMES = new Map(Object.entries({ verified: "passed", partial: "partly passed", unverified: "not passed" }));
  const { natural } = proofsite;

  // As the counts on pages compare words: `ß` is `ss`, and the two small sigmas are one letter.
  const caseless = (text) => text.toLowerCase().toUpperCase();

  // Takes apart `NAME:failed,partial`. The name may hold colons and commas itself, and alone it stands for any verdict.
  function splitWithin(value) {
    const colon = value.lastIndexOf(":");
    const verdicts = value.slice(colon + 1).toLowerCase().split(",");
    if (colon < 0 || !verdicts.every((verdict) => WORST_FIRST.includes(verdict))) return [value, WORST_FIRST];
    return [value.slice(0, colon), verdicts];
  }

  const isWithin = (name) => name === "layer" || name === "environment";

  // The values of a facet that a filter lets through, each made caseless.
  function accepted(name, value) {
    if (name === "verdict") return caseless(value).split(",");
    if (!isWithin(name)) return [caseless(value)];
    const [place, verdicts] = splitWithin(value);
    return verdicts.map((verdict) => caseless(`${place}:${verdict}`));
  }

  const valuesOf = (set, name) => set.pairs.filter(([key, value]) => key === name && value).map(([, value]) => value);

  function verdictsLabel(verdicts, words = new Map()) {
    if (verdicts.length === COUNTED.length && COUNTED.every((verdict) => verdicts.includes(verdict))) return "all but excluded";
    return verdicts.map((verdict) => words.get(verdict) ?? verdict).join(" or ");
  }

  class Filters {
    #items;
    #layers;
    #sorted = new Map();
    #setsBySource = new Map();

    constructor(items) {
      this.#items = items;
      this.#layers = new Map(items.sources.flatMap((source) => source.layers));
    }

    // The items of a view, in its order. `hasText` tells whether one matches the view's text.
    select(view, hasText) {
      const wanted = Object.keys(FACETS).filter((name) => view[name]).map((name) => [name, accepted(name, view[name])]);
      const fits = (set) => wanted.every(([name, values]) => valuesOf(set, name).some((value) => values.includes(caseless(value))));
      const sets = new Set(this.#items.sets.filter(fits));
      const group = caseless(view.group ?? "");
      return this.#inOrder(view.sort || "verdict").filter((item) => {
        if (view.source && item.source !== view.source) return false;
        if (group && caseless(item.group) !== group) return false;
        return sets.has(item.facets) && hasText(item);
      });
    }

    // The values that a filter offers within a source, or within all. It offers none if they would narrow nothing.
    choices(name, source) {
      const { groups } = this.#items;
      if (name === "source") return [...new Set(groups.map((group) => group.source))];
      if (name === "group") return [...new Set(groups.filter((group) => !source || group.source === source).map((group) => group.id))];
      const lists = this.#setsOf(source).map((set) => valuesOf(set, name));
      const values = new Set(lists.flat());
      if (name === "verdict") return WORST_FIRST.filter((verdict) => values.has(verdict));
      if (values.size === 1 && lists.every((list) => list.length)) return [];
      if (name === "environment") for (const value of [...values]) values.add(splitWithin(value)[0]);
      // A filter takes no heed of case, so each spelling would give the same items.
      const distinct = [...new Map([...values].map((value) => [caseless(value), value])).values()].sort(natural);
      if (name !== "layer" && name !== "word") return distinct;
      const layers = [...this.#layers.keys()];
      const position = (value) => layers.indexOf(this.#layerOf(value));
      return distinct.sort((first, second) => position(first) - position(second));
    }

    // What a filter's value is called.
    label(name, value) {
      if (name === "source") return this.#items.sourceLabel(value);
      if (name === "verdict") return verdictsLabel(value.split(","));
      if (name === "basis") return BASES.get(value) ?? value;
      if (isWithin(name)) {
        const [place, verdicts] = splitWithin(value);
        const label = name === "layer" ? (this.#layers.get(place) ?? place) : place;
        return verdicts === WORST_FIRST ? label : `${label}: ${verdictsLabel(verdicts, OUTCOMES)}`;
      }
      const layer = name === "word" && this.#layerOf(value);
      if (layer) return `${this.#layers.get(layer)}: ${value.slice(layer.length + 1)}`;
      const source = this.#items.sources.find(({ labels }) => Object.hasOwn(labels[name] ?? {}, value));
      return source ? source.labels[name][value] : value;
    }

    // The longest name of a layer that a value starts with, since both may hold colons.
    #layerOf(value) {
      const names = [...this.#layers.keys()].filter((name) => value.startsWith(`${name}:`));
      return names.sort((first, second) => second.length - first.length)[0];
    }

    #setsOf(source) {
      if (!source) return this.#items.sets;
      if (!this.#setsBySource.has(source)) {
        const own = this.#items.current.filter((item) => item.source === source);
        this.#setsBySource.set(source, [...new Set(own.map((item) => item.facets))]);
      }
      return this.#setsBySource.get(source);
    }

    // An order is the name of a column, with a minus before it for the reverse.
    #inOrder(order) {
      const column = order.replace(/^-/, "");
      if (!this.#sorted.has(column)) this.#sorted.set(column, this.#sortedBy(column));
      const sorted = this.#sorted.get(column);
      return order.startsWith("-") ? [...sorted].reverse() : sorted;
    }

    #sortedBy(column) {
      const { current, placeOf, titleOf } = this.#items;
      const readers = { id: (item) => item.id, verdict: (item) => item.facets.verdict, status: (item) => item.facets.status, group: placeOf, title: titleOf };
      if (!Object.hasOwn(readers, column)) return current;
      const valueOf = readers[column];
      // Only distinct values go through the collator, which is slow.
      const values = column === "verdict" ? WORST_FIRST : [...new Set(current.map(valueOf))].sort(natural);
      const buckets = new Map(values.map((value) => [value, []]));
      for (const item of current) buckets.get(valueOf(item)).push(item);
      return [...buckets.values()].flat();
    }
  }

  Object.assign(proofsite.explorer, { FILTERS, BASES, Filters, valuesOf, splitWithin });
})();
