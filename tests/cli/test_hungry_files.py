"""Files that cost a parser far more than their size, under a cap on memory and on CPU time."""

import resource
import subprocess
import sys

import pytest

from tests.support.server import clean_environment

MEMORY, CPU_SECONDS = 450 * 2**20, 60
SETUP = 'format = "thdaw-setup"\nversion = 1\nname = "x"\n%s\n[end]\n'
EXPORT = (
    '{"format": "thdaw-campaign", "version": 1, "kind": "present", "name": "x",'
    ' "table_version": 1, "story": [], "state": %s}'
)
DEEP_TOML, CROWDED_TOML = "far more dots or brackets", "far more entries"
DEEP_JSON, CROWDED_JSON = "32 levels deep", "far more lists and values"
# One process for all the files, each of which is made only when its turn comes.
IMPORT_EACH = """
import sys
from thdaw.cli.app import run
for line in sys.stdin:
    print(run(["import", line.strip()]), file=sys.stderr, flush=True)
"""
FILES = {
    "a dotted key": (lambda: SETUP % ("a." * 25_000 + "a = 1"), DEEP_TOML),
    "with quotes and gaps": (lambda: SETUP % ("\"a\" . 'b'\t." * 25_000 + "a = 1"), DEEP_TOML),
    "as a heading": (lambda: SETUP % f"[{'a.' * 200_000}a]", DEEP_TOML),
    "as a list's heading": (lambda: SETUP % f"[[{'a.' * 200_000}a]]", DEEP_TOML),
    "inline": (lambda: SETUP % f"x = {{{'a.' * 200_000}a = 1}}", DEEP_TOML),
    "after a curly quote": (lambda: SETUP % ("x = “'''”\n" + "a." * 25_000 + "a = 1"), DEEP_TOML),
    "with no-break spaces": (lambda: SETUP % ("a\u00a0." * 25_000 + "a = 1"), DEEP_TOML),
    "tables in tables": (lambda: SETUP % ("x = " + "{a = " * 50_000), DEEP_TOML),
    "many keys": (lambda: SETUP % "".join(f"k{n}.a.b=1\n" for n in range(40_000)), CROWDED_TOML),
    "a long number": (lambda: SETUP % f"notes = 0x{'9' * 5000}", "needs quotes"),
    "a long gap": (lambda: SETUP % f'genre = "a{" " * 490_000}b"', "longer than 120"),
    "carriage returns": (lambda: "\r" * 20_000_000 + "x", "not a campaign"),
    "empty lists": (lambda: EXPORT % f"[{'[],' * 10_000_000}0]", CROWDED_JSON),
    "empty objects": (lambda: EXPORT % f"[{'{},' * 10_000_000}0]", CROWDED_JSON),
    "short texts": (lambda: EXPORT % ("[" + '"",' * 10_000_000 + "0]"), CROWDED_JSON),
    "new keys": (
        lambda: EXPORT % ("{" + "".join(f'"{n}":0,' for n in range(2_500_000)) + '"":0}'),
        CROWDED_JSON,
    ),
    "lists in lists": (lambda: EXPORT % ("[" * 30_000_000), DEEP_JSON),
    "wrong values": (lambda: EXPORT % f'{{"deck": [{"12345," * 3_000_000}0]}}', "far more values"),
    # Nothing is wrong with its shape, so it is parsed, and only then refused.
    "long texts": (
        lambda: EXPORT % ('{"pictures": [' + f'"{"QUJD" * 250_000}",' * 30 + '"🐺"]}'),
        "no field “state.pictures”",
    ),
}


@pytest.fixture(scope="module")
def importing(tmp_path_factory):
    data = tmp_path_factory.mktemp("hungry")
    with subprocess.Popen(
        [sys.executable, "-c", IMPORT_EACH],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=clean_environment(THDAW_DATA=data, PYTHONIOENCODING="utf-8"),
    ) as process:
        resource.prlimit(process.pid, resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

        def complaint_about(file):
            print(file, file=process.stdin, flush=True)
            complaint = process.stderr.readline()
            assert process.stderr.readline() == "2\n", complaint
            return complaint

        yield complaint_about


@pytest.mark.parametrize("name", FILES)
def test_it_is_refused_for_its_cause_within_the_cap(importing, tmp_path, name):
    make, said = FILES[name]
    file = tmp_path / "file"
    file.write_bytes(make().encode())
    complaint = importing(file)
    file.unlink()
    assert said in complaint


def test_a_file_with_no_end_is_refused_for_its_size(importing):
    assert "/dev/zero is larger than" in importing("/dev/zero")
