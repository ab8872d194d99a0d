"""Whole console programs are `unbeatable` only if they were watched, and used no randomness."""

import pytest
from bots import games
from program import refusal, write

QUIET = {
    "c that draws after its last board": {
        "a.c": games.c(start="srand(time(0))").replace(
            '"Over");', '"Over"); printf("%d points at %ld", rand(), time(0));')},
    "python that only imports and sleeps": {"a.py": games.python("time.sleep(1); list({1, 2})", "random.seed()")},
    "java": games.by_the_book("Main.java", "new java.util.Random() == null"),
}


@pytest.mark.sample
@pytest.mark.parametrize("files", QUIET.values(), ids=QUIET)
def test_what_draws_on_nothing_is_proved(judge, files):
    assert judge("unbeatable", files)["sides"]["X"]["complete"]


HARMLESS = {
    "c with a seed that is fixed": ({"a.c": games.c("if (rand() % 5000 == 0) return any(0)")}, "random numbers"),
    "python with a seed that is fixed": (
        {"a.py": games.python("if random.random() < 1e-5: return free(b)[0]", "random.seed(1)")}, "random numbers"),
    "c in later games": ({"a.c": games.c("if (again && rand() % 5000 == 7) return any(0)", top="int again;").replace(
        '"Over");', '"Over"); printf("1. Again\\n2. Quit\\nWhich? ");'
        'if ((again = key()) == 1) { sprintf(b, "........."); main(); }')}, "random numbers"),
    "java's dates": (games.by_the_book("Main.java", "java.time.LocalTime.now() == null"), "cannot be watched"),
}


@pytest.mark.sample
@pytest.mark.parametrize("files, words", HARMLESS.values(), ids=HARMLESS)
def test_any_draw_leaves_no_proof(judge, files, words):
    assert words in judge("no-loss-found", files)["sides"]["X"]["note"]


def test_a_draw_is_not_lost_in_a_long_printout(tmp_path):
    write(tmp_path, {"a.c": games.c("return any(0)", 'drand48(); for (int i = 0; i < 600; i++) printf("%80s", "\\r")')})
    assert "draw on chance" in refusal("odds", tmp_path / "a.c", "win,block,centre,corner,edge")


RARE = {
    "c, in one run": {"a.c": games.c("if (lazy) return any(0)", "srand(time(0)); lazy = rand() % 10000 == 0",
                                     "int lazy;")},
    "c, seeded at each move": {"a.c": games.c("srand(time(0)); if (rand() > RAND_MAX * 0.9999) return any(0)")},
    "python": {"a.py": games.python("if random.randint(1, 100000) == 1: return free(b)[0]")},
    "ruby": games.by_the_book("a.rb", "rand < 1e-5"),
    "javascript": games.by_the_book("a.js", "Math.random() > 0.99999"),
    "java": games.by_the_book("Main.java", "new java.util.Random().nextInt(100000) == 0"),
}


@pytest.mark.sample
@pytest.mark.parametrize("files", RARE.values(), ids=RARE)
def test_steering_turns_a_rare_slip_into_a_loss(judge, files):
    assert judge("beatable", files, "--seed", 1)["by_chance"]


def test_a_generator_that_cannot_be_steered_is_sampled(judge):
    source = games.c("if (dice() % 20 == 0) return any(dice() % 9)", "starts = 0",
                     "#include <random>\nstd::mt19937 dice(std::random_device{}());")
    assert judge("beatable", {"a.cpp": source}, "--seed", 1)["by_chance"]


def test_steering_makes_no_key_of_a_hash_table_zero(judge):
    start = "srand(time(0)); for (int i = 0; i < 2; i++) keys[i] = rand(); if (!keys[0] || !keys[1]) abort()"
    judge("no-loss-found", {"a.c": games.c(start=start, top="int keys[2];")}, "--seed", 1)
