import json
import os
import subprocess
import sysconfig
from pathlib import Path

import pytest


class Command:
    """The `laststone` command that the wheel installed."""

    path = Path(sysconfig.get_path("scripts")) / "laststone"

    def run(self, *arguments):
        words, english = [self.path, *map(str, arguments)], os.environ | {"LC_ALL": "C"}
        return subprocess.run(words, capture_output=True, encoding="utf-8", env=english)

    def text(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    def json(self, *arguments):
        return json.loads(self.text(*arguments, "--json"))


@pytest.fixture
def command():
    return Command()


@pytest.fixture
def root():
    return Path(__file__).parents[3]
