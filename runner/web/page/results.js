// A results file: its progress, above either its matches or its report.
import { get, poll } from "./api.js";
import { button, el, fill, onChange } from "./dom.js";
import { MatchList } from "./match_list.js";
import { count, counted } from "./words.js";

/** `onProgress` gets each answer of the server's. */
function heading(menu, signal, onProgress) {
  const bar = el("progress", { max: 100, value: 0, "aria-label": "Matches played" });
  const list = el("dl");
  const draw = onChange(({ lines, percent, damaged }) => {
    const damage = ["damaged", `${counted(damaged, "segment is", "segments are")} left out`];
    const entry = ([name, text]) => el("div", {}, el("dt", {}, name), el("dd", {}, text));
    bar.value = percent;
    fill(list, lines.map(entry), damaged > 0 && entry(damage));
  });
  poll(signal, async () => {
    const progress = await get("progress");
    draw(progress);
    onProgress(progress);
    return 2000;
  });
  return [
    el("h1", { tabindex: -1 }, menu.shown),
    el("section", { id: "progress", class: "card", "aria-label": "Progress" }, list, bar),
  ];
}

export function matchesView(menu, query, signal) {
  const list = new MatchList(query);
  return [heading(menu, signal, (progress) => list.follow(progress)), list.element];
}

/** A report that renewed itself would lose the reader's place, so it waits to be asked. */
export function reportView(menu, signal) {
  const frame = el("iframe", { src: "report", title: "Report", sandbox: "" });
  const news = el("span", { class: "aside" });
  let stored = null;
  let reported = null;
  const renew = button("Renew", () => {
    frame.src = "report";
    reported = stored;
    fill(news);
  });
  const onProgress = ({ matches }) => {
    stored = matches;
    if (reported === null) reported = matches;
    if (stored > reported) fill(news, `${count(stored - reported)} more since this report.`);
  };
  const ownTab = el("a", { href: "report", target: "_blank" }, "Open in its own tab");
  return [
    heading(menu, signal, onProgress),
    el("section", { class: "card" }, el("div", { class: "actions" }, renew, ownTab, news), frame),
  ];
}
