"""A study that is run again from its results alone."""

import os
import shutil
from pathlib import Path

import h5py
from support import ROOT, games_in, run, write_job


def extract(file="job.h5", folder="out"):
    return run("extract", file, folder).stdout.split()


def test_a_colleague_gets_the_same_matches():
    for folder in ("study/jobs", "study/books"):
        os.makedirs(folder)
    shutil.copy(ROOT / "jobs/gdl/pig.hrf", "study/jobs")
    shutil.copy(ROOT / "jobs/gdl/tictactoe.kif", "study")
    Path("study/books/four.txt").write_text("# Mine\n44\n43\n35\n12\n")
    run("train", "connect4", "ntuple(games=20,entries=16)", "-o", "study/jobs/m.h5")
    job = f"""matches = 6
    [[experiment]]
    games = ["gdl(file=pig.hrf)", "gdl(file='{Path.cwd()}/study/tictactoe.kif')"]
    agents = ["random", "uct(simulations=9)"]
    [[experiment]]
    games = "connect4"
    agents = ["random", "greedy(eval=model(file=m.h5))"]
    opening_book = "../books/four.txt"
    shuffle_book = true"""
    run("run", write_job(job, "study/jobs/mine.toml"), "-o", "job.h5")
    shutil.rmtree("study")
    written = extract()
    assert {"out/job/mine.toml", "out/job/pig.hrf", "out/job/m.h5"} < set(written)
    assert Path("out/books/four.txt").read_text().startswith("# Mine")
    assert Path("out/job/mine.toml").read_text() == job
    run("run", "out/job/mine.toml")
    assert games_in("mine.h5") == games_in("job.h5") and not Path("study").exists()
    assert "is there already" in run("extract", "job.h5", "out", code=2).stderr


def test_each_version_of_a_job_has_its_own_book():
    job = 'games = "connect4"\nagents = ["random", "greedy"]\nopening_book = "b.txt"\nmatches = {}'
    for matches, book in [(2, "44\n"), (4, "33\n")]:
        Path("b.txt").write_text(book)
        run("run", write_job(job.format(matches)))
    assert len(extract()) == 4
    assert [Path(f"out/{place}b.txt").read_text() for place in ("", "earlier-1/")] == [
        "33\n",
        "44\n",
    ]


def test_a_file_without_inputs_gives_its_books_and_sheets_as_they_were_played():
    shutil.copy(ROOT / "jobs/gdl/tictactoe.kif", ".")
    Path("b.txt").write_text("44\n33\n")
    job = """agents = ["random", "uct(simulations=5)"]
    matches = 4
    [[experiment]]
    games = "gdl(file=tictactoe.kif)"
    [[experiment]]
    games = "connect4"
    opening_book = 'b.txt'"""
    run("run", write_job(job))
    expected = games_in("job.h5")
    with h5py.File("job.h5", "r+") as file:
        del file["inputs"]
    assert extract() == ["out/b.txt", "out/job.toml", "out/tictactoe.kif"]
    run("run", "out/job.toml", "-o", "again.h5")
    assert games_in("again.h5") == expected
    assert any(path.endswith(".toml") for path in extract(ROOT / "tests/data/format-1.h5", "old"))


def test_no_name_in_a_file_leads_out_of_the_folder():
    Path("b.txt").write_text("44\n")
    job = 'games = "connect4"\nagents = ["random", "greedy"]\nopening_book = "b.txt"\nmatches = 2'
    run("run", write_job(job))
    for number, path in enumerate(["../../x", "a/../../x", str(Path.cwd() / "x"), "..", "."]):
        with h5py.File("job.h5", "r+") as file:
            file["inputs/path"][0] = path
            file["runs/name"][0] = "../y"
        folder = Path(f"deep/down/{number}").resolve()
        assert all(Path(file).resolve().is_relative_to(folder) for file in extract(folder=folder))
