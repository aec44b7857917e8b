// Joins the board and the form to the engine.
import { Board } from "./board.js";
import { startEngine } from "./engine.js";
import { GameForm } from "./form.js";
import { exampleId, keepGame, keepLanguage, keptGame, keptLanguage } from "./storage.js";
import { $, ask, element, once, showGuide } from "./widgets.js";

const LARGEST_FILE = 5_000_000; // A film that is picked by mistake would freeze the page.
const json = async (path) => (await fetch(path)).json();

const setup = await json("setup.json");
const wished = [keptLanguage(), ...navigator.languages.map((tag) => tag.split("-")[0])];
const words = {};
await loadWords(wished.find((lang) => setup.languages.includes(lang)) ?? "en");
const form = new GameForm(setup.games, words);
const board = new Board($("#table"), words, (action, { token }) => act(action, token));
let call; // calls a method of session.py's Session
let scene; // the latest one

async function loadWords(lang) {
  Object.assign(words, await json(`words/${lang}.json`));
  document.documentElement.lang = $("#lang").value = lang;
}

const act = async (action, token) => follow(await call("act", { action, token }));

// Do what an answer of the session says.
async function follow(answer) {
  if (answer.refusal) return board.refuse(answer.refusal.text, answer.refusal.href);
  if (answer.fresh) history.replaceState(null, "", location.pathname); // It is no example.
  if (answer.fresh || answer.undone) board.log.replaceChildren();
  if (answer.scene) {
    scene = answer.scene;
    $("#offline").textContent = keepGame(scene.record) ? "" : words["not-kept"];
    $("#title").textContent = document.title = scene.title;
    await board.show(scene);
    if (scene !== answer.scene) return; // A later answer has taken over.
  }
  if (answer.suggestion) board.suggest(answer.suggestion);
  const chosen = answer.question && (await ask(words, answer.question));
  if (chosen) await act(chosen.action);
  if (answer.scene === scene && scene?.more) await act("bot");
}

// Go to the table if there is a game to show, and else to the menu, with the reason.
function begin(answer) {
  $("#fault").textContent = answer.refusal?.text ?? "";
  if (answer.scene) follow(answer);
  showTable(Boolean(answer.scene));
}

function showTable(shown) {
  [$("#table").hidden, $("#menu").hidden] = [!shown, shown];
  $("#current").hidden = !scene;
  scrollTo(0, 0);
  $(shown ? "#board" : "#menu h1").focus({ preventScroll: true });
}

async function openGame(file) {
  if (file.size > LARGEST_FILE) return { refusal: { text: words["too-large"] } };
  return call("open", { content: [...new Uint8Array(await file.arrayBuffer())] });
}

async function openExample(id) {
  const position = new Map(await json("examples.json")).get(id);
  return position ? call("example", position) : { refusal: { text: words["no-example"] } };
}

async function mayReplaceGame() {
  if (!scene?.unfinished || exampleId()) return true;
  const answers = [{ label: words.replace, action: "replace" }];
  return Boolean(await ask(words, { label: words["would-be-lost"], answers }));
}

function giveUp(reason) {
  $("#loading").hidden = true;
  $("#broken").textContent = reason;
}

$("form").onsubmit = async (event) => {
  event.preventDefault();
  if (!(await mayReplaceGame())) return;
  $("#deal").disabled = true;
  const answer = await call("start", form.read());
  $("#deal").disabled = false;
  if (answer.invalid) form.refuse(answer.invalid);
  else begin(answer);
};
$("#lang").onchange = async ({ target: { value: lang } }) => {
  keepLanguage(lang);
  await loadWords(lang);
  form.translate();
  board.log.replaceChildren();
  await call?.("speak", { lang, words });
  if (scene) follow(await call("show"));
};
$("#open").onclick = () => $("#file").click();
$("#file").onchange = async ({ target }) => {
  if (await mayReplaceGame()) begin(await openGame(target.files[0]));
  target.value = ""; // Or the same file could not be chosen twice.
};
$("#download").onclick = () => {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(scene.record)}`;
  element("a", { href, download: scene.file }).click();
};
$("#undo").onclick = once(() => act("undo"));
$("#hint").onclick = once(() => act("hint"));
$("#rules").onclick = once(async () => showGuide(words, await call("guide")));
$("#to-menu").onclick = once(() => showTable(false));
$("#resume").onclick = once(() => showTable(true));

if (setup.engine) {
  const followedLink = performance.getEntriesByType("navigation")[0].type === "navigate";
  const record = exampleId() && followedLink ? null : keptGame(); // An example starts afresh.
  $("#menu").hidden = Boolean(record || exampleId());
  call = startEngine(
    setup.engine,
    (share) => ($("progress").value = share),
    (reason) => giveUp(`${words.failed} (${reason})`),
  );
  $("#deal").disabled = $("#open").disabled = false; // The worker answers once it has started.
  await call("speak", { lang: $("#lang").value, words });
  $("#loading").hidden = true;
  if (record) begin({ ...(await openGame(new Blob([record]))), fresh: false });
  else if (exampleId()) begin(await openExample(exampleId()));
} else {
  giveUp(words["no-engine"]);
}
