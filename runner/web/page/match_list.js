// The stored matches that a filter keeps, a page at a time.
import { attempt, get } from "./api.js";
import {
  button,
  cell,
  el,
  enable,
  field,
  fill,
  numberCell,
  onChange,
  optionsOf,
  seatChip,
  select,
  table,
} from "./dom.js";
import { count, counted, scores } from "./words.js";

const filters = ["game", "agent", "opponent", "outcome"];
const any = ["", "any"];
const outcomes = [
  any,
  ["win", "won"],
  ["draw", "drawn"],
  ["loss", "lost"],
  ["fault", "with a fault"],
];

function matchRow(match) {
  const link = {
    href: `#stored/${match.id}`,
    "data-key": match.id,
    "aria-label": `Replay row ${match.row}`,
  };
  return el(
    "tr",
    { click: () => (location.hash = link.href) },
    numberCell(el("a", link, match.row)),
    cell(
      match.labels.map((label, seat) => el("span", { class: "entrant" }, seatChip(seat), label)),
    ),
    numberCell(scores(match.scores) + (match.end === "rules" ? "" : ` (${match.end})`)),
    cell(match.title),
    numberCell(match.index),
    numberCell(count(match.plies)),
  );
}

export class MatchList {
  /** The filter and the page are in the address, so that Back returns to them from a replay. */
  constructor(query) {
    this.filter = Object.fromEntries(filters.map((name) => [name, query.get(name) || ""]));
    // Where each page so far began, since an outcome leaves no way to count back.
    this.starts = (query.get("pages") || "0").split(",").map(Number);
    this.loads = 0;

    const change = ({ target }) => {
      this.filter[target.name] = target.value;
      this.turnTo([0]);
    };
    this.choices = Object.fromEntries(
      filters.map((name) => [
        name,
        select(name === "outcome" ? outcomes : [any], { name, change }),
      ]),
    );
    this.choices.outcome.value = this.filter.outcome;
    this.offer = onChange((lists) => {
      for (const [name, list] of Object.entries(lists)) {
        fill(this.choices[name], optionsOf([any, ...list.map(({ id, label }) => [id, label])]));
        this.choices[name].value = this.filter[name];
      }
    });

    this.rows = el("tbody", { id: "stored" });
    this.draw = onChange((matches) => fill(this.rows, matches.map(matchRow)));
    this.summary = el("span", { id: "summary", class: "aside", role: "status" }, "Loading…");
    this.previous = button("Previous", () => this.turnTo(this.starts.slice(0, -1)), {
      id: "previous",
    });
    this.next = button("Next", () => this.turnTo([...this.starts, this.nextStart]), { id: "next" });
    const skip = el("input", { type: "number", min: 1, required: true });
    const submit = (event) => {
      event.preventDefault();
      this.turnTo([...this.starts, skip.valueAsNumber - 1]);
    };
    const names = {
      game: "game",
      agent: "agent",
      opponent: "against",
      outcome: "outcome, for the agent or seat 0",
    };
    this.element = el(
      "section",
      { class: "card", "aria-label": "Matches" },
      el(
        "div",
        { class: "fields filters" },
        filters.map((name) => field(names[name], this.choices[name])),
      ),
      table("Stored matches", ["#Row", "Agents", "#Result", "Game", "#Index", "#Plies"], this.rows),
      el(
        "div",
        { class: "actions" },
        this.previous,
        this.next,
        this.summary,
        el("form", { class: "skip", submit }, el("label", {}, "Skip to ", skip)),
      ),
    );
  }

  /** Takes in what a running job has added. */
  follow({ games, agents, matches }) {
    this.offer({ game: games, agent: agents, opponent: agents });
    if (matches === this.stored) return;
    this.stored = matches;
    attempt(() => this.load());
  }

  turnTo(starts) {
    this.starts = starts;
    history.replaceState(
      null,
      "",
      `#matches?${new URLSearchParams({ ...this.filter, pages: starts })}`,
    );
    attempt(() => this.load());
  }

  async load() {
    const load = ++this.loads;
    const from = this.starts[this.starts.length - 1];
    const { matches, total, next } = await get("stored", { ...this.filter, from });
    if (load !== this.loads) return;
    this.nextStart = next;
    this.draw(matches);
    enable(this.previous, this.starts.length > 1);
    enable(this.next, next !== null);
    const end = next === null ? total : next;
    const range = `${count(from + 1)} to ${count(end)} of ${counted(total, "match", "matches")}`;
    if (from >= total)
      this.summary.textContent = total === 0 ? "No match." : `There are only ${count(total)}.`;
    else
      this.summary.textContent = this.filter.outcome
        ? `${matches.length} found among ${range}`
        : range;
  }
}
