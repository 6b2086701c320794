"""Checks the example reports with outside witnesses: SciPy, and Python's parsers."""

import csv
import functools
import json
import os
import re
import subprocess
from collections import defaultdict
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import ImageFont
from scipy import optimize, special, stats

EXAMPLES = ["three", "ladder", "sixty", "hostile", "games", "uneven", "cyclic", "searched", "empty"]
LABELS = ["<script>alert(1)</script>", "=1+1", "a_b & 50%", 'Ōkami, "v2"']
ELO = 400 / np.log(10)
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    subprocess.run([Path(os.environ["PLYSCALE_BIN"]) / "analysis_examples", folder], check=True)
    return folder


def read(path):
    return path.read_text(encoding="utf-8")


def report_of(folder):
    return json.loads(read(folder / "report.json"), parse_constant=pytest.fail)


class Regression:
    """An example's matches as a logistic regression, with a row for each seating and opening."""

    def __init__(self, folder, anchor, book_lines):
        scores = {(int(a), int(b), int(i)): s for a, b, i, s in np.loadtxt(folder / "scores.txt")}
        passes = defaultdict(list)
        for (a, b, index), score in scores.items():
            if (b, a, index) in scores:
                passes[a, b, index % book_lines].append(score)
        first, second, self.opening = np.array(list(passes)).T
        self.score = np.array([np.mean(each) for each in passes.values()])
        self.first, self.second = first, second
        agents = np.eye(first.max() + 1)
        self.free = [agent for agent in range(len(agents)) if agent != anchor]
        self.x = np.c_[(agents[first] - agents[second])[:, self.free], np.ones(len(first))]

    def information(self, beta):
        p = special.expit(self.x @ beta)
        return self.x.T @ (self.x * (p * (1 - p))[:, None])

    def fit(self, firth):
        def loss(beta):
            eta = self.x @ beta
            penalty = np.linalg.slogdet(self.information(beta))[1] / 2 if firth else 0
            return np.sum(np.logaddexp(0, eta) - self.score * eta) - penalty

        return optimize.minimize(loss, np.zeros(self.x.shape[1]), jac="3-point", tol=1e-7).x

    def margins(self, beta):
        """Half-widths by the textbook sandwich, clustered by opening."""
        residuals = self.x * (self.score - special.expit(self.x @ beta))[:, None]
        sums = np.array([residuals[self.opening == i].sum(0) for i in np.unique(self.opening)])
        bread, n = np.linalg.inv(self.information(beta)), len(sums)
        return stats.t.ppf(0.975, n - 1) * np.sqrt(
            np.diag(bread @ sums.T @ sums @ bread) * n / (n - 1)
        )

    def misfit_margins(self, beta, spread):
        """Half-widths in Elo, from how the fit moves with an effect in each pairing's logit."""
        pairs = {(a, b) for a, b in zip(self.first, self.second, strict=True) if a < b}
        seated = [
            [(self.first == a) & (self.second == b), (self.first == b) & (self.second == a)]
            for a, b in pairs
        ]
        effects = np.array([1.0 * a_first - b_first for a_first, b_first in seated]).T
        p = special.expit(self.x @ beta)
        pull = self.x.T @ (effects * (p * (1 - p))[:, None])
        moves = np.linalg.solve(self.information(beta), pull)
        freedom = max(len(pairs) - len(self.free), 5)
        return stats.t.ppf(0.975, freedom) * spread * np.linalg.norm(moves, axis=1)


STUDIES = [("ladder", 0, 10**9), ("uneven", 2, 150), ("cyclic", 0, 10**9)]


@pytest.mark.parametrize("name, anchor, book_lines", STUDIES)
def test_ratings_agree_with_scipy(examples, name, anchor, book_lines):
    game = report_of(examples / name)["games"][0]
    regression = Regression(examples / name, anchor, book_lines)
    by_spec = {rating["agent"]: rating["elo"] for rating in game["ratings"]}
    ours = [by_spec[game["agents"][agent]["agent"]] for agent in regression.free]
    ours.append(game["first_seat_elo"])
    values = np.array([elo["value"] for elo in ours])
    margins = np.array([elo["high"] - elo["value"] for elo in ours])

    plain = regression.fit(firth=False)
    assert values == pytest.approx(ELO * regression.fit(firth=True), abs=0.01)
    assert values == pytest.approx(ELO * plain, rel=0.005)
    (spread,) = game["misfit_elo"]
    assert spread > 20 if name == "cyclic" else spread < 20
    expected = np.hypot(ELO * regression.margins(plain), regression.misfit_margins(plain, spread))
    assert margins == pytest.approx(expected, rel=0.03)


def estimates_in(node):
    if isinstance(node, dict) and "low" in node:
        yield node
    elif isinstance(node, (dict, list)):
        for child in node.values() if isinstance(node, dict) else node:
            yield from estimates_in(child)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_estimate_is_ordered(examples, name):
    for estimate in estimates_in(report_of(examples / name)):
        assert estimate.keys() == {"value", "low", "high"}
        known = [estimate[key] for key in ("low", "value", "high") if estimate[key] is not None]
        assert known == sorted(known)


def keys_in(node):
    children = node.values() if isinstance(node, dict) else node if isinstance(node, list) else []
    return set(node if isinstance(node, dict) else []).union(*map(keys_in, children))


def test_json_has_the_documented_keys(examples):
    manual = read(Path(__file__).parents[2] / "docs" / "reports.md")
    tables = [line for line in manual.split("## JSON")[1].splitlines() if line.startswith("| `")]
    documented = {key for line in tables for key in re.findall(r"`(\w+)`", line.split("|")[1])}
    assert keys_in([report_of(examples / name) for name in EXAMPLES]) == documented - {"precision"}


def test_only_two_different_agents_in_two_seats_have_elo(examples):
    for game in report_of(examples / "games")["games"]:
        for pairing in game["pairings"]:
            is_duel = game["seats"] == 2 and len(set(pairing["agents"])) == 2
            assert [pairing[key] is not None for key in ("pentanomial", "elo", "los")] == [
                is_duel
            ] * 3


@pytest.mark.parametrize("name", EXAMPLES)
def test_text_fits_100_columns(examples, name):
    for line in read(examples / name / "report.txt").split("\n"):
        assert len(line) <= 100 and line.isprintable()


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], set()
        self.feed(read(path))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for key, value in attrs if key in ("href", "src")]

    def handle_data(self, data):
        self.texts.add(data)


def test_html_keeps_labels_as_text_and_needs_no_network(examples):
    page = Page(examples / "hostile" / "report.html")
    assert page.texts >= set(LABELS)
    assert not page.tags & {"script", "i", "link", "img"}
    links = Page(examples / "games" / "report.html").links
    assert links and all(link.startswith("#") for link in links)


def test_svg_keeps_labels_as_text(examples):
    (path,) = (examples / "hostile" / "figures").glob("*_cross-table.svg")
    assert {text.text for text in ElementTree.parse(path).iter(SVG + "text")} >= set(LABELS)


def test_csv_keeps_labels_as_text_and_numbers_unrounded(examples):
    (path,) = (examples / "hostile" / "figures").glob("*_ratings.csv")
    rows = {row["Agent"]: row for row in csv.DictReader(read(path).splitlines())}
    assert rows.keys() >= {LABELS[0], "'=1+1", *LABELS[2:]}
    best = report_of(examples / "hostile")["games"][0]["ratings"][0]
    assert float(rows[best["label"]]["Elo low"]) == best["elo"]["low"]
    assert rows[best["label"]]["Elo high"] == ""


def test_latex_keeps_labels_as_text(examples):
    (path,) = (examples / "hostile" / "figures").glob("*_ratings.tex")
    for label in [
        r"\textless{}script\textgreater{}alert(1)",
        r"& =1+1 &",
        r"a\_b \& 50\%",
        r"Ōkami, \texttt{\char34}v2\texttt{\char34}",
        r"{[}1] \textbackslash{}input\{x\} \$\textasciicircum{}\textasciitilde{}\#?{[}31m?",
    ]:
        assert label in read(path)


@functools.cache
def font(is_bold):
    name = "Liberation Sans" + (":bold" if is_bold else "")
    return ImageFont.truetype(subprocess.check_output(["fc-match", "-f", "%{file}", name]), 1000)


def text_box(text):
    """Left, top, right and bottom, by FreeType."""
    size, x, y = (float(text.get(key)) for key in ("font-size", "x", "y"))
    width = font(bool(text.get("font-weight"))).getlength(text.text or "") * size / 1000
    if text.get("transform"):
        return x - 0.75 * size, y - width / 2, x + 0.2 * size, y + width / 2
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
    return left, y - 0.72 * size, left + width, y + 0.15 * size


@pytest.mark.parametrize("width", ["figures", "narrow"])
@pytest.mark.parametrize("name", EXAMPLES[:-1])
def test_no_text_in_a_figure_is_clipped_or_overlaps(examples, name, width):
    paths = list((examples / name / width).glob("*.svg"))
    assert len(paths) >= 4
    for path in paths:
        assert not re.search(r"\b(nan|inf)\b", read(path)), path.name
        root = ElementTree.parse(path).getroot()
        boxes = np.array([text_box(text) for text in root.iter(SVG + "text")])
        starts, ends = boxes[:, :2], boxes[:, 2:]
        assert (starts >= 0).all(), path.name
        assert (ends <= [float(root.get("width")), float(root.get("height"))]).all(), path.name
        overlaps = ((starts[:, None] < ends) & (ends[:, None] > starts)).all(axis=2)
        assert overlaps.sum() == len(boxes), path.name


@pytest.mark.parametrize("name", EXAMPLES[:-1])
def test_every_table_has_safe_names_and_even_rows(examples, name):
    folder = examples / name / "figures"
    assert all(
        re.fullmatch(r"[a-z0-9][a-z0-9_-]*\.(svg|csv|tex)", p.name) for p in folder.iterdir()
    )
    assert len(list(folder.glob("*.csv"))) == read(folder.parent / "report.html").count("<table>")
    for path in folder.glob("*.csv"):
        rows = list(csv.reader(read(path).splitlines()))
        latex = [
            line for line in read(path.with_suffix(".tex")).splitlines() if line.endswith("\\\\")
        ]
        assert len({len(row) for row in rows}) == 1, path.name
        assert len({len(re.findall(r"(?<!\\)&", line)) for line in latex}) == 1, path.name
        assert len(latex) == len(rows), path.name
