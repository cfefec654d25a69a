// Finding items by the texts of their pages. That index is large, and is loaded apart from the items.
(() => {
  const { pageBuild, fold, snippet, element } = proofsite;
  const [UNTRIED, FOUND, ABSENT] = [0, 1, 2];
  const MOST_SNIPPETS = 2;

  // Distinct texts with their labels, and in `rows` the numbers of those that each entry has.
  function preparePool({ labels, texts, rows }) {
    const folded = new Array(texts.length);
    return { labels, texts, rows, foldedText: (number) => (folded[number] ??= fold(texts[number])) };
  }

  const prepareWords = ({ own, other }) => ({ own: preparePool(own), other: preparePool(other) });

  const loadWords = (build = pageBuild()) => build.load("words", prepareWords);

  // Gives a function that tells whether an entry has a pattern in some pool. Each text is tried once.
  function finder(pool, pattern) {
    const answers = new Uint8Array(pool.texts.length);
    return (entry) => {
      for (const number of pool.rows[entry.row]) {
        if (answers[number] === UNTRIED) answers[number] = pattern.test(pool.foldedText(number)) ? FOUND : ABSENT;
        if (answers[number] === FOUND) return true;
      }
      return false;
    };
  }

  // What a list shows of every entry, folded.
  const headOf = (entry) => (entry.head ??= fold(`${entry.id}\n${entry.title}`));

  // Gives tests of where an entry has all the terms of a query. Each takes in the one before.
  function matcher(query, words) {
    const inHead = (entry) => query.matches(headOf(entry));
    if (!words) return { inHead, asPhrase: () => false, inOwnText: inHead, anywhere: inHead };
    const terms = query.terms.map((term) => ({ term, inOwn: finder(words.own, term), inOther: finder(words.other, term) }));
    return {
      inHead,
      asPhrase: terms.length === 1 ? terms[0].inOwn : finder(words.own, query.phrase),
      inOwnText: (entry) => terms.every(({ term, inOwn }) => term.test(headOf(entry)) || inOwn(entry)),
      anywhere: (entry) => terms.every(({ term, inOwn, inOther }) => term.test(headOf(entry)) || inOwn(entry) || inOther(entry)),
    };
  }

  function textsOf(entry, pool) {
    return pool.rows[entry.row].map((number) => ({ label: pool.labels[number], text: pool.texts[number], folded: pool.foldedText(number) }));
  }

  // The text with the whole phrase, or else the first with the most of some terms.
  function bestText(texts, terms, query) {
    const score = ({ folded }) => terms.filter((term) => term.test(folded)).length + Number(query.phrase.test(folded));
    const scores = texts.map(score);
    const best = Math.max(0, ...scores);
    return best ? texts[scores.indexOf(best)] : null;
  }

  // Lines that show why an entry matches, where its id and title do not.
  function snippetsOf(entry, query, words) {
    if (!words || entry.fate) return [];
    const texts = [...textsOf(entry, words.own), ...textsOf(entry, words.other)];
    const lines = [];
    let unseen = query.terms.filter((term) => !term.test(headOf(entry)));
    while (unseen.length && lines.length < MOST_SNIPPETS) {
      const best = bestText(texts, unseen, query);
      if (!best) break;
      const label = best.label && element("i", {}, `${best.label.replace(/[_.]/g, " ")}: `);
      lines.push(element("small", { className: "ps-snippet" }, label, snippet(best.text, query)));
      unseen = unseen.filter((term) => !term.test(best.folded));
    }
    return lines;
  }

  Object.assign(proofsite, { loadWords, matcher, snippetsOf });
})();
