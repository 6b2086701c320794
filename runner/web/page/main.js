// Shows the view that the address names after its `#`.
import { attempt, get } from "./api.js";
import { el, fill } from "./dom.js";
import { matchesView, reportView } from "./results.js";
import { seriesPanel } from "./series.js";
import { setupView } from "./setup.js";
import { matchView } from "./viewer.js";

/** `signal` aborts when the user leaves the view. */
function viewAt(address, menu, signal) {
  const [path, query] = address.split("?");
  const series = /^series\/(\d+)\/(\d+)$/.exec(path);
  if (series) {
    const panel = seriesPanel(series[1], Number(series[2]), menu, signal);
    return ["play", matchView(path, signal, panel)];
  }
  if (menu.shown && /^stored\/[0-9a-f]+-\d+$/.test(path))
    return ["matches", matchView(path, signal)];
  if (menu.shown && path === "report") return ["report", reportView(menu, signal)];
  if (menu.shown && (path === "matches" || (path === "" && menu.shown !== menu.output))) {
    return ["matches", matchesView(menu, new URLSearchParams(query), signal)];
  }
  return ["play", setupView(menu, signal)];
}

function tabs(menu, current) {
  const names = menu.shown ? ["Play", "Matches", "Report"] : ["Play"];
  return names.map((name) => {
    const tab = name.toLowerCase();
    return el("a", { href: `#${tab}`, "aria-current": tab === current && "page" }, name);
  });
}

attempt(async () => {
  const menu = await get("menu");
  const main = document.querySelector("main");
  let visit = new AbortController();
  const navigate = () => {
    visit.abort();
    visit = new AbortController();
    const [tab, view] = viewAt(location.hash.slice(1), menu, visit.signal);
    fill(document.querySelector("nav"), tabs(menu, tab));
    fill(main, view);
    window.scrollTo(0, 0);
    main.querySelector("h1").focus({ preventScroll: true });
  };
  window.addEventListener("hashchange", () => attempt(navigate));
  navigate();
});
