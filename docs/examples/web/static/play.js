// Joins the board to the server: it sends the clicks, and asks for news.
import { NoAnswer, api } from "./api.js";
import { Board } from "./board.js";
import { $, ask, showGuide } from "./widgets.js";

const POLL_MS = 1000;
const OWN_ROUTES = ["ready", "withdraw"];
const words = await (await fetch("words.json")).json();
const board = new Board($("main"), words, play);
let table; // the server's last answer
let queue = Promise.resolve();

async function play(action, { token }) {
  $("#sending").textContent = "Your move is on its way…";
  try {
    await (OWN_ROUTES.includes(action) ? api(action, {}) : api("actions", { action, token }));
  } catch (error) {
    // This stays until the table changes, because the server may answer again without the move.
    if (error instanceof NoAnswer) board.refuse("Your move may not have arrived. Try it again.");
    return report(error);
  } finally {
    $("#sending").textContent = "";
  }
  await refresh();
}

function report(error) {
  if (error instanceof NoAnswer) $("#offline").textContent = error.message;
  else board.refuse(error.message);
}

async function fetchNews() {
  const news = await api(table ? `table?since=${table.token}` : "table");
  $("#offline").textContent = "";
  if (news.token === table?.token && `${news.looking}` === `${table.looking}`) return;
  table = news;
  $("#title").textContent = document.title = news.title;
  $("#you").textContent = `You are ${news.names[news.update.view.seat]}`;
  await board.show(news);
}

// One request for news at a time, so that no event is shown twice.
const refresh = () => (queue = queue.then(fetchNews).catch(report));

async function showMenu() {
  const answers = [{ label: "New game", action: "new" }];
  const view = table?.update.view;
  const playing = view && !view.outcome && !view.withdrawn.includes(view.seat);
  if (playing) answers.push({ label: "Withdraw from this game", action: "withdraw" });
  const chosen = await ask(words, { label: "Menu", answers });
  if (chosen?.action === "new") location.assign("./");
  if (chosen?.action !== "withdraw") return;
  const label = "Withdraw for good? You take no more turns, and cannot win.";
  if (await ask(words, { label, answers: [chosen] })) await play("withdraw", table);
}

$("#menu").onclick = showMenu;
$("#moves").onclick = () => board.showMoves();
$("#rules").onclick = () => api("guide").then((guide) => showGuide(words, guide), report);
addEventListener("hashchange", () => location.reload());

for (;;) {
  await refresh();
  await new Promise((done) => setTimeout(done, POLL_MS));
  if (table?.update.view.outcome && !$("#offline").textContent) break;
}
