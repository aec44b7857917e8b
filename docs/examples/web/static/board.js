// The board knows no rule. It shows the scenes of scenes.py, and reports what a click chose.
import { ask, button, element, once } from "./widgets.js";

const PLACES = "[data-slot], [data-pad], [data-penalty], [data-player]";
const LOG_LENGTH = 8; // A long log would do the remembering for you.
const readingTime = (text) => 300 + 13 * text.length;

function placeOf(node) {
  const { slot, pad, player, penalty } = node.dataset;
  return slot ?? pad ?? player ?? `${node.closest("[data-player]").dataset.player} ${penalty}`;
}

const leadsTo = (action) => (choice) =>
  choice.action === action ||
  Object.values(choice.clicks ?? choice.answers ?? {}).some(leadsTo(action));

export class Board {
  #scene;
  #mode = 0; // which of the scene's modes a click is in, such as moving or peeking
  #chosen; // the first of two places, such as a flower to shift
  #suggestion;
  #sending = false;
  #showing; // the scene whose frames are being played out
  #hurry = false;
  #wake = () => {};

  // `play(action, scene)` is called with an action's notation. Clicks wait for its promise.
  constructor(root, words, play) {
    Object.assign(this, { words, play });
    const part = (tag, id, more) => (this[id] = element(tag, { id, ...more }));
    const message = element(
      "div",
      { id: "message" },
      part("p", "status", { role: "status" }),
      part("p", "error", { role: "alert" }),
      part("p", "note"),
    );
    // Skip has a place of its own for good, so a late click on it can land on nothing else.
    part("button", "skip", { textContent: words.skip, ariaDisabled: true }).onclick = () => {
      this.#hurry = this.#running;
      this.#wake();
    };
    root.append(
      part("div", "board", { tabIndex: -1, ariaBusy: true }),
      element(
        "section",
        { id: "dock", className: "card" },
        message,
        this.skip,
        part("p", "buttons"),
      ),
      part("ol", "log", { className: "card" }),
    );
    this.board.onclick = once((event) => this.#click(event.target));
    this.board.onkeydown = (event) => {
      if (event.key === "Escape" && this.#chosen) this.#choose(this.#mode);
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!event.repeat) this.#click(event.target);
    };
  }

  // Play out the scene's frames, then offer its choices. A newer scene cuts an older one short.
  async show(scene) {
    this.#showing = scene;
    this.#suggestion = undefined;
    this.#wake();
    this.refuse();
    for (const { svg, text } of scene.frames) {
      this.log.prepend(element("li", {}, text));
      this.log.children[LOG_LENGTH]?.remove();
      if (this.#hurry) continue;
      this.#draw(svg, text);
      await this.#pause(readingTime(text));
      if (this.#showing !== scene) return;
    }
    this.#showing = undefined;
    this.#hurry &&= scene.more; // One Skip lasts until the bots have finished.
    const sameTurn = scene.token === this.#scene?.token; // as after a change of language
    this.#scene = scene;
    this.#choose(sameTurn && scene.modes[this.#mode] ? this.#mode : 0);
  }

  // Say why a click did nothing, with a link if there is one. Without a text, clear the message.
  refuse(text = "", href = "") {
    const link = href && element("a", { href, target: "_blank" }, this.words["see-rule"]);
    this.error.replaceChildren(...(link ? [text, " ", link] : text ? [text] : []));
  }

  // Point to a legal action, in the mode that it belongs to.
  suggest(suggestion) {
    this.#suggestion = suggestion;
    this.#choose(Math.max(0, this.#scene.modes.findIndex(leadsTo(suggestion.action))));
    this.#point();
  }

  #point() {
    const [leads, { buttons }] = [leadsTo(this.#suggestion.action), this.#scene];
    this.note.textContent = this.#suggestion.text;
    for (const node of this.board.querySelectorAll("[role=button]")) {
      node.classList.toggle("suggested", leads(this.#step().clicks[placeOf(node)]));
    }
    const offered = [...this.buttons.children].slice(-buttons.length);
    offered[buttons.findIndex(leads)]?.classList.add("suggested");
  }

  #pause(ms) {
    return new Promise((done) => setTimeout((this.#wake = done), ms));
  }

  get #running() {
    return Boolean(this.#showing || this.#scene?.more);
  }

  #step() {
    const mode = this.#scene.modes[this.#mode];
    return this.#chosen ? mode.clicks[this.#chosen] : mode;
  }

  #click(target) {
    const node = target.closest(PLACES);
    if (!node || !this.#scene) return;
    if (this.#running || this.#sending) return this.refuse(this.words.moment);
    const place = placeOf(node);
    const choice = this.#step().clicks[place];
    if (place === this.#chosen) this.#choose(this.#mode);
    else if (choice?.clicks) this.#chooseFirst(place);
    else if (choice) this.#send(choice);
    else this.refuse(this.words["nothing-here"]);
  }

  // A suggestion of two places goes on to point at the second.
  #chooseFirst(place) {
    this.#choose(this.#mode, place);
    if (this.#suggestion) this.#point();
  }

  // An illegal choice is sent too, so that the engine can say why.
  async #send(choice) {
    const scene = this.#scene;
    if (choice.answers) choice = await ask(this.words, choice);
    if (!choice || this.#sending) return;
    this.refuse();
    this.board.ariaBusy = this.#sending = true;
    try {
      await this.play(choice.action, scene);
    } finally {
      this.#sending = false;
      this.#markBusy();
    }
  }

  #choose(mode, chosen) {
    [this.#mode, this.#chosen] = [mode, chosen];
    const { svg, status, note, modes, buttons } = this.#scene;
    const switches = modes.map(({ label }, index) =>
      button(label, () => this.#choose(index), { className: "mode", ariaPressed: index === mode }),
    );
    const offers = buttons.map((choice) =>
      button(choice.label, () => this.#send(choice), {
        value: choice.action ?? "",
        className: "offer",
      }),
    );
    this.refuse();
    const all = [...(modes.length > 1 ? switches : []), ...offers];
    this.#draw(svg, `${status} ${this.#step().prompt}`, note, all, this.#step().clicks);
  }

  #draw(svg, status, note = "", buttons = [], clicks = {}) {
    const active = document.activeElement;
    this.board.innerHTML = svg; // The library escapes the names in its pictures.
    this.board.firstElementChild.role = "group"; // A screen reader does not look inside an "img".
    for (const node of this.board.querySelectorAll(PLACES)) {
      const ariaPressed = (!this.#showing && placeOf(node) === this.#chosen) || null;
      const ariaLabel = ariaPressed ? this.#step().label : clicks[placeOf(node)]?.label;
      if (ariaLabel) Object.assign(node, { role: "button", tabIndex: 0, ariaLabel, ariaPressed });
    }
    this.status.textContent = status;
    this.note.textContent = note;
    this.buttons.replaceChildren(...buttons);
    this.skip.textContent = this.words.skip;
    this.skip.ariaDisabled = !this.#running;
    this.#markBusy();
    if (!active.isConnected) this.#successorOf(active).focus({ preventScroll: true });
  }

  // What takes over the focus. No action's button does, or a second Enter would play again.
  #successorOf(gone) {
    if (gone.matches(".mode"))
      return this.buttons.querySelector("[aria-pressed=true]") ?? this.board;
    const places = gone.matches(PLACES) ? [...this.board.querySelectorAll(PLACES)] : [];
    const same = places.find((node) => placeOf(node) === placeOf(gone));
    if (same && !same.role) same.tabIndex = -1;
    return same ?? this.board;
  }

  #markBusy() {
    this.board.ariaBusy = this.#sending || this.#running;
  }
}
