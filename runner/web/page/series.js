// A series' tally and matches, and the list of all series.
import { attempt, get, poll, post } from "./api.js";
import {
  button,
  card,
  cell,
  el,
  enable,
  fill,
  numberCell,
  onChange,
  seatChip,
  setText,
  table,
} from "./dom.js";
import { amount, counted, scores } from "./words.js";

const states = {
  thinking: "playing",
  waiting: "your move",
  finished: "finished",
  stopped: "stopped",
};

const progressOf = ({ finished, planned, state }) =>
  planned === 1 ? states[state] : `${finished} of ${planned}, ${states[state]}`;

export function seriesList(signal) {
  const list = el("ul", { class: "series-list" });
  const item = (series) => {
    const { number, title, tally, finished, state } = series;
    const match = state === "waiting" ? finished : 0;
    return el(
      "li",
      {},
      el("a", { href: `#series/${number}/${match}`, "data-key": number }, `${number}. ${title}`),
      el("span", { class: `badge ${state}` }, progressOf(series)),
      el("span", { class: "aside" }, tally.map(({ agent }) => agent).join(" vs ")),
      finished > 0 && el("span", { class: "number" }, scores(tally.map(({ score }) => score))),
    );
  };
  const draw = onChange((all) =>
    fill(list, all.length > 0 ? all.map(item) : el("li", { class: "aside" }, "Nothing yet.")),
  );
  poll(signal, async () => {
    draw(await get("series"));
    return 1500;
  });
  return list;
}

/** Copies of one agent are told apart by where they sat at first. */
function tallyRow({ agent, wins, draws, losses, score }, seat, tally) {
  const hasTwin = tally.some((other, i) => i !== seat && other.agent === agent);
  return el(
    "tr",
    {},
    cell(hasTwin && seatChip(seat), agent),
    [wins, draws, losses, amount(score)].map(numberCell),
  );
}

/** Its score is the first agent's, wherever that sat. */
function matchLink(address, match, number, isShown) {
  const score = match.scores && match.scores[match.first_agents_seat];
  const outcome = { 0: "loss", 1: "win" }[score] || "draw";
  const text = match.scores ? scores([score]) : "…";
  const spoken = match.scores ? `the first agent scores ${score}` : "unfinished";
  return el(
    "a",
    {
      href: `#${address}/${number}`,
      class: match.scores && outcome,
      "data-key": number,
      "aria-current": isShown && "true",
      "aria-label": `Match ${number + 1}, ${spoken}`,
    },
    el("small", {}, number + 1),
    text,
  );
}

/** Returns the panel, and a function that refreshes it. */
export function seriesPanel(number, shownMatch, menu, signal) {
  const address = `series/${number}`;
  const badge = el("span");
  const tally = el("tbody", { id: "tally" });
  const links = el("nav", { class: "match-links", "aria-label": "Matches of the series" });
  const saved = el("p", { id: "saved", class: "aside", role: "status" });
  const act = (action) => () => attempt(async () => draw(await post(`${address}/${action}`)));
  const save = button("Save", act("save"), { id: "save" });
  const stop = button("Stop", act("stop"), { id: "stop" });

  const draw = onChange((series) => {
    badge.className = `badge ${series.state}`;
    badge.textContent = progressOf(series);
    fill(tally, series.tally.map(tallyRow));
    links.hidden = series.planned === 1;
    fill(
      links,
      series.matches.map((match, n) => matchLink(address, match, n, n === shownMatch)),
    );
    const savedCount = series.matches.filter((match) => match.saved_as !== null).length;
    enable(save, menu.output !== null && savedCount < series.finished);
    enable(stop, series.state === "thinking" || series.state === "waiting");
    if (!menu.output) setText(saved, "To save matches, serve with -o OUT.");
    else if (savedCount === 0) setText(saved, `Saves finished matches to ${menu.output}.`);
    else
      setText(saved, `${counted(savedCount, "match is", "matches are")} saved in ${menu.output}.`);
  });
  const refresh = poll(signal, async () => {
    const series = await get(address);
    draw(series);
    return series.state === "thinking" ? 500 : 2000;
  });

  const element = card(
    [`Series ${number}`, badge],
    table("Tally", ["Agent", "#Won", "#Drawn", "#Lost", "#Score"], tally),
    links,
    el("div", { class: "actions" }, save, stop, saved),
  );
  return { element, refresh };
}
