// Joins the board and the form to the engine.
import { Board } from "./board.js";
import { startEngine } from "./engine.js";
import { GameForm } from "./form.js";
import * as storage from "./storage.js";
import { $, ask, element, once, showGuide } from "./widgets.js";

const LARGEST_FILE = 5_000_000; // A film that is picked by mistake would freeze the page.
const ONLY_LOOKS = /^(hint|privately)/;
// A cached setup.json could name the wheel of an earlier release, which is gone.
const json = async (path) => (await fetch(path, { cache: "no-cache" })).json();
const exampleId = () => storage.parameter("example");

const setup = await json("setup.json");
const tags = [storage.parameter("lang"), storage.keptLanguage() ?? "", ...navigator.languages];
const wished = tags.map((tag) => tag.toLowerCase().split("-")[0]);
const words = {};
await loadWords(wished.find((lang) => setup.languages.includes(lang)) ?? "en");
const form = new GameForm(setup.games, words);
const board = new Board($("#table"), words, (action, { token }) => choose(action, token));
let call; // calls a method of session.py's Session
let scene; // the latest one

async function loadWords(lang) {
  Object.assign(words, await json(`words/${lang}.json`));
  document.documentElement.lang = $("#lang").value = lang;
}

const act = async (action, token) => follow(await call("act", { action, token }));

// What a person chooses at the table. It must not overwrite what another tab has played.
async function choose(action, token) {
  const harmless = ONLY_LOOKS.test(action) || exampleId();
  if (!(await (action === "again" ? mayBegin() : harmless || mayReplace()))) return;
  await act(action, token);
  storage.allowReplacing(scene.record); // A move that was refused or given up has replaced nothing.
}

// Do what an answer of the session says.
async function follow(answer) {
  if (answer.refusal) return board.refuse(answer.refusal.text, answer.refusal.href);
  if (answer.fresh) storage.dropParameter("example");
  if (answer.scene) {
    scene = answer.scene;
    $("#offline").textContent = storage.keepGame(scene.record) ? "" : words["not-kept"];
    $("#title").textContent = document.title = scene.title;
    await board.show(scene);
    if (scene !== answer.scene) return; // A later answer has taken over.
  }
  if (answer.remark) board.remark(answer.remark);
  if (answer.suggestion) board.suggest(answer.suggestion);
  const chosen = answer.question && (await ask(words, answer.question));
  if (chosen) await act(chosen.action);
  if (answer.scene === scene && scene?.more) await act("bot");
}

// Go to the table if there is a game to show, and else to the menu, with the reason.
function begin({ refusal, ...answer }) {
  const detail = refusal?.detail && element("small", { lang: "en" }, refusal.detail);
  $("#fault").replaceChildren(...[refusal?.text, detail].filter(Boolean));
  if (answer.scene) follow(answer);
  showTable(Boolean(answer.scene));
}

function showTable(shown) {
  [$("#table").hidden, $("#menu").hidden] = [!shown, shown];
  $("#current").hidden = !scene;
  $("#withdraw").hidden = Boolean(scene?.ranking);
  $("#resume").dataset.word = exampleId() ? "resume-example" : "resume";
  $("#resume").textContent = words[$("#resume").dataset.word];
  $("#kept").hidden = !(exampleId() && storage.lastGame());
  scrollTo(0, 0);
  $(shown ? "#board" : "#menu h1").focus({ preventScroll: true });
}

// Begin from the form or a file. What is wrong with it is told before anything is given up.
async function beginWith(method, args) {
  const fault = await call("fault", { method, arguments: args });
  if (fault.invalid) form.refuse(fault.invalid);
  else if (fault.refusal) begin(fault);
  else if (await mayBegin()) begin(await call(method, args));
}

function download(record) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(record)}`;
  element("a", { href, download: `${record.match(/^game: (\w+)/m)?.[1] ?? "game"}.txt` }).click();
}

async function goOnWith(record) {
  const answer = await call("resume", { record });
  if (answer.scene) storage.allowReplacing(record);
  begin(answer);
}

async function openExample(id) {
  const followedLink = performance.getEntriesByType("navigation")[0].type === "navigate";
  const record = !followedLink && storage.tabsGame(id); // A link starts an example afresh.
  if (record) return { ...(await call("resume", { record })), fresh: false };
  const position = new Map(await json("examples.json")).get(id);
  return position ? call("example", position) : { refusal: { text: words["no-example"] } };
}

// Ask before a game is lost: this tab's `own`, or one that another tab has kept.
async function mayReplace(own) {
  const kept = storage.keptGame();
  for (const record of new Set([own, storage.isAnothers(kept) && kept].filter(Boolean))) {
    const label = words[record === scene?.record ? "would-be-lost" : "other-game"];
    const answers = ["go-on", "download", "replace"].map((it) => ({ label: words[it], action: it }));
    let chosen;
    while ((chosen = await ask(words, { label, answers }))?.action === "download") download(record);
    if (chosen?.action === "go-on") await goOnWith(record);
    if (chosen?.action !== "replace") return false;
  }
  storage.allowReplacing(kept);
  return true;
}

const mayBegin = () =>
  mayReplace(scene && !exampleId() ? scene.begun && scene.record : storage.lastGame());

function giveUp(reason, detail) {
  $("#loading").hidden = true;
  $("#broken").replaceChildren(reason, element("small", { lang: "en" }, detail));
}

$("form").onsubmit = async (event) => {
  event.preventDefault();
  $("#deal").disabled = true;
  await beginWith("start", form.read());
  $("#deal").disabled = false;
};
$("#lang").onchange = async ({ target: { value: lang } }) => {
  storage.keepLanguage(lang);
  storage.dropParameter("lang");
  await loadWords(lang);
  form.translate();
  $("#fault").replaceChildren();
  await call?.("speak", { lang, words });
  if (scene) follow(await call("show"));
};
$("#open").onclick = () => $("#file").click();
$("#file").onchange = async ({ target }) => {
  const [file] = target.files;
  if (file.size > LARGEST_FILE) begin({ refusal: { text: words["too-large"] } });
  else await beginWith("open", { content: [...new Uint8Array(await file.arrayBuffer())] });
  target.value = ""; // Or the same file could not be chosen twice.
};
$("#download").onclick = () => download(scene.record);
$("#undo").onclick = once(() => choose("undo"));
$("#hint").onclick = once(() => board.send({ action: "hint" }));
$("#moves").onclick = once(() => board.showMoves());
$("#rules").onclick = once(async () => showGuide(words, await call("guide")));
$("#to-menu").onclick = once(() => showTable(false));
$("#resume").onclick = once(() => showTable(true));
$("#kept").onclick = once(() => goOnWith(storage.lastGame()));
$("#withdraw").onclick = once(() => (showTable(true), choose("withdraw")));

if (setup.engine) {
  const record = storage.lastGame();
  $("#menu").hidden = Boolean(record || exampleId());
  call = startEngine(
    setup.engine,
    (share) => ($("progress").value = share),
    (cause, detail) => giveUp(words[cause], detail),
  );
  $("#deal").disabled = $("#open").disabled = false; // The worker answers once it has started.
  await call("speak", { lang: $("#lang").value, words });
  $("#loading").hidden = true;
  if (exampleId()) begin(await openExample(exampleId()));
  else if (record) await goOnWith(record);
} else {
  giveUp(words["no-engine"]);
}
