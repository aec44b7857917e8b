// The parts around the board: dialogs, the rules, and the list of players in a form.
export const $ = (selector) => document.querySelector(selector);

// Strings become text nodes and never HTML, so names stay text.
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

// The second click of a double click would land on whatever the first one brought up.
export const once = (act) => (event) => void (event.detail > 1 || act(event));

export const button = (label, act, more) =>
  element("button", { type: "button", onclick: once(act), ...more }, label);

export function icon(name) {
  const holder = element("span", { className: "icon", ariaHidden: true });
  holder.innerHTML = `<svg viewBox="-52 -52 104 104"><use href="figures.svg#${name}"/></svg>`;
  return holder;
}

function dialog(words, title, ...content) {
  const node = element("dialog", { ariaLabel: title });
  const close = button("×", () => node.close(), { ariaLabel: words.close });
  node.append(element("header", {}, element("h2", {}, title), close), ...content.filter(Boolean));
  node.addEventListener("close", () => node.remove());
  document.body.append(node);
  node.showModal();
  return node;
}

// Resolves to the answer that was chosen, or to nothing if the dialog was closed.
export function ask(words, { label, note, answers = [] }) {
  return new Promise((resolve) => {
    const buttons = answers.map((answer) => {
      const node = button(answer.label, () => (resolve(answer), box.close()));
      if (answer.icon) node.prepend(icon(answer.icon));
      return Object.assign(node, { value: answer.action ?? "" });
    });
    const row = element("div", { className: "answers" }, ...buttons);
    const box = dialog(words, label, row, note && element("p", {}, note));
    box.addEventListener("close", () => resolve());
  });
}

export function showGuide(words, { summary, icons, rules, note, changes }) {
  const [title, story, ...steps] = summary;
  const list = (tag, items) => element(tag, {}, ...items.map((item) => element("li", {}, item)));
  const key = Object.entries(icons).map(([name, text]) => element("li", {}, icon(name), text));
  const sections = rules.map(([heading, ...statements]) =>
    element("details", {}, element("summary", {}, heading), list("ul", statements)),
  );
  dialog(
    words,
    title,
    element("p", {}, story),
    note && element("b", {}, note, list("ul", changes)),
    list("ol", steps),
    element("ul", { className: "key" }, ...key),
    element("h2", {}, words["all-rules"]),
    ...sections,
  );
}

const NAMES = ["Ana", "Ben", "Cleo", "Dev", "Eli", "Fay"];
const BOTS = ["random", "greedy:memory=0.5", "greedy", "search:seconds=0.2"];

// Rows of a name and who plays. `read` gives them as [{ name, bot }].
export class Seats {
  constructor(root, words, seats = [{ name: "Ana" }, { name: "Ben", bot: BOTS[1] }]) {
    this.words = words;
    this.list = element("div");
    this.more = element("button", { type: "button", id: "add" }, words["add-player"]);
    this.more.onclick = () => {
      const taken = this.read().map((seat) => seat.name);
      this.#add({ name: NAMES.find((name) => !taken.includes(name)) });
    };
    root.replaceChildren(element("legend", {}, words.players), this.list, this.more);
    root.oninput = root.onchange = () => this.limit();
    for (const seat of seats) this.#add(seat);
  }

  read() {
    return [...this.list.children].map(({ children: [name, bot] }) => ({
      name: name.value.trim(),
      bot: bot.value || null,
    }));
  }

  // Keep the form from being sent with a mistake. The browser shows the reason at its field.
  limit(most = this.most, withBots = this.withBots ?? true) {
    Object.assign(this, { most, withBots });
    const seats = this.read();
    this.more.disabled = seats.length >= most;
    for (const [index, row] of [...this.list.children].entries()) {
      const [name, bot, remove] = row.children;
      const twice = seats.findIndex((seat) => seat.name === seats[index].name) < index;
      const fault = index >= most ? "too-many" : twice ? "same-name" : null;
      name.setCustomValidity(fault ? this.words[fault].replace("{most}", most) : "");
      bot.setCustomValidity(seats.every((seat) => seat.bot) ? this.words["no-person"] : "");
      bot.hidden = bot.disabled = !withBots;
      remove.disabled = seats.length <= 2;
    }
  }

  refuseName(index) {
    const [name] = this.list.children[index].children;
    name.setCustomValidity(this.words["bad-name"]);
    name.reportValidity();
  }

  #add({ name, bot }) {
    const { words } = this;
    const kinds = ["", ...BOTS].map((id) => new Option(words[`by.${id}`], id, false, id === bot));
    const remove = () => (row.remove(), this.limit(), this.more.focus());
    const row = element(
      "p",
      { className: "seat" },
      element("input", { value: name, ariaLabel: words.name, required: true, maxLength: 24 }),
      element("select", { ariaLabel: words["played-by"] }, ...kinds),
      button("×", remove, { ariaLabel: words["remove-player"] }),
    );
    this.list.append(row);
    this.limit();
  }
}
