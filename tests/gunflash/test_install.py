"""The ways in which a player gets Gunflash. Each builds an environment, and fetches the dependencies into it."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
SOURCES = ("gunflash", "engine", "events", "projections")

pytestmark = pytest.mark.install


def run(*command, cwd):
    clean = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=clean, capture_output=True, text=True, timeout=400)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    for folder in SOURCES:
        shutil.copytree(CHECKOUT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "pyproject.toml", "README.md", "Makefile", ".gitignore", ".gitattributes":
        shutil.copy(CHECKOUT / name, copy)
    return copy


def demo_after_installing(requirement, source):
    home = source.with_name("player")
    venv.create(home)
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "pip", "--python", home, "install", "--no-compile", requirement, cwd=home)
    source.rename(source.with_name("gone"))
    return run(scripts / "gunflash", "demo", cwd=home)


def test_the_wheel_runs_the_demo_outside_the_checkout(source, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, source, cwd=tmp_path)
    assert "The game is over." in demo_after_installing(next(tmp_path.glob("*.whl")), source)


def test_an_install_from_a_git_url_runs_the_demo(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    run("git", *identity, "commit", "-m", "Import", cwd=source)
    assert "The game is over." in demo_after_installing(f"git+{source.as_uri()}", source)


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_demo_needs_nothing_set_up(source):
    assert "The game is over." in run("make", "demo", f"PYTHON={sys.executable}", cwd=source)
