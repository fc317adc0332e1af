"use strict";

const { name, columns, rows } = JSON.parse(document.getElementById("data").textContent);
const DECIDED = ["approved", "keep", "forbidden"];
let current = 0;
let unsaved = false;

// Strings become text nodes, so nothing in a glossary or a quotation is ever read as HTML.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function quotation({ url, title, pieces }) {
  const text = pieces.map(([piece, kind]) => (kind ? make("mark", { className: kind }, piece) : piece));
  const link = /^https?:\/\//i.test(url) && { href: url, target: "_blank", rel: "noopener noreferrer" };
  return make("blockquote", { lang: "zh" }, ...text, make("cite", {}, link ? make("a", link, title || url) : title || url));
}

class Row {
  constructor(data, number) {
    this.data = data;
    this.number = number;
    const { term, context, count, confidence, verdict } = data.cells;
    const sure = confidence && `${Math.round(confidence * 100)}% sure`;
    const facts = [verdict, sure, count && `${count}× in the text`].filter(Boolean).map((fact) => ` · ${fact}`);
    const action = (label, onclick) => make("button", { type: "button", tabIndex: -1, onclick }, label);
    this.label = make("span", { className: "status" });
    this.input = make("input", { lang: "zh", ariaLabel: `Translation of ${term}`, oninput: () => this.pick(this.input.value) });
    this.choices = make("div", { className: "choices" });
    this.evidence = make("div", { className: "evidence" });
    const actions = [
      action("Approve", () => this.approve()),
      action("Keep as it is", () => this.keep()),
      action("Forbid", () => this.forbid()),
      action("Undo", () => this.reset()),
    ];
    this.element = make(
      "article",
      { tabIndex: -1 },
      make("div", {}, make("h2", {}, term), make("div", { className: "facts" }, this.label, ...facts), make("p", { className: "context" }, context ?? "")),
      make("div", {}, this.input, this.choices, make("div", { className: "actions" }, ...actions)),
      this.evidence,
    );
    this.element.addEventListener("focusin", () => (current = number));
    this.reset();
  }

  reset() {
    this.translation = this.data.cells.translation;
    this.decision = "";
    this.forbidden = new Set(this.data.status === "forbidden" ? [this.translation] : []);
    this.show();
  }

  // To choose another rendering is to approve it, just as it is in the glossary file.
  get status() {
    const text = this.translation.trim();
    if (this.forbidden.has(text)) return "forbidden";
    if (!text && this.data.status !== "keep") return "none";
    if (text !== this.data.cells.translation || this.decision) return text === this.data.cells.term ? "keep" : "approved";
    return this.data.status === "forbidden" ? "guessed" : this.data.status;
  }

  pick(text) {
    this.translation = text;
    this.changed();
  }

  approve() {
    if (!this.translation.trim() && this.status !== "keep") return this.input.focus();
    this.decision = "approved";
    this.forbidden.delete(this.translation.trim());
    this.changed();
    move(this.number + 1);
  }

  keep() {
    this.translation = this.data.cells.term;
    this.approve();
  }

  forbid() {
    const text = this.translation.trim();
    if (text && !this.forbidden.delete(text)) this.forbidden.add(text);
    this.decision = "";
    this.changed();
  }

  changed() {
    unsaved = true;
    this.show();
  }

  show() {
    const { choices } = this.data;
    const hadFocus = this.choices.contains(document.activeElement);
    if (this.input.value !== this.translation) this.input.value = this.translation;
    this.label.textContent = this.element.dataset.status = this.status;
    this.choices.replaceChildren(
      ...choices.map(({ text, status, pages }, at) => {
        const support = status === "attested" ? `${pages} ${pages === 1 ? "page" : "pages"}` : status;
        const look = { ariaPressed: text === this.translation, className: this.forbidden.has(text) ? "forbidden" : "" };
        const button = { type: "button", tabIndex: -1, onclick: () => this.pick(text), ...look };
        return make("button", button, make("kbd", {}, at + 1), " ", make("span", { lang: "zh" }, text), " ", make("small", {}, support));
      }),
    );
    const found = this.chosen?.evidence ?? [];
    this.evidence.replaceChildren(...(found.length ? found.map(quotation) : [make("small", {}, "No quotation.")]));
    if (hadFocus) this.element.focus();
    if (this.element.isConnected) tally();
  }

  get chosen() {
    return this.data.choices.find(({ text }) => text === this.translation.trim());
  }

  // The row, then one more for each other rendering that is forbidden.
  records() {
    const cells = { ...this.data.cells, translation: this.translation.trim() };
    if (cells.translation !== this.data.cells.translation) {
      const { url = "", quote = "" } = this.chosen?.evidence[0] ?? {};
      const rivals = this.data.choices.map(({ text }) => text).filter((text) => text !== cells.translation);
      Object.assign(cells, { url, quote, confidence: "", pages: this.chosen?.pages || "", rivals: rivals.join("|") });
    }
    if (this.status !== this.data.status) cells.status = this.status;
    const others = [...this.forbidden].filter((text) => text !== cells.translation);
    return [cells, ...others.map((translation) => ({ term: cells.term, translation, status: "forbidden" }))];
  }
}

function move(number) {
  current = Math.max(0, Math.min(table.length - 1, number));
  table[current]?.element.focus({ preventScroll: true });
  table[current]?.element.scrollIntoView({ block: "nearest" });
}

function tally() {
  const decided = table.filter((row) => DECIDED.includes(row.status)).length;
  document.getElementById("tally").textContent = `${decided} of ${table.length} decided`;
}

// As in every table that oovtrans writes, an apostrophe keeps a cell from being a formula.
function csvCell(value) {
  const text = String(value ?? "").replace(/^'*[=+\-@]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function download() {
  const records = table.flatMap((row) => row.records()).map((cells) => columns.map((column) => cells[column]));
  const lines = [columns, ...records].map((cells) => cells.map(csvCell).join(",") + "\n");
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  make("a", { href, download: `${name}.csv` }).click();
  unsaved = false;
}

const KEYS = new Map(
  Object.entries({
    arrowdown: () => move(current + 1),
    j: () => move(current + 1),
    arrowup: () => move(current - 1),
    k: () => move(current - 1),
    enter: (row) => row.approve(),
    a: (row) => row.approve(),
    e: (row) => (row.input.focus(), row.input.select()),
    t: (row) => row.keep(),
    x: (row) => row.forbid(),
    u: (row) => row.reset(),
    d: download,
  }),
);

document.addEventListener("keydown", (event) => {
  const row = table[current];
  const key = event.key.toLowerCase();
  // Enter also confirms the characters that an input method offers; Safari tells that only by the code 229.
  if (!row || event.isComposing || event.keyCode === 229 || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "enter" && event.target.matches("a, button")) return;
  if (event.target === row.input && key !== "enter") {
    if (key === "escape") move(current);
    return;
  }
  const choice = /^[1-9]$/.test(key) && row.data.choices[key - 1];
  if (choice) row.pick(choice.text);
  else if (KEYS.has(key)) KEYS.get(key)(row);
  else return;
  event.preventDefault();
});
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
document.getElementById("download").addEventListener("click", download);

const table = rows.map((data, number) => new Row(data, number));
for (const row of table) document.getElementById("rows").append(row.element);
tally();
move(0);
