// The ids that a wrong name may have been meant for. They are only ever offered, never opened.
(() => {
  // How an id is like the name, best first.
  const SPELT_OTHERWISE = 0; // scene-1 and scene-001
  const BELOW = 1; // 6.4 and 6.4.1
  const CUT_SHORT = 2; // fee_summar and fee_summary
  const MISTYPED = 3; // fee_sumamry and fee_summary. Each further edit adds one.
  const MOST_EDITS = 3;
  const INSIDE = MISTYPED + MOST_EDITS; // summary and fee_summary

  const LONGEST_NAME = 500;
  const FEW = 10;
  const { natural } = proofsite;

  // The words and numbers of a name, each with a space after it, and with no accents or leading zeros.
  function skeleton(name) {
    const parts = name.normalize("NFKD").replace(/\p{M}/gu, "").match(/\p{L}+|\p{N}+/gu) ?? [];
    return parts.map((part) => `${part.replace(/^0+(?=.)/, "")} `).join("");
  }

  // Whether so many edits turn one text into the other. An edit adds, drops or changes a character, or swaps two.
  function isWithin(edits, first, second) {
    if (Math.abs(first.length - second.length) > edits) return false;
    if (first === second) return true;
    if (edits === 0) return false;
    let at = 0;
    while (first[at] === second[at]) at++;
    const skipping = (inFirst, inSecond) => isWithin(edits - 1, first.slice(at + inFirst), second.slice(at + inSecond));
    const isSwap = first[at] === second[at + 1] && first[at + 1] === second[at];
    return skipping(1, 1) || skipping(1, 0) || skipping(0, 1) || (isSwap && skipping(2, 2));
  }

  // Returns a function that gives the likeness of an entry of the index to a name, or null if there is none.
  function likenessTo(name) {
    // The address of an unusual id ends with a hash, which says nothing about its spelling.
    const stem = name.replace(/~[0-9a-f]*$/, "");
    const bones = skeleton(stem);
    const edits = Math.min(MOST_EDITS, Math.ceil((name.length - 1) / 4));
    return ({ key, slug }) => {
      if (key === name || (name !== stem && slug.startsWith(name))) return SPELT_OTHERWISE;
      const ownBones = skeleton(key);
      if (bones && ownBones === bones) return SPELT_OTHERWISE;
      if (bones && ownBones.startsWith(bones)) return BELOW;
      if (key.startsWith(name) || slug.startsWith(name)) return CUT_SHORT;
      for (let count = 1; count <= edits; count++) {
        if (isWithin(count, name, key)) return MISTYPED + count - 1;
      }
      if (name.length > 2 && key.includes(name)) return INSIDE;
      if (key.length > 2 && name.startsWith(key)) return INSIDE;
      return null;
    };
  }

  // Returns the entries that are like a name, best first. Among equals, a higher `closeness` comes first.
  function nearMisses(name, entries, closeness) {
    const wanted = name.toLowerCase().slice(0, LONGEST_NAME);
    const likenessOf = likenessTo(wanted);
    const found = [];
    for (const entry of entries) {
      const likeness = likenessOf(entry);
      if (likeness === null) continue;
      // One lost character is likelier than several. What lies below a name is listed as people count.
      const gap = likeness === BELOW ? 0 : Math.abs(entry.key.length - wanted.length);
      found.push({ entry, likeness, gap, closeness: closeness(entry) });
    }
    found.sort((a, b) => a.likeness - b.likeness || b.closeness - a.closeness || a.gap - b.gap || natural(a.entry.id, b.entry.id));
    // All that start with the name are kept. The others only fill a short list.
    return found.filter(({ likeness }, index) => likeness <= CUT_SHORT || index < FEW).map(({ entry }) => entry);
  }

  Object.assign(proofsite, { nearMisses });
})();
