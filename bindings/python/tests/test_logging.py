import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import laststone as ls

RULES = "take 1..3; no repeat"
LOGGER = logging.getLogger("laststone")


@pytest.fixture
def handle():
    """Turn the logger on, and have a function take each of its records."""
    handler = logging.Handler()

    def start(emit):
        handler.emit = emit
        LOGGER.addHandler(handler)
        LOGGER.setLevel(logging.DEBUG)
        return handler

    yield start
    LOGGER.removeHandler(handler)
    LOGGER.setLevel(logging.NOTSET)


def test_the_logger_follows_its_level(handle, capsys):
    game, records = ls.Game(RULES), []
    handle(records.append)
    for level, is_heard in [(logging.INFO, False), (logging.DEBUG, True), (logging.INFO, False)]:
        LOGGER.setLevel(level)
        records.clear()
        game.solve(50)
        heard = {(it.name, it.levelname, it.thread) for it in records}
        assert heard == ({("laststone", "DEBUG", threading.get_ident())} if is_heard else set())
    assert capsys.readouterr().err == ""


def test_verbose_prints_the_lines_that_are_logged(handle, capsys):
    ls.Game(RULES).solve(50, verbose=True)
    assert capsys.readouterr().err
    ls.Game(RULES, verbose=True).solve(50, verbose=False)
    assert capsys.readouterr().err == ""
    ls.Game(RULES, verbose=True).outcomes([[50]])
    assert capsys.readouterr().err
    records = []
    handle(records.append)
    ls.Game(RULES, verbose=True).solve(50)
    assert capsys.readouterr().err.splitlines() == [it.getMessage() for it in records]


def test_the_command_has_its_own_verbose(command):
    assert command.run("solve", RULES, 50, "--verbose").stderr


def test_a_handlers_exception_ends_the_call(handle):
    def fail(_):
        raise KeyError("handler")

    hard = ls.Game("take 1..n/2 if not prime(n*k+total); no repeat", timeout=None)
    handle(fail)
    with pytest.raises(KeyError, match="handler"):
        hard.solve(10**5, 10**5)


def test_threads_may_ask_while_they_hold_a_handlers_lock(handle):
    game, records = ls.Game(RULES), []
    handler = handle(records.append)

    def ask(heap):
        with handler.lock:
            return game.solve(heap).outcome

    with ThreadPoolExecutor(4) as pool:
        assert "unknown" not in list(pool.map(ask, range(40, 56)))
    assert records
