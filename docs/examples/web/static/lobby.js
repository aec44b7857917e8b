import { api } from "./api.js";
import { $, Seats, element, restoreForm } from "./widgets.js";

const seats = new Seats($("#seats"), await (await fetch("words.json")).json(), restoreForm());
const game = () => $("[name=game]:checked");

function linkFor({ name, key }) {
  const href = new URL(`play.html#${key}`, location).href;
  const link = element("a", { href, target: "_blank" }, `Play as ${name}`);
  return element("li", {}, link, element("code", {}, href));
}

// The links are kept in the browser's history, which outlasts a reload.
function draw() {
  const people = history.state ?? [];
  $("#links").replaceChildren(...people.map(linkFor));
  $("form").hidden = people.length > 0;
  $("#dealt").hidden = people.length === 0;
  $("#deal").disabled = false;
  seats.limit(game().dataset.most);
}

$(".games").onchange = () => seats.limit(game().dataset.most);
$("form").onsubmit = async (event) => {
  event.preventDefault();
  $("#deal").disabled = true;
  $("#error").textContent = "";
  try {
    const people = await api("games", { game: game().value, seats: seats.read() });
    if (people.length === 1) return location.assign(`play.html#${people[0].key}`);
    history.pushState(people, "");
    draw();
  } catch (error) {
    draw();
    if (error.seat === undefined) $("#error").textContent = error.message;
    else seats.refuseName(error.seat);
  }
};
onpopstate = onpageshow = draw;
draw();
