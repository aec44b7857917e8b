// The form for a new game. Its house rules come from the fields that setup.json lists.
import { $, Seats, element } from "./widgets.js";

const game = () => $("[name=game]:checked").value;
const worded = (node, key) => ((node.dataset.word = key), node);

function inputFor({ name, value, choices, min, max, optional }) {
  const input = (properties) => element("input", { name, ...properties });
  if (choices) {
    const option = (choice) => new Option("", JSON.stringify(choice), false, choice === value);
    return element("select", { name }, ...choices.map((it) => worded(option(it), `choice.${it}`)));
  }
  if (typeof value === "boolean") return input({ type: "checkbox", checked: value });
  if (Array.isArray(value)) return input({ value: value.join(" "), pattern: "[0-9 ,]*" });
  return input({ type: "number", value: value ?? "", min, max, required: !optional });
}

function valueOf(input) {
  if (input.type === "checkbox") return input.checked;
  if (input.type === "number") return input.value === "" ? null : input.valueAsNumber;
  if (input.type === "text") return (input.value.match(/\d+/g) ?? []).map(Number);
  return JSON.parse(input.value);
}

export class GameForm {
  constructor(games, words) {
    Object.assign(this, { games, words });
    $(".games").onchange = $("#standard").onclick = () => this.#resetRules();
    $("#physical").onchange = () => this.translate();
    $("#options").oninput = () => this.#inputs().forEach((input) => input.setCustomValidity(""));
    $("form details").addEventListener("invalid", () => ($("form details").open = true), true);
    this.#resetRules();
  }

  // Put the current words on the whole page, and keep what was typed.
  translate() {
    this.seats = new Seats($("#seats"), this.words, this.seats?.read());
    this.seats.limit(this.games[game()].most, !$("#physical").checked);
    for (const node of document.querySelectorAll("[data-word]")) {
      node.textContent = this.words[node.dataset.word];
    }
  }

  read() {
    const options = {};
    for (const input of this.#inputs()) {
      const [name, part] = input.name.split("."); // such as "deck.lotus"
      options[name] = part ? { ...options[name], [part]: valueOf(input) } : valueOf(input);
    }
    return { game: game(), seats: this.seats.read(), options, physical: $("#physical").checked };
  }

  refuse({ field, index }) {
    if (field === "players") return this.seats.refuseName(index);
    const input = $(`#options [name^="${field}"]`);
    input.setCustomValidity(this.words[`invalid.${game()}.${field}`] ?? this.words.invalid);
    input.reportValidity();
  }

  #inputs() {
    return $("#options").querySelectorAll("[name]");
  }

  #resetRules() {
    const caption = ({ name }) => worded(element("span"), `option.${game()}.${name}`);
    const row = (field) => element("label", {}, caption(field), inputFor(field));
    $("#options").replaceChildren(...this.games[game()].options.map(row));
    this.translate();
  }
}
