// Orders the results of the theme's search. search.py puts this in front of the theme's worker.
//
// Lunr still finds and highlights. But it adds up a score for each word, so no boost makes the rule
// that has all the words beat an entry that repeats one. Nor can it tell `view` from `View`.

const [SETUP, QUERY, RESULT] = [0, 2, 3]; // the worker's types of message
const FOR_PLAYERS = /^rules\/(?:(\w\w)\/)?(hopp|hamsters|rulings)\/(?!#in-code|#phases)/;
const DOTTED = /^\w+(\.[\w-]+)+/;
let entries, query; // `entries` is what is known of each section, by its location.

// This listener comes before the theme's, which so gets the message as it is changed here.
addEventListener("message", ({ data: message }) => {
  if (message.type === SETUP) {
    importScripts("../lunr/min/lunr.stemmer.support.min.js", "../lunr/min/lunr.de.min.js");
    const { config, docs } = message.data;
    entries = new Map(docs.map((doc) => [doc.location, entryOf(doc)]));
    // This field is never shown. Through it, lunr finds keywords, and words without their accents.
    config.fields.stems = { boost: 0.01 };
    for (const doc of docs) doc.stems = entries.get(doc.location).stems.join(" ");
  }
  if (message.type === QUERY) {
    const [typed, words] = [message.data.trim(), gistOf(message.data)];
    const stems = words.map(stem);
    const known = (it) => [...entries.values()].some((e) => e.forPlayers && worth(e.stems, it));
    query = { typed, words, stems, name: DOTTED.exec(typed)?.[0], byPlayer: stems.every(known) };
    message.data = [...words, ...stems].join(" ");
  }
});

const post = postMessage;
self.postMessage = (message) => {
  if (message.type === RESULT) message.data.items = ordered(message.data.items);
  post(message);
};

const wordsOf = (text) => [...new Set(text.normalize().toLowerCase().match(/[\p{L}\p{N}_]+/gu))];
const isFiller = (word) =>
  /^\D\D?$/.test(word) || FILLERS.includes(word) || !lunr.stopWordFilter(new lunr.Token(word));
const gistOf = (text) => wordsOf(text).filter((it, _, all) => !isFiller(it) || all.every(isFiller));

// "Blüten", "Blueten" and "Blute" all give "blut". A query does not tell its language.
function stem(word) {
  const plain = word.normalize("NFD").replace(/\p{M}/gu, "").replace("ß", "ss").replace("œ", "oe");
  return `${lunr.de.stemmer(lunr.stemmer(new lunr.Token(plain.replace(/([aou])e/g, "$1"))))}`;
}

function entryOf({ location, title, text }) {
  const [anchor, isApi] = [location.split("#")[1] ?? "", location.startsWith("api/")];
  const [forPlayers, lang = "en", page] = FOR_PLAYERS.exec(location) ?? [];
  const isRule = anchor.startsWith(`${page}-`);
  const unread = forPlayers ? /<pre>.*?<\/pre>|<.*?>|&\w+;/gs : /<.*?>|&\w+;/g;
  const stemsOf = (html) => wordsOf(html.replace(unread, " ")).map(stem);
  const titleStems = stemsOf(`${title} ${KEYWORDS[`${lang} ${anchor}`] ?? ""}`);
  return {
    titleStems,
    title: isApi ? "" : title.replace(/<.*?>/g, ""),
    stems: [...titleStems, ...stemsOf(isApi || isRule ? `${anchor} ${text}` : text)],
    path: isApi ? anchor.split(".") : [],
    ruleId: isRule && lang === "en" && anchor.replace("-", "."),
    forPlayers: Boolean(forPlayers),
    isRule,
    lang,
  };
}

// How well a dotted name fits an entry. It may leave out parts, as `Match.play` does, or end in a
// field, which its class describes.
function fit(name, { path, ruleId, stems }) {
  if (name === ruleId) return [Infinity, true, 0];
  const [typed, known] = [name, path.join(".")].map((it) => it.toLowerCase().split("."));
  const isField = known.at(-1) === typed.at(-2) && stems.includes(stem(typed.at(-1)));
  if (!known.at(-1).startsWith(typed.at(-1)) && !isField) return [0, false, 0];
  const shared = typed.filter((part) => known.includes(part)).length;
  return [shared, name.split(".").includes(path.at(-1)), -path.length];
}

// A word that only begins like the wanted one counts for less.
const worth = (stems, wanted) =>
  stems.includes(wanted) ? 1 : 0.75 * stems.some((it) => it.startsWith(wanted));

// What a result is judged by, most important first.
function merits({ location, score }) {
  const entry = entries.get(location);
  const count = (stems) => query.stems.reduce((sum, wanted) => sum + worth(stems, wanted), 0);
  const [found, inTitle] = [count(entry.stems), count(entry.titleStems)];
  return [
    ...(query.name ? fit(query.name, entry) : []),
    `${wordsOf(entry.title)}` === `${wordsOf(query.typed)}`,
    query.stems[1] ? `${gistOf(entry.title).map(stem)}` === `${query.stems}` : 0,
    query.byPlayer && entry.forPlayers,
    found,
    !entry.path.length && inTitle === found,
    inTitle,
    entry.isRule,
    entry.path.at(-1) === query.typed,
    entry.lang === "en",
    score,
  ];
}

// The theme wants a list of pages, each a list of its sections and itself, by falling score.
function ordered(pages) {
  const ranking = pages.flat().map((item) => ({ item, merits: merits(item) }));
  ranking.sort((a, b) => a.merits.map((merit, at) => merit - b.merits[at]).find(Boolean) ?? 0);
  for (const [at, { item }] of ranking.entries()) {
    if (!item.score) continue; // The page is only there to head its sections.
    const has = (word) => worth(entries.get(item.location).stems, stem(word)) > 0;
    item.score = at + 1;
    item.terms = Object.fromEntries(query.words.map((word) => [word, has(word)]));
  }
  const byScore = (a, b) => b.score - a.score;
  return pages.map((items) => items.sort(byScore)).sort(([a], [b]) => byScore(a, b));
}
