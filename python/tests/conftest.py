import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session", autouse=True)
def tables(tmp_path_factory):
    os.environ["SLIDEBASE_TABLE_DIR"] = str(tmp_path_factory.mktemp("tables"))
    return Path(os.environ["SLIDEBASE_TABLE_DIR"])


@pytest.fixture(scope="session")
def command():
    """Runs the command that SLIDEBASE names, or else builds it, and returns what it prints."""
    cargo = ["cargo", "run", "--quiet", "--manifest-path", ROOT / "Cargo.toml", "--"]
    start = [os.environ["SLIDEBASE"]] if "SLIDEBASE" in os.environ else cargo
    return lambda *words: subprocess.run([*start, *words], stdout=subprocess.PIPE, text=True).stdout
