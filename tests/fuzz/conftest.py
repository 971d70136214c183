"""`GUNFLASH_FUZZ_ROUNDS` multiplies the number of rounds, and `GUNFLASH_FUZZ_SEED` picks other ones."""

import os
import traceback
from contextlib import suppress
from random import Random

import pytest

from gunflash import Refused, Unusable


@pytest.fixture
def fuzz(request, tmp_path, monkeypatch):
    """Run a trial many times, and fail with each distinct place at which it crashed and the input that it noted."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    seed = os.environ.get("GUNFLASH_FUZZ_SEED", "0")

    def run(trial, rounds):
        faults = {}
        for number in range(rounds * int(os.environ.get("GUNFLASH_FUZZ_ROUNDS", "1"))):
            notes = []
            try:
                with suppress(Refused, Unusable):
                    trial(Random(f"{seed} {request.node.name} {number}"), notes.append)
            except Exception as error:
                frames = traceback.extract_tb(error.__traceback__)
                trace = "".join(traceback.format_list(frames[-3:]))
                fault = f"Seed {seed}, round {number}: {error!r:.300}\n{notes!a:.6000}\n{trace}"
                faults.setdefault((frames[-1].filename, frames[-1].lineno), fault)
        if faults:
            pytest.fail("\n".join(faults.values()), pytrace=False)

    return run
