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

// A browser may be set to refuse storage, and the pages work without it.
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export function rankingList(rows) {
  const row = ({ place, name, remark, gain, score }) =>
    element(
      "li",
      {},
      element("small", {}, `${place}.`),
      element("span", {}, element("bdi", {}, name), remark && element("small", {}, ` (${remark})`)),
      gain !== null && element("small", {}, `+${gain}`),
      element("b", {}, `${score}`),
    );
  return element("ul", { className: "ranking" }, ...rows.map(row));
}

export function dialog(words, title, ...content) {
  const node = element("dialog", { ariaLabel: title });
  const close = button("×", () => node.close(), { ariaLabel: words.close });
  node.append(element("header", {}, element("h2", {}, title), close), ...content.filter(Boolean));
  node.addEventListener("close", () => node.remove());
  document.body.append(node);
  node.showModal();
  return node;
}

// Resolves to the answer that was chosen, or to nothing if the dialog was closed.
// An answer may be a question in its turn, or lead to its `question`.
export async function ask(words, { label, note, ranking, answers = [] }) {
  const chosen = await new Promise((resolve) => {
    const buttons = answers.map((answer) => {
      const node = button(answer.label, () => (resolve(answer), box.close()));
      if (answer.icon) node.prepend(icon(answer.icon));
      return Object.assign(node, { value: answer.action ?? "" });
    });
    const row = element("div", { className: "answers" }, ...buttons);
    const box = dialog(words, label, ranking && rankingList(ranking), element("p", {}, note), row);
    box.addEventListener("close", () => resolve());
  });
  const further = chosen?.answers ? chosen : chosen?.question;
  return further ? ask(words, further) : chosen;
}

export function showGuide(words, { summary, icons, rules, labels, links, note, changes }) {
  const [title, story, ...steps] = summary;
  const list = (tag, items) => element(tag, {}, ...items.map((item) => element("li", {}, item)));
  const key = Object.entries(icons).map(([name, text]) => element("li", {}, icon(name), text));
  const sections = rules.map(([heading, ...statements], rule) => {
    const label = (index) => element("small", { className: "label" }, labels[rule][index]);
    const labelled = statements.map((text, index) => element("span", {}, text, " ", label(index)));
    const link = links && element("a", { href: links[rule], target: "_blank" }, words["see-rule"]);
    return element("details", {}, element("summary", {}, heading), list("ul", labelled), link);
  });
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
const LONGEST_NAME = 24;
const LAST_FORM = "hippo_rules.form";

// A form opens with the game and the players that it had last, and the boxes ticked as they were.
export function restoreForm() {
  const { seats, ticked = [] } = attempt(() => JSON.parse(localStorage.getItem(LAST_FORM))) ?? {};
  for (const box of document.querySelectorAll(".kept")) box.checked ||= ticked.includes(box.value);
  return seats;
}

function keepForm(seats) {
  const ticked = [...document.querySelectorAll(".kept:checked")].map((box) => box.value);
  attempt(() => localStorage.setItem(LAST_FORM, JSON.stringify({ seats, ticked })));
}

// Rows of a name and who plays. `read` gives them as [{ name, bot }].
export class Seats {
  constructor(root, words, seats = [{ name: "Ana" }, { name: "Ben", bot: BOTS[1] }]) {
    this.words = words;
    this.list = element("div");
    this.more = element("button", { type: "button", id: "add" }, words["add-player"]);
    this.more.onclick = () => {
      const taken = this.read().map((seat) => seat.name);
      this.#add({ name: NAMES.find((name) => !taken.includes(name)) });
      this.#announce();
    };
    root.replaceChildren(element("legend", {}, words.players), this.list, this.more);
    root.form.oninput = () => (this.limit(), keepForm(this.read()));
    for (const seat of seats) this.#add(seat);
  }

  read() {
    return [...this.list.children].map(({ children: [name, bot] }) => ({
      name: name.value.trim(),
      bot: bot.value || null,
    }));
  }

  // Keep the form from being sent with a mistake. The browser shows the reason at its field.
  limit(most = this.most) {
    this.most = most;
    const seats = this.read();
    this.more.disabled = seats.length >= most;
    for (const [index, row] of [...this.list.children].entries()) {
      const [name, bot, remove] = row.children;
      const twice = seats.findIndex((seat) => seat.name === seats[index].name) < index;
      const faults = [
        index >= most && this.words["too-many"].replace("{most}", most),
        twice && this.words["same-name"],
        [...seats[index].name].length > LONGEST_NAME &&
          this.words["long-name"].replace("{most}", LONGEST_NAME),
      ];
      name.setCustomValidity(faults.find(Boolean) ?? "");
      bot.setCustomValidity(seats.every((seat) => seat.bot) ? this.words["no-person"] : "");
      remove.disabled = seats.length <= 2;
    }
  }

  refuseName(index) {
    const [name] = this.list.children[index].children;
    name.setCustomValidity(this.words["bad-name"]);
    name.reportValidity();
  }

  // Adding or removing a row changes the form as typing does.
  #announce() {
    this.list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #add({ name, bot }) {
    const { words } = this;
    const kinds = ["", ...BOTS].map((id) => new Option(words[`by.${id}`], id, false, id === bot));
    const remove = () => (row.remove(), this.#announce(), this.more.focus());
    const row = element(
      "p",
      { className: "seat" },
      element("input", { value: name, ariaLabel: words.name, required: true }),
      element("select", { ariaLabel: words["played-by"] }, ...kinds),
      button("×", remove, { ariaLabel: words["remove-player"] }),
    );
    this.list.append(row);
    this.limit();
  }
}
