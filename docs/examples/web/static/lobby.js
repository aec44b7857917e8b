import { $, api, element } from "./common.js";

const NAMES = ["Ana", "Ben", "Cleo", "Dev", "Eli", "Fay"];
const rows = () => [...document.querySelectorAll("#seats .seat")];
const nameIn = (row) => row.querySelector("input").value;

function addSeat(bot) {
  const row = $("#seat").content.firstElementChild.cloneNode(true);
  row.querySelector("input").value = NAMES.find((name) => !rows().map(nameIn).includes(name));
  row.querySelector("select").value = bot;
  row.querySelector("button").onclick = () => (row.remove(), limitSeats());
  $("#seats").append(row);
  limitSeats();
}

function limitSeats() {
  $("#add").disabled = rows().length >= $("[name=game]:checked").dataset.most;
  for (const row of rows()) row.querySelector("button").disabled = rows().length <= 2;
}

function linkFor({ name, key }) {
  const href = new URL(`play.html#${key}`, location).href;
  const item = element("li");
  item.append(element("a", `Play as ${name}`, { href, target: "_blank" }), element("code", href));
  return item;
}

$("form").onchange = limitSeats;
$("#add").onclick = () => addSeat("");
$("form").onsubmit = async (event) => {
  event.preventDefault();
  const game = $("[name=game]:checked").value;
  const seats = rows().map((row) => ({
    name: nameIn(row),
    bot: row.querySelector("select").value || null,
  }));
  try {
    const people = await api("games", { game, seats });
    if (people.length === 1) return location.assign(`play.html#${people[0].key}`);
    $("#links").replaceChildren(...people.map(linkFor));
    $("form").hidden = true;
    $("#dealt").hidden = false;
  } catch (error) {
    $("#error").textContent = error.message;
  }
};

addSeat("");
addSeat("greedy:memory=0.5");
