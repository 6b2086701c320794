"""What the page says and does while a match is set up and played."""

import pytest

pytest.importorskip("selenium")

from browsing import OPEN, click_move, fill_in, has_turn, owners, start
from serving import SHEETS, Server, moves_of
from support import export, run, wait_until

# Waiting is not called noop, and the last ply leaves `right` one move.
RELAY = """
(role left) (role right) (init (step 1))
(succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5)
(turn 1 left) (turn 2 right) (turn 3 left) (turn 4 right)
(<= (mover ?r) (true (step ?n)) (turn ?n ?r))
(<= (legal ?r walk) (mover ?r))
(<= (legal ?r run) (mover ?r) (not (true (step 4))))
(<= (legal ?r rest) (role ?r) (not (mover ?r)))
(<= (next (step ?m)) (true (step ?n)) (succ ?n ?m))
(<= terminal (true (step 5)))
(goal left 100) (goal right 0)
"""
HALF = """
(role solo) (init start) (legal solo this) (legal solo that)
(<= (next done) (true start)) (<= terminal (true done)) (goal solo 50)
"""
FIRST, SECOND = "#seats > :nth-child(1)", "#seats > :nth-child(2)"
X_WINS = ["a1", "a2", "b2", "b1", "c3"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    arguments = ["-o", folder / "out.h5", "--sheet", SHEETS / "tictactoe.kif"]
    arguments += ["--sheet", SHEETS / "pig.hrf"]
    for name, rules in (("relay", RELAY), ("half", HALF)):
        (folder / f"{name}.kif").write_text(rules)
        arguments += ["--sheet", folder / f"{name}.kif"]
    with Server(*arguments) as started:
        started.output = folder / "out.h5"
        yield started


@pytest.fixture(autouse=True)
def stop_all_series(server):
    yield
    for series in server.get("series"):
        server.post(f"series/{series['number']}/stop")


def show(page, server, game, *moves, **fields):
    """Opens a match of two people after those moves, and gives its address."""
    match = server.start(game, "human", "human", **fields) + "/0"
    for move in moves:
        server.move(match, move)
    page.driver.get(f"{server.url}#{match}")
    page.wait_for("#ply", f"{len(server.get(match)['plies'])} / ")
    return match


def problem_of(page, field):
    """The message that a screen reader would give for a field, once that is marked."""
    return page.text(
        "#" + page.find(f"{field}[aria-invalid=true]").get_attribute("aria-describedby")
    )


def test_each_field_is_checked_by_its_parameter_and_marked(page, server):
    fill_in(page, server, "connect4", "human", "uct")
    page.click(f"{FIRST} summary")
    page.click(f"{SECOND} summary")
    for name, text, advice, good in [
        ("simulations", "20.000", "write 20000 or 20", "20,000"),
        ("c", "1,5", "a point before decimals", "1.5"),
        ("threads", "3", "from 1 to 2,", ""),
        ("rows", "6,cols=9", "whole number from 4 to 9", "5"),
        ("matches", "1-4", "from 1 to 100,", "1"),
        ("seed", "1.000", "write 1000 or 1", "1 000"),
    ]:
        field = f"form [name={name}]"
        page.type(field, text)
        assert advice in problem_of(page, field) and "job" not in problem_of(page, field)
        assert page.each("[aria-invalid=true]", "node.name") == [name]
        page.type(field, good)

    page.type("[name=c]", "many")
    page.type("[name=simulations]", " ")
    assert "needs a value" in problem_of(page, "[name=simulations]")
    problem_of(page, "[name=c]")
    page.inspect("fields")
    page.type("[name=simulations]", "20,000")
    page.click(f"{SECOND} summary")
    before = server.get("series")
    page.click("#start")
    wait_until(lambda: page.script("return document.activeElement.name") == "c")
    assert server.get("series") == before

    page.type("[name=c]", "1.5")
    page.type("[name=name]", "O'Brien, (Jr)")
    page.click("#start")
    page.find(OPEN)
    assert page.each(".seats b") == ["human(name='O''Brien, (Jr)')", "uct(c=1.5,simulations=20000)"]
    assert page.text("h1") == "connect4(rows=5)" and "seed 1000 " in page.text(".subtitle")


def test_the_weights_of_features_follow_the_game(page, server):
    fill_in(page, server, "kalah", "human", "greedy")
    page.click(f"{SECOND} summary")
    page.choose(f"{SECOND} [name=eval]", "features")
    assert page.find(f"{SECOND} [name=store]").get_attribute("value") == "100"
    page.choose("#game [name=kind]", "tictactoe")
    assert page.each(f"{SECOND} .slot span") == ["eval.ones", "eval.twos"]
    page.type("[name=twos]", "much")
    assert "twos must be a number" in problem_of(page, "[name=twos]")
    page.type("[name=twos]", "-2.5")
    page.inspect("weights")
    page.click("#start")
    page.find(OPEN)
    assert page.each(".seats b") == ["human", "greedy(eval=features(twos=-2.5))"]


def test_a_saved_match_is_final_and_its_line_is_marked(page, server):
    match = show(page, server, "tictactoe", *X_WINS)
    assert page.text("#remarks") == "Three in a line."
    assert sorted(page.each(".remarked", "node.dataset.cell")) == ["a1", "b2", "c3"]
    page.inspect("three-in-a-line")
    page.find("#undo[aria-disabled=false]")
    page.click("#save[aria-disabled=false]")
    page.find("#undo[aria-disabled=true]")
    assert "final" in page.find("#undo").get_attribute("title")
    server.post(f"{match}/undo", status=409)
    server.post(f"{match.removesuffix('/0')}/save")
    assert [row["moves"] for row in export(server.output)] == [" ".join(X_WINS)]


def test_after_stop_nothing_invites_a_move(page, server):
    show(page, server, "connect4", "4")
    page.find(OPEN)
    # No later poll may be what mends the board.
    page.script(
        "const later = setTimeout; setTimeout = (call, ms) => ms < 1000 && later(call, ms);"
        "for (let id = later(() => {}); id > 0; --id) clearTimeout(id);"
    )
    page.click("#stop[aria-disabled=false]")
    page.wait_for("#headline", "Stopped")
    assert not page.each(f"{OPEN}, .to-move, .board [aria-disabled=false]")
    assert page.text(".hint") == ""


@pytest.mark.parametrize(
    ("game", "target"), [("connect4", "[data-cell=d3]"), ("tictactoe (gdl)", ".legal button")]
)
def test_a_double_click_moves_once(page, server, game, target):
    match = show(page, server, server.sheet("tictactoe") if "gdl" in game else game)
    page.double_click(target, between=lambda: has_turn(page, 1))
    page.click("#stop[aria-disabled=false]")
    page.wait_for("#headline", "Stopped")
    assert len(server.get(match)["plies"]) == 1


def test_a_puzzle_has_scores_and_no_draws(page, server):
    series = server.start(server.sheet("half"), "random", matches=3)
    assert server.settled(series)["tally"][0]["draws"] == 0
    page.driver.get(f"{server.url}#{series}/0")
    page.wait_for("#headline", "Finished with a score of 0.5")
    page.find("#tally")
    assert page.each("[aria-label=Tally] :is(th, td)") == [
        *("Agent", "Finished", "Mean score"),
        *("random", "3", "0.5"),
    ]
    assert not page.each(".draw") and "½" not in page.text("main")
    page.inspect("puzzle")


@pytest.mark.parametrize(
    ("game", "moves", "remark", "places"),
    [
        ("connect4", "1 2 2 3 3 4 3 4 4 7 4", "Four in a line.", "a1 b2 c3 d4"),
        ("kalah", "3", "The last stone is in the store: an extra move.", "0:store"),
        # Pit 1 sows its last stone into the emptied pit 5, which faces the 4 + 1 + 1 of pit 2.
        ("kalah", "5 1 1", "A capture of 7 stones.", "0:5 1:2"),
        (
            "mancala(pits=2,stones=1)",
            "2",
            "The last stone is in the store: an extra move.",
            "0:store",
        ),
        (
            "dara(rows=4,cols=4,pieces=3)",
            "a1 a4 b1 b4 c2 d3 c2-c1xd3",
            "A run of three captures d3. The loser has only two pieces left.",
            "d3",
        ),
    ],
)
def test_the_game_names_and_marks_what_has_happened(page, server, game, moves, remark, places):
    show(page, server, game, *moves.split())
    name = "node.dataset.cell || `${node.dataset.seat}:${node.dataset.pit || 'store'}`"
    assert page.text("#remarks") == remark
    assert sorted(page.each(".remarked", name)) == places.split()
    page.inspect(f"remark-{game.partition('(')[0]}-{len(moves)}")
    page.click("#first")
    page.wait_for("#ply", "0 / ")
    assert page.text("#remarks") == "" and not page.each(".remarked")


def test_the_mover_of_a_sheet_is_named_in_every_kind_of_ply(page, server):
    show(page, server, server.sheet("relay"), "run", opening_plies=1)
    assert has_turn(page, 2)
    assert page.text("#headline") == "Your move: human (left)"
    assert "Choose a move for human (left)" in page.text(".prompt")
    assert "left" in page.text(".to-move") and "to move" in page.text(".to-move")
    page.inspect("mover")
    page.click(".legal button")
    page.wait_for("#last-ply", "4. human (right) had to play walk")
    movers = [text.split()[0] for text in page.each("#moves td:nth-child(2)")]
    assert movers == ["0left", "1right", "0left", "1right"]
    page.click("#back")
    page.wait_for("#headline", "human (right) to move")
    page.click("#moves td")
    page.wait_for("#last-ply", "1. human (left) played")


@pytest.mark.parametrize("opening_plies", [0, 1])
def test_the_move_of_chance_is_shown_beside_the_seats(page, server, opening_plies):
    moves = [] if opening_plies else ["roll"]
    match = show(page, server, server.sheet("pig"), *moves, opening_plies=opening_plies)
    (ply,) = server.get(match)["plies"]
    assert ply["notation"].endswith(f" noop {ply['chance']})") and "show" in ply["chance"]
    assert "human (first) played" in page.text("#last-ply")
    assert f"; chance played {ply['chance']}" in page.text("#last-ply")
    assert page.each("#moves td:nth-child(2)")[1] == f"chance {ply['chance']}"


def test_an_earlier_position_says_so_and_leads_back(page, server):
    match = show(page, server, "connect4", "4", "4", "3")
    assert not page.find("#earlier").is_displayed()
    page.click("#back")
    page.wait_for("#headline", "Earlier position")
    assert "1 more ply follows, so you cannot move here" in page.find("#earlier").text
    page.inspect("earlier")
    page.click("#earlier button")
    assert has_turn(page, 3) and not page.find("#earlier").is_displayed()
    click_move(page, "3", 1)
    assert has_turn(page, 4) and moves_of(server.get(match)) == "4 4 3 3"


def test_a_finished_match_leads_to_the_next_and_each_has_its_title(page, server):
    fill_in(page, server, "tictactoe", "human", "human", matches=2)
    titles = [page.driver.title]
    start(page)
    for ply, move in enumerate(X_WINS):
        assert has_turn(page, ply) and not page.find("#next-match").is_displayed()
        click_move(page, move, ply % 2)
    page.find("#next-match:not([hidden])")
    page.inspect("next-match")
    titles.append(page.driver.title)
    page.click("#next-match")
    page.wait_for(".subtitle", "match 2")
    assert has_turn(page, 0) and owners(page) == {}
    titles.append(page.driver.title)
    for tab in ("matches", "report"):
        page.click(f"header a[href^='#{tab}']")
        page.find(f"header a[href^='#{tab}'][aria-current]")
        titles.append(page.driver.title)
    assert len(set(titles)) == 5 and "tictactoe: human vs human" in titles[1]


def test_an_error_leaves_nothing_loading(page, server):
    for address, cause in [
        ("series/999/0", "no series 999"),
        ("stored/0123456789abcdef-0", "no such match"),
        ("matches?pages=first", "must be a whole number"),
    ]:
        page.driver.get(f"{server.url}#{address}")
        page.wait_for("#alert", cause)
        wait_until(lambda: "cannot be" in page.find("main").text)
        assert "Loading" not in page.find("main").text
        page.inspect(f"error-{address[:6]}")


def test_a_trained_model_can_be_chosen_and_played(page):
    run("train", "tictactoe", "ntuple(games=500)", "-o", "m.h5")
    with Server("--model", "m.h5") as server:
        fill_in(page, server, "tictactoe", "human", "greedy")
        page.click(f"{SECOND} summary")
        assert "ntuple" not in page.each(f"{SECOND} [name=eval] option")
        page.choose(f"{SECOND} [name=eval]", "model")
        page.choose(f"{SECOND} [name=hash]", "tictactoe: ntuple(games=500)")
        page.inspect("model")
        start(page)
        assert has_turn(page, 0)
        page.click("[data-cell=a1]")
        assert has_turn(page, 2)
        assert owners(page) == {"a1": 0, "b2": 1}
