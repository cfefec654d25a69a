// How typed text is matched, in search, the explorer and the trace: without regard to case, accents, quotes or separators.
(() => {
  const { element } = proofsite;
  const NOT_ASCII = /[^\0-\x7f]/;
  // Accents, the vowel points of Hebrew and Arabic, and what is invisible. The marks of other scripts make letters.
  const IGNORED = /[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652\u00ad\u200b-\u200f\ufe0f]/g;
  // Letters that Unicode does not take apart.
  const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ħ: "h", ı: "i", ς: "σ" };
  const LETTER = new RegExp(`[${Object.keys(LETTERS).join("")}]`, "g");
  // Punctuation, with the dashes and quotes of all scripts. Signs such as + = < % $ mean something, and must match.
  const SEPARATORS = "\\-_.,:;/\\\\|'\"`*~#@!?()[\\]{}¡¿«»·ʼ−\\u2010-\\u205e\\u3001-\\u3003\\u3008-\\u301f\\u30fb";
  const GAP = `[\\s${SEPARATORS}]`;
  const GAPS = new RegExp(`${GAP}+`);
  const SNIPPET_LEAD = 40;
  const SNIPPET_LENGTH = 150;

  function fold(text) {
    if (!NOT_ASCII.test(text)) return text.toLowerCase();
    const bare = text.normalize("NFKD").toLowerCase().replace(IGNORED, "");
    return bare.replace(LETTER, (letter) => LETTERS[letter]);
  }

  const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

  // The source of a regular expression for some folded text. `14f1` matches `14.f1`, and `a_b` matches `ab` and `a b`.
  function patternOf(text) {
    let pattern = "";
    for (const word of text.split(GAPS).filter(Boolean)) {
      // 1.2 is not 12.
      const partsNumbers = /\d$/.test(pattern) && /^\d/.test(word);
      if (pattern) pattern += partsNumbers ? `${GAP}+` : `${GAP}*`;
      pattern += [...word].map(escaped).join(`[${SEPARATORS}]*`);
    }
    return pattern;
  }

  // A text matches if it has all `terms`. `phrase` is those in their order, and `whole` that with nothing else.
  function parseQuery(typed) {
    const folded = fold(typed).trim();
    // Separators alone are looked for as they are.
    const phrase = patternOf(folded) || escaped(folded);
    const patterns = new Set(folded.split(/\s+/).map(patternOf).filter(Boolean));
    if (folded && !patterns.size) patterns.add(phrase);
    const terms = [...patterns].map((pattern) => new RegExp(pattern));
    return {
      folded,
      terms,
      phrase: new RegExp(phrase),
      whole: new RegExp(`^${GAP}*${phrase}${GAP}*$`),
      matches: (foldedText) => terms.every((term) => term.test(foldedText)),
    };
  }

  // For each position in the folded text, the one in the text itself.
  function originsOf(text) {
    const origins = [];
    let position = 0;
    for (const character of text) {
      for (let count = fold(character).length; count > 0; count--) origins.push(position);
      position += character.length;
    }
    return [...origins, position];
  }

  // The start and end of each match in a text, in order. Where the whole phrase is there, only that counts.
  function spansIn(text, query) {
    const folded = fold(text);
    const patterns = query.phrase.test(folded) ? [query.phrase] : query.terms;
    const matches = patterns.flatMap((pattern) => [...folded.matchAll(new RegExp(pattern, "g"))]);
    const spans = matches.map((match) => [match.index, match.index + match[0].length]);
    spans.sort((first, second) => first[0] - second[0]);
    if (!NOT_ASCII.test(text)) return spans;
    const origins = originsOf(text);
    return spans.map((span) => span.map((position) => origins[position]));
  }

  // A text as nodes, with what matches marked.
  function highlighted(text, query) {
    if (!query?.folded) return [text];
    const nodes = [];
    let done = 0;
    for (const [start, end] of spansIn(text, query)) {
      if (end <= done) continue;
      nodes.push(text.slice(done, start), element("mark", {}, text.slice(Math.max(start, done), end)));
      done = end;
    }
    return [...nodes, text.slice(done)];
  }

  // A place to cut a text, at or soon after a position: between words if there are any, and never within a character.
  function cutNear(text, position) {
    if (position <= 0) return 0;
    if (position >= text.length) return text.length;
    const space = text.slice(position, position + SNIPPET_LEAD / 2).indexOf(" ");
    if (space >= 0) return position + space + 1;
    return /[\udc00-\udfff]/.test(text[position]) ? position + 1 : position;
  }

  // The part of a text around its first match, as nodes.
  function snippet(text, query) {
    const line = text.replace(/`([^`]+)`/g, "$1").replace(/\s+/g, " ").trim();
    const [first] = query?.folded ? spansIn(line, query) : [];
    const start = first && line.length > SNIPPET_LENGTH ? cutNear(line, first[0] - SNIPPET_LEAD) : 0;
    const end = cutNear(line, start + SNIPPET_LENGTH);
    return [start ? "…" : "", ...highlighted(line.slice(start, end).trimEnd(), query), end < line.length ? "…" : ""];
  }

  Object.assign(proofsite, { fold, parseQuery, highlighted, snippet });
})();
