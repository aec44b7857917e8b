// The board knows no rule. It shows the scenes of scenes.py, and reports what a click chose.
import { ask, button, dialog, element, once, rankingList } from "./widgets.js";

const PLACES = "[data-slot], [data-pad], [data-penalty], [data-player]";
const FINGERTIP = 24; // pixels
const readingTime = (text) => 300 + 13 * text.length;

function placeOf(node) {
  const { slot, pad, player, penalty } = node.dataset;
  return slot ?? pad ?? player ?? `${node.closest("[data-player]").dataset.player} ${penalty}`;
}

// Whether a tap may have been meant for a neighbour. A penalty card lies on its owner's panel.
function isCramped(node) {
  const shape = node.querySelector("rect");
  const [{ width, height }, { a, b }] = [shape.getBBox(), shape.getScreenCTM()];
  return "penalty" in node.dataset || Math.min(width, height) * Math.hypot(a, b) < FINGERTIP;
}

const leadsTo = (action) => (choice) =>
  choice.action === action ||
  Object.values(choice.clicks ?? choice.answers ?? {}).some(leadsTo(action));

export class Board {
  #scene;
  #mode = 0; // which of the scene's modes a click is in, such as moving or peeking
  #chosen; // the first of two places, such as a flower to shift
  #suggestion;
  #listed = []; // the moves that have been played out
  #sending = false;
  #showing; // the scene whose frames are being played out
  #hurry = false;
  #wake = () => {};

  // `play(action, scene)` is called with an action's notation. Clicks wait for its promise.
  constructor(root, words, play) {
    Object.assign(this, { words, play });
    const part = (tag, id, more) => (this[id] = element(tag, { id, ...more }));
    // Skip has a place of its own for good, so a late click on it can land on nothing else.
    part("button", "skip", { textContent: words.skip, ariaDisabled: true }).onclick = () => {
      this.#hurry = this.#running;
      this.#wake();
    };
    const message = element(
      "div",
      { id: "message" },
      this.skip,
      part("p", "status", { role: "status" }),
      part("p", "error", { role: "alert" }),
      part("div", "note"),
    );
    root.append(
      part("div", "board", { tabIndex: -1, ariaBusy: true }),
      element("section", { id: "dock", className: "card" }, message, part("p", "buttons")),
      part("ol", "log", { className: "card moves", reversed: true }),
    );
    this.board.onclick = once((event) => this.#click(event.target, true));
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
    for (const { step, svg, text, note, summary } of scene.frames) {
      if (this.#hurry && !summary) continue;
      this.#list(scene.moves.slice(0, step - 1));
      this.#draw(svg, text, [note]);
      if (summary) await ask(this.words, { label: text, ...summary });
      else await this.#pause(readingTime(text));
      if (this.#showing !== scene) return;
    }
    this.#showing = undefined;
    this.#hurry &&= scene.more; // One Skip lasts until the bots have finished.
    // What the player has chosen so far outlasts a change of language, or another's withdrawal.
    const mode = scene.turn === this.#scene?.turn && scene.modes[this.#mode];
    this.#scene = scene;
    this.#list(scene.moves);
    if (!mode) this.#choose(0);
    else this.#choose(this.#mode, mode.clicks[this.#chosen]?.clicks && this.#chosen);
  }

  // Say why a click did nothing, with a link if there is one. Without a text, clear the message.
  refuse(text = "", href = "") {
    const link = href && element("a", { href, target: "_blank" }, this.words["see-rule"]);
    this.error.replaceChildren(...(link ? [text, " ", link] : text ? [text] : []));
  }

  // Say something beside the prompt, until the board is drawn again.
  remark(text) {
    this.note.querySelector(".remark")?.remove();
    this.note.prepend(element("p", { className: "remark", role: "status" }, text));
  }

  // A phone has no room for the moves beside the board.
  showMoves() {
    const items = this.#items(this.#listed, () => box.close());
    const list = element("ol", { className: "moves", reversed: true }, ...items);
    const box = dialog(this.words, this.words.moves, items.length ? list : this.words["no-moves"]);
  }

  // Report a choice, after asking for one of its `answers` if it has any.
  async send(choice) {
    const scene = this.#scene;
    if (this.#running || this.#sending) return this.refuse(this.words.moment);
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

  // Point to a legal action, in the mode that it belongs to.
  suggest(suggestion) {
    this.#suggestion = suggestion;
    this.#choose(Math.max(0, this.#scene.modes.findIndex(leadsTo(suggestion.action))));
    this.#point();
  }

  #point() {
    const [leads, { buttons }] = [leadsTo(this.#suggestion.action), this.#scene];
    this.remark(this.#suggestion.text);
    for (const node of this.board.querySelectorAll("[role=button]")) {
      node.classList.toggle("suggested", leads(this.#step().clicks[placeOf(node)]));
    }
    const offered = [...this.buttons.children].slice(-buttons.length);
    offered[buttons.findIndex(leads)]?.classList.add("suggested");
  }

  #list(moves) {
    this.log.replaceChildren(...this.#items((this.#listed = moves)));
  }

  #items(moves, beforeSending) {
    const mending = (mend) => button(mend.label, () => (beforeSending?.(), this.send(mend)));
    const item = ({ text, ranking, mend }) =>
      element("li", {}, mend && mending(mend), text, ranking && rankingList(ranking));
    return moves.map(item).reverse();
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

  // An illegal choice is sent too, so that the engine can say why.
  #click(target, isTap) {
    const node = target.closest(PLACES);
    if (!node || !this.#scene) return;
    if (this.#running || this.#sending) return this.refuse(this.words.moment);
    const place = placeOf(node);
    const choice = this.#step().clicks[place];
    if (place === this.#chosen) this.#choose(this.#mode);
    else if (choice?.clicks) this.#chooseFirst(place);
    else if (choice?.label && isTap && isCramped(node))
      this.send({ label: this.words.sure, answers: [choice] });
    else if (choice) this.send(choice);
    else this.refuse(this.words["nothing-here"]);
  }

  // A suggestion of two places goes on to point at the second.
  #chooseFirst(place) {
    this.#choose(this.#mode, place);
    if (this.#suggestion) this.#point();
  }

  #choose(mode, chosen) {
    [this.#mode, this.#chosen] = [mode, chosen];
    const { svg, status, note, ranking, aside, modes, buttons } = this.#scene;
    const switches = modes.map(({ label }, index) =>
      button(label, () => this.#choose(index), { className: "mode", ariaPressed: index === mode }),
    );
    const offer = (choice, className) =>
      button(choice.label, () => this.send(choice), { value: choice.action ?? "", className });
    const all = [...(modes.length > 1 ? switches : []), ...buttons.map((it) => offer(it, "offer"))];
    const notes = [ranking ? rankingList(ranking) : note, aside ? offer(aside, "aside") : ""];
    const step = this.#step();
    this.refuse();
    this.#draw(step.svg ?? svg, `${status} ${step.prompt}`, notes, all, step.clicks);
  }

  #draw(svg, status, notes = [], buttons = [], clicks = {}) {
    const active = document.activeElement;
    this.board.innerHTML = svg; // The library escapes the names in its pictures.
    this.board.firstElementChild.role = "group"; // A screen reader does not look inside an "img".
    for (const node of this.board.querySelectorAll(PLACES)) {
      const ariaPressed = (!this.#showing && placeOf(node) === this.#chosen) || null;
      const ariaLabel = ariaPressed ? this.#step().label : clicks[placeOf(node)]?.label;
      if (ariaLabel) Object.assign(node, { role: "button", tabIndex: 0, ariaLabel, ariaPressed });
    }
    this.status.textContent = status;
    this.note.replaceChildren(...notes);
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
