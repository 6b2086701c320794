"""Figures and tables on their way into a paper."""

import os
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image
from support import run, write_job

pytestmark = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")),
    reason="needs TeX Live and Poppler",
)

JOB = """
games = ["connect4", "kalah"]
agents = ["alphabeta(depth=1..4)", { spec = "uct(simulations=30)", label = "50% & $x_1$ {Ōkami}" }]
opening_plies = 4
matches = 40
"""


def figures(*options, folder="f", **how):
    if not Path("job.h5").exists():
        run("run", write_job(JOB))
    result = run("report", "job.h5", "--figures", folder, *options, **how)
    return result if how else sorted(os.listdir(folder))


def text_in(pdf):
    return run(pdf, "-", program="pdftotext").stdout


def test_a_pick_goes_by_name_game_or_format():
    assert figures("--pick", "elo-by-depth.pdf,kalah_ratings", "--pick", "overall_eff*.csv") == [
        "connect4_elo-by-depth.pdf",
        "kalah_elo-by-depth.pdf",
        *(f"kalah_ratings.{extension}" for extension in ("csv", "pdf", "png", "svg", "tex")),
        "overall_effects.csv",
        "overall_elo-by-depth.pdf",
    ]
    assert "elo-by-depth" in figures("--pick", "elo-by-dept", code=2).stderr
    assert "time-move" in figures("--pick", "ratings", "--columns", "time", code=2).stderr
    assert "millimetres" in figures("--width", "wide", code=2).stderr
    assert len(os.listdir("f")) == 9


@pytest.mark.parametrize(("width", "mm"), [("column", 84), ("page", 175), ("120", 120)])
def test_a_figure_has_its_width_a_panel_for_each_game_and_real_text(width, mm):
    figures("--pick", "overall_frontier", "--width", width)
    info = run("f/overall_frontier.pdf", program="pdfinfo").stdout
    assert float(re.search(r"Page size: +([\d.]+)", info)[1]) == pytest.approx(
        mm / 25.4 * 72, abs=0.1
    )
    with Image.open("f/overall_frontier.png") as png:
        assert (png.width, *png.info["dpi"]) == pytest.approx((mm / 25.4 * 300, 300, 300), abs=1)
    text = text_in("f/overall_frontier.pdf")
    assert all(word in text for word in ("Connect Four", "Kalah", "alphabeta, by depth", "(µs)"))


def test_a_page_of_two_columns_compiles_with_nothing_too_wide():
    figures("--pick", "*.pdf,*.tex", "--width", "column", folder="all")
    figures("--pick", "*scaling-alphabeta*.tex", "--columns", "depth,Elo,gain,Time/move")
    table = Path("f/kalah_scaling-alphabeta-depth.tex").read_text()
    assert "Time/move (µs)" in table and table.count("µs") == 1 and "Nodes" not in table
    assert "Gain per ply" not in Path("all/kalah_scaling-alphabeta-depth.tex").read_text()

    def compile_page(body):
        head = r"\documentclass[twocolumn]{article}\usepackage{graphicx,booktabs}"
        head += r"\textwidth=175mm\columnsep=7mm\parindent=0pt\begin{document}\footnotesize"
        Path("page.tex").write_text("\n\n".join([head, *body, r"\end{document}"]))
        home = {"HOME": os.getcwd()}
        return run("-interaction=nonstopmode", "page.tex", program="pdflatex", env=home).stdout

    body = [rf"\includegraphics{{{path}}}" for path in Path("all").glob("kalah*.pdf")]
    assert "Overfull \\hbox" not in compile_page(
        [*body, *(rf"\input{{{t}}}" for t in Path("f").iterdir())]
    )
    assert "50% & $x_1$ {Ōkami}" in text_in("page.pdf")
    compile_page(rf"\input{{{path}}}" for path in Path("all").glob("*.tex"))
