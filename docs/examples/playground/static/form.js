// The form for a new game. Its house rules come from the fields that setup.json lists.
import { keepRules, keptRules } from "./storage.js";
import { $, Seats, button, element, restoreForm } from "./widgets.js";

const game = () => $("[name=game]:checked").value;
const inputs = () => [...$("#options").querySelectorAll("[name]")];
const typedIn = (input) => (input.type === "checkbox" ? "checked" : "value");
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

function rowFor(field) {
  const caption = worded(element("span"), `option.${game()}.${field.name}`);
  const format = Array.isArray(field.value) && worded(element("small"), "list-format");
  const mayBeEmpty = field.optional && !field.choices;
  const hint = mayBeEmpty && worded(element("small"), `empty.${field.name}`);
  return element("label", {}, caption, inputFor(field), format, hint);
}

export class GameForm {
  constructor(games, words) {
    Object.assign(this, { games, words, seats: new Seats($("#seats"), words, restoreForm()) });
    $(".games").onchange = () => this.#changeGame();
    $("#options").oninput = () => this.#keepRules();
    // Any change may have mended a mistake: another player, say, means another pond.
    $("form").addEventListener("input", () => $("#mistake")?.remove());
    $("form details").addEventListener("invalid", () => ($("form details").open = true), true);
    this.#changeGame();
  }

  // Put the current words on the whole page, and keep what was typed.
  translate() {
    $("#mistake")?.remove();
    this.seats = new Seats($("#seats"), this.words, this.seats.read());
    this.seats.limit(this.games[game()].most);
    for (const node of document.querySelectorAll("[data-word]")) {
      node.textContent = this.words[node.dataset.word];
    }
    for (const input of inputs()) input.placeholder = this.words[`none.${input.name}`] ?? "";
  }

  read() {
    const options = {};
    for (const input of inputs()) {
      const [name, part] = input.name.split("."); // such as "deck.lotus"
      options[name] = part ? { ...options[name], [part]: valueOf(input) } : valueOf(input);
    }
    return { game: game(), seats: this.seats.read(), options, physical: $("#physical").checked };
  }

  // A field may have several inputs, as a deck of tiles has. None of them is then to blame alone.
  refuse({ field, index, text }) {
    if (field === "players") return this.seats.refuseName(index);
    const blamed = $("#options").querySelectorAll(`[name^="${field}"]`);
    const mistake = element("p", { id: "mistake", role: "alert", tabIndex: -1 }, text);
    $("#mistake")?.remove();
    $("form details").open = true;
    blamed[0].parentNode.before(mistake);
    (blamed.length > 1 ? mistake : blamed[0]).focus();
    mistake.scrollIntoView({ block: "center" });
  }

  #changeGame() {
    const choose = (name) => (this.#setRules(name), this.#keepRules());
    const offer = (name) => worded(button("", () => choose(name), { id: name }), name);
    $("#presets").replaceChildren(...Object.keys(this.games[game()].presets).map(offer));
    this.#setRules("standard");
    const kept = keptRules(game()) ?? {};
    for (const input of inputs()) input[typedIn(input)] = kept[input.name] ?? input[typedIn(input)];
  }

  #keepRules() {
    keepRules(game(), Object.fromEntries(inputs().map((it) => [it.name, it[typedIn(it)]])));
  }

  #setRules(preset) {
    $("#options").replaceChildren(...this.games[game()].presets[preset].map(rowFor));
    this.translate();
  }
}
