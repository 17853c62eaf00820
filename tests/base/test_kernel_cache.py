import os
import subprocess
import sys

import pytest

from rotorwash.base import kernel_cache, trig
from rotorwash.base.kernel import entry
from rotorwash.base.kernel_cache import when_compiling

_START = """
import sys
from rotorwash.base import trig
from rotorwash.base.kernel import entry
compiled = entry(trig.atan2)
print(flush=True)
sys.stdin.readline()
print(compiled(1.0, 2.0), compiled(1, 2), compiled.stats.cache_misses.total())
"""


def tripled(value):
    return 3 * value


def start(*values):
    """As a new process would: the results, and whether anything had to be compiled."""
    notices = []
    with when_compiling(lambda: notices.append(True)):
        return [*map(entry(tripled), values)], bool(notices)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ROTORWASH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_two_first_starts_at_once_compile_each_entry_once_and_both_get_it_whole(cache):
    command = [sys.executable, "-c", _START]
    pair = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) for _ in "ab"]
    for each in pair:
        each.stdout.readline()
    for each in pair:
        print(file=each.stdin, flush=True)
    reports = [[float(word) for word in each.communicate()[0].split()] for each in pair]
    assert [each[:2] for each in reports] == [[trig.atan2(1.0, 2.0)] * 2] * 2
    assert sum(each[2] for each in reports) == len(list(cache.rglob("*.bin"))) == 2


def test_a_second_start_compiles_nothing_unless_the_cache_is_damaged(cache):
    assert start(2, 0.5) == ([6, 1.5], True)
    assert start(0.5, 2) == ([1.5, 6], False)
    cut, changed = cache.rglob("*.bin")
    cut.write_bytes(cut.read_bytes()[:1000])
    changed.write_bytes(changed.read_bytes().replace(b"tripled", b"trIpled"))
    assert start(2, 0.5) == ([6, 1.5], True)
    assert start(2, 0.5) == ([6, 1.5], False)


def test_a_cache_that_cannot_be_written_costs_only_time_and_says_what_to_set(cache):
    cache.write_text("a file, where the folder should be")
    with pytest.warns(UserWarning, match="Set ROTORWASH_CACHE"):
        assert start(2) == ([6], True)


def test_an_entry_is_compiled_again_when_anything_that_it_calls_has_changed(monkeypatch):
    digest, read = kernel_cache.sources_digest.__wrapped__, kernel_cache._source

    def digest_after_editing(edited):
        monkeypatch.setattr(
            kernel_cache, "_source", lambda name: (b"#", []) if name == edited else read(name)
        )
        return digest("sim.tick")

    assert digest_after_editing("cli.main") == digest_after_editing(None)
    for edited in ("base.trig", "sim.flight.rotor", "content.theatres.ground", "content.techref.gyro"):
        assert digest_after_editing(edited) != digest_after_editing(None)


def test_code_is_stored_under_the_sources_that_were_imported_though_the_files_change_meanwhile(monkeypatch):
    imported_before = entry(tripled)
    monkeypatch.setattr(kernel_cache, "sources_digest", lambda _: "after an upgrade")
    imported_before(2)
    assert start(2) == ([6], True)


def test_compiling_drops_the_versions_of_that_entry_that_are_months_old(cache):
    start(2)
    (old,) = cache.rglob("*.bin")
    start(0.5)
    os.utime(old, (0, 0))
    start(1j)
    assert not old.exists() and len(list(cache.rglob("*.bin"))) == 2
