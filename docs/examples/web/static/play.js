// The page knows no rule. It shows what the server sends, and turns clicks into notation.
import { $, api, element } from "./common.js";

const EVENT_MS = 650;
const POLL_MS = 800;
const PLACES = "[data-slot], [data-pad]";
// The actions made by clicking on the board, and what to ask for. The rest become buttons.
const CLICKS = {
  bird: "Choose a card for the bird.",
  reveal: "Turn up a card.",
  move: "Choose a pad to move to.",
  peek: "Choose a pad to peek under.",
  shift: "Choose a flower, then the pad to shift it to.",
};

let table; // the server's last answer
let words = []; // the action that the clicks are spelling, such as ["shift", "b2"]
let busy = true; // while an action is sent or played out
let sent = false; // from the answer to an action until the table is drawn again
let hurry = false; // after a click on Skip
let wake = () => {};

const pause = (ms) => new Promise((done) => setTimeout((wake = done), ms));
const placeOf = (node) => node.dataset.slot ?? node.dataset.pad;
const verbOf = (action) => action.split(" ")[0];
const names = (seats) => seats.map((seat) => table.names[seat]).join(" and ");
const button = (text, onclick, more) => element("button", text, { onclick, ...more });
const continuing = (start) => table.actions.filter((a) => `${a} `.startsWith(`${start.join(" ")} `));

function show(svg, status, buttons) {
  $("#board").innerHTML = svg; // The library escapes the names in its pictures.
  $("#status").textContent = status;
  // Skip stays in place from frame to frame, or a click on it could get lost.
  if (buttons[0] !== $("#buttons").firstChild) $("#buttons").replaceChildren(...buttons);
  $("#board").ariaBusy = busy;
}

function label(action) {
  const [verb, player, value] = action.split(" ");
  const name = player && table.names[player.slice(1) - 1];
  const labels = { leave: "Go ashore", end: "End turn", steal: `Steal from ${name}` };
  return { ...labels, reuse: `Hop by ${name}'s ${value}` }[verb] ?? action;
}

function drawTable() {
  const { svg, view, looking, actions } = table;
  if (view.outcome) {
    const { winners } = view.outcome;
    return show(svg, `${names(winners)} ${winners.length > 1 ? "share the win" : "wins"}!`, []);
  }
  if (looking.includes(view.seat)) {
    const ready = button("I am ready", () => send("ready", {}), { className: "primary" });
    return show(svg, "Memorise the cards. You get no second look.", [ready]);
  }
  if (!actions.length) {
    return show(svg, `Waiting for ${names(looking.length ? looking : [view.to_move])}.`, []);
  }
  const verbs = Object.keys(CLICKS).filter((verb) => continuing([verb]).length);
  if (!words.length) words = verbs.slice(0, 1);
  const modes = verbs.map((verb) =>
    button(verb, () => spell([verb]), { className: "mode", ariaPressed: verb === words[0] }),
  );
  const others = actions.filter((action) => !(verbOf(action) in CLICKS));
  show(svg, `Your turn. ${CLICKS[words[0]] ?? ""}`, [
    ...(modes.length > 1 ? modes : []),
    ...others.map((action) => button(label(action), () => play(action), { value: action })),
  ]);
  $("#board > svg").role = "group"; // A screen reader does not look inside an "img".
  for (const node of $("#board").querySelectorAll(PLACES)) {
    node.classList.toggle("chosen", words.includes(placeOf(node)));
    if (!continuing([...words, placeOf(node)]).length) continue;
    const ariaLabel = [...words, placeOf(node)].join(" ");
    Object.assign(node, { role: "button", tabIndex: 0, ariaLabel });
  }
}

function spell(start) {
  words = start;
  drawTable();
}

function choose(event) {
  const node = event.target.closest(`${PLACES}, [data-actions]`);
  if (busy || !node) return;
  if (!placeOf(node)) return play(node.dataset.actions); // a penalty card, or someone to rob
  if (!words.length) return;
  if (words.includes(placeOf(node))) return spell(words.slice(0, 1));
  const next = [...words, placeOf(node)];
  if (next[0] === "shift" && next.length < 3) return continuing(next).length && spell(next);
  play(next.join(" ")); // Even if it is illegal: the server says why.
}

const play = (action) => send("actions", { action, token: table.token });

async function send(path, body) {
  if (busy) return;
  $("#board").ariaBusy = busy = true;
  $("#error").textContent = "";
  await api(path, body).catch((error) => ($("#error").textContent = error.message));
  sent = true;
  wake();
}

async function playOut(frames) {
  busy = true;
  hurry = false;
  const skip = button("Skip", () => ((hurry = true), wake()), { id: "skip" });
  for (const { svg, text } of frames) {
    show(svg, text, [skip]);
    $("#log").prepend(element("li", text));
    $("#log").children[7]?.remove(); // A long log would do the remembering for you.
    if (!hurry) await pause(EVENT_MS);
  }
}

async function refresh() {
  const before = sent ? undefined : table;
  const news = await api(table ? `table?since=${table.token}` : "table");
  if (news.token === before?.token && `${news.looking}` === `${before.looking}`) return;
  sent = false;
  await playOut(news.frames);
  table = news;
  busy = false;
  $("#title").textContent = document.title = news.title;
  $("#you").textContent = `You are ${names([news.view.seat])}`;
  spell([]);
}

$("#board").onclick = choose;
$("#board").addEventListener("keydown", (event) => event.key === "Enter" && choose(event));
addEventListener("hashchange", () => location.reload());

for (let failure; ; ) {
  try {
    await refresh();
    if ($("#error").textContent === failure) $("#error").textContent = "";
    failure = undefined;
    if (table.view.outcome) break;
  } catch (error) {
    $("#error").textContent = failure = error.message;
  }
  if (!sent || failure) await pause(POLL_MS);
}
