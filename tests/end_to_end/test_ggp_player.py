"""`ggp-player`, under scripted managers."""

import re
import signal
import socket

import pytest
from ggp_support import Player, request, rules
from support import run, wait_until

SHOUTED = """(ROLE Robot) (INIT Off) (LEGAL Robot (Press Red)) (LEGAL Robot (Press Green))
    (<= (NEXT (Lit ?Colour)) (DOES Robot (Press ?Colour))) (<= TERMINAL (TRUE (Lit ?Colour)))
    (<= (GOAL Robot 100) (TRUE (Lit Green))) (<= (GOAL Robot 0) (NOT (TRUE (Lit Green))))"""


def start(sheet, role, match="m", clocks="60 60"):
    return f"( START {match} {role} ({sheet} ) {clocks})"


def test_it_follows_the_managers_moves_and_not_its_own():
    player = Player("alphabeta(depth=3)")
    match = "Base.ticTacToe.1700000000000"
    assert player.is_available()
    assert player.ask(f"( PREVIEW ({rules('tictactoe')} ) 5 )") == "ready"
    assert player.ask(start(rules("tictactoe"), "x", match)) == "ready"
    assert not player.is_available()
    assert re.fullmatch(r"\(mark [abc] [123]\)", player.ask(f"( PLAY {match} NIL )"))
    assert player.ask(f"( PLAY {match} (( mark a 1 ) noop ) )") == "noop"
    player.ask(f"( PLAY {match} (noop ( mark a 2 ) ) )")
    assert player.ask(f"(play {match} ((MARK B 1) NOOP))") == "noop"
    assert player.ask(f"( PLAY {match} (noop ( mark b 2 ) ) )") == "(mark c 1)"
    assert player.ask(f"( STOP {match} (( mark c 1 ) noop ) )") == "done"
    assert player.is_available()


def test_it_answers_in_the_sheets_spelling():
    player = Player("uct(simulations=50)")
    assert player.ask(start(SHOUTED, "ROBOT")) == "ready"
    assert player.ask("(PLAY m NIL)") == "(Press Green)"


def test_it_plays_one_match_at_a_time():
    player = Player("random")
    assert player.ask("(PLAY m NIL)") == "busy"
    assert player.ask(start(rules("goofspiel"), "south")) == "ready"
    for message in (start(SHOUTED, "Robot", "n"), "(PLAY n NIL)", "(STOP n NIL)", "(ABORT n)"):
        assert player.ask(message) == "busy"
    assert player.ask("(PLAY m NIL)").startswith("(bid ")
    assert player.ask("( ABORT m )") == "aborted"
    assert player.ask(start(SHOUTED, "Robot", "n", clocks="0.1 0.1")) == "ready"
    wait_until(player.is_available)


@pytest.mark.parametrize(
    "agent", ["uct(simulations=2e9)", "uct(ms=1e7)", "alphabeta(depth=42)", "minimax(depth=42)"]
)
def test_a_budget_of_hours_gives_way_to_the_clock(agent):
    player = Player(agent)
    assert player.ask(start(rules("connect4"), "red", clocks="60 1")) == "ready"
    assert re.fullmatch(r"\(drop [1-7]\)", player.ask("(PLAY m NIL)"))


@pytest.mark.parametrize(
    ("sheet", "role", "cause"),
    [
        (rules("goofspiel"), "north", "cannot play"),
        (rules("tictactoe"), "z", 'no role "z"'),
        (SHOUTED + "(<= (legal Robot ?move) (true Off))", "Robot", "?move"),
        ("", "a", "role"),
    ],
    ids=["unfit agent", "unknown role", "unsafe rule", "no rules"],
)
def test_it_declines_what_it_cannot_play_and_says_why(sheet, role, cause):
    player = Player("alphabeta(depth=2)")
    assert player.ask(start(sheet, role)) == "busy"
    assert cause in player.stderr()
    assert player.ask(start(rules("tictactoe"), "x", "next")) == "ready"


def test_it_has_a_legal_move_in_a_game_that_defeats_its_agent():
    endless = """(role a) (init p) (legal a go) (legal a stay) (<= (next p) (true p))
        (<= terminal (true q)) (goal a 0)"""
    player = Player("uct(simulations=10)")
    assert player.ask(start(endless, "a")) == "ready"
    assert player.ask("(PLAY m NIL)") in ("go", "stay")
    assert "has not ended" in player.stderr()


def test_a_match_outlives_bad_requests():
    player = Player("random")
    assert player.ask(start(rules("tictactoe"), "o")) == "ready"
    idlers = [player.connect() for _ in range(20)]
    for idler in idlers:
        idler.sendall(request("(INFO)")[:-3])

    malformed = ["", "(", ")", "info", "(INFO) (INFO)", "(DANCE)", "(PLAY)", "(PLAY m 7)"]
    malformed += ["(" * 100_000, b"(\x00\xff)", "(START n x () soon 5)", "(START n x rules 5 5)"]
    illegal = ["(PLAY m ((mark d 4) noop))", "(PLAY m (noop))", "(PLAY m (noop noop noop))"]
    for message in malformed + illegal:
        assert player.exchange(request(message))[0] == 400, message[:50]
    assert player.exchange(request(b" " * (5 << 20)))[0] == 413
    assert player.exchange(request("x", "multipart/form-data; boundary=b"))[0] == 400
    assert player.exchange(b"\x16\x03\x01 no HTTP\r\n\r\n")[0] == 400
    with player.connect() as hasty:
        hasty.sendall(request("(PLAY m NIL)"))
        hasty.shutdown(socket.SHUT_RDWR)

    # What curl and urllib send unless they are told otherwise.
    as_form = request(
        "(PLAY m ((mark b 2) noop))" + " " * 9000, "application/x-www-form-urlencoded"
    )
    assert player.exchange(as_form)[1].startswith("(mark ")
    player.process.send_signal(signal.SIGTERM)
    assert player.process.wait(timeout=120) == 0
    for idler in idlers:
        idler.close()


def test_it_tells_other_methods_why_it_refuses_them():
    player = Player("random")
    for method in ("GET", "OPTIONS", "PUT", "HEAD"):
        with player.connect() as connection:
            connection.sendall(f"{method} / HTTP/1.1\r\nOrigin: null\r\n\r\n".encode())
            head, _, body = connection.makefile("rb").read().decode().partition("\r\n\r\n")
        assert head.split()[1] == "405" and "Allow: POST" in head and "Access-Control" not in head
        assert (f'takes only POST, not "{method}"' in body) == (method != "HEAD")
        assert ("web pages" in body) == (method == "OPTIONS")
    assert player.is_available()


def test_it_listens_on_loopback_and_refuses_bad_options():
    player = Player("random")
    assert player.url.startswith("http://127.0.0.1:")
    assert "cannot listen" in run("ggp-player", "random", "--port", player.port, code=2).stderr
    assert "cannot be served" in run("ggp-player", "human", "--port", 0, code=2).stderr
    assert "budget" in run("ggp-player", "uct", "--port", 0, code=2).stderr


def test_it_searches_before_the_trial_of_rules_is_over_and_uses_that_afterwards():
    player = Player("greedy(eval=rules,ties=first)")
    assert player.ask(start(rules("connect4"), "red", clocks="0.01 60")) == "ready"
    assert re.fullmatch(r"\(drop \d\)", player.ask("( PLAY m NIL )"))
    assert "a random move" not in player.stderr()
    # By the goals alone all columns tie, and it would take the first.
    assert player.ask(start(rules("connect4"), "red")) == "ready"
    assert player.ask("( PLAY m NIL )") == "(drop 4)"


def test_it_learns_in_the_start_clock_and_goes_on_in_the_next_match():
    player = Player("greedy(eval=ntuple(games=2000000000))")
    for match in "mn":
        assert player.ask(start(rules("tictactoe"), "x", match, clocks="4 60")) == "ready"
        assert player.ask(f"( PLAY {match} NIL )").startswith("(mark ")
        assert player.ask(f"( ABORT {match} )") == "aborted"
    learned = re.findall(r"has learned from ([\d,]+)", player.stderr())
    first, second = (int(games.replace(",", "")) for games in learned)
    assert 0 < first < second and "a random move" not in player.stderr()
