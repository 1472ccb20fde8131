import errno
import os
import signal
import time
from itertools import count
from pathlib import Path

import pytest

from baitap.pipeline.output import Output
from tests.pipeline.building import build, contents, python
from tests.samples import sum_question
from tests.support import write_course

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and process groups")

OLD = {"a/en/same": b"same", "a/en/changed": b"old", "a/en/stale": b"old", "b/en/other": b"other"}
NEW = {"a/en/same": b"same", "a/en/changed": b"new", "a/vi/added": b"new"}


def publish(out, files):
    with Output(out) as output:
        for name, data in files.items():
            (output.staging / name).parent.mkdir(parents=True, exist_ok=True)
            (output.staging / name).write_bytes(data)
        output.commit({name[0] for name in files})


def visible(out):
    return {name: data for name, data in contents(out).items() if "manifest" not in name}


def stop_at(step, stop, patch):
    """Call `stop` in place of the step-th change to a file's name."""
    steps = count()

    def stopping(change):
        return lambda *given, **named: stop() if next(steps) == step else change(*given, **named)

    for name in ("replace", "unlink"):
        patch(Path, name, stopping(getattr(Path, name)))


def is_killed(step, action):
    if (child := os.fork()) == 0:
        try:
            stop_at(step, lambda: os._exit(9), setattr)
            action()
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] != 0


@pytest.fixture(params=["one disk", "two disks"])
def out(tmp_path, request, monkeypatch):
    """On two disks, a file cannot be renamed into or out of the folder a/."""
    replace = Path.replace

    def across_disks(source, destination):
        if source.is_relative_to(tmp_path / "out/a") != destination.is_relative_to(
            tmp_path / "out/a"
        ):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return replace(source, destination)

    if request.param == "two disks":
        monkeypatch.setattr(Path, "replace", across_disks)
    publish(tmp_path / "out", OLD)
    return tmp_path / "out"


@posix
def test_the_next_run_anywhere_mends_a_kill_at_any_step(out, tmp_path):
    outcomes = []
    for step in count():
        if not is_killed(step, lambda: publish(out, NEW)):
            break
        is_killed(step % 5, Output(out).__enter__)  # and a kill during the mending
        publish(tmp_path / "elsewhere", NEW)
        outcomes.append({n: d for n, d in visible(out).items() if n != ".baitap-lock"})
        publish(out, OLD)
        assert visible(out) == OLD
    whole_new = {**NEW, "b/en/other": b"other"}
    assert all(outcome in (OLD, whole_new) for outcome in outcomes)
    assert OLD in outcomes
    assert whole_new in outcomes


@pytest.mark.parametrize("step", range(2, 8))
def test_an_interruption_while_files_move_leaves_the_output_whole(out, monkeypatch, step):
    def interrupt():
        raise KeyboardInterrupt

    before = contents(out)
    stop_at(step, interrupt, monkeypatch.setattr)
    with pytest.raises(KeyboardInterrupt):
        publish(out, NEW)
    assert contents(out) == before


def test_a_file_in_the_way_is_not_overwritten(course):
    (mine := course / "out/json/en/bank.json").parent.mkdir(parents=True)
    mine.write_text("mine")
    assert "baitap did not write it" in build(course, "--format=json", status=1).output
    assert mine.read_text() == "mine"


def test_an_edited_file_is_not_replaced(course):
    build(course, "--format=json")
    (edited := course / "out/json/en/bank.json").write_text("mine")
    assert "was changed after" in build(course, "--format=json", status=1).output
    assert edited.read_text() == "mine"
    edited.unlink()
    build(course, "--format=json")


def test_a_link_to_a_missing_disk_is_named(course):
    (course / "out").symlink_to(course / "unplugged")
    assert "unplugged, which is not there" in build(course, "--format=json", status=1).output


def test_a_second_build_waits_and_keeps_the_first_ones_files(course):
    with Output(course / "out") as first:
        second = python("", "build", "--course", course, "--out", course / "out", "--format=json")
        assert "Waiting for another run" in second.stdout.readline()
        (first.staging / "anki/en").mkdir(parents=True)
        (first.staging / "anki/en/deck").write_text("first")
        first.commit(["anki"])
    assert second.wait() == 0
    assert set(visible(course / "out")) == {"anki/en/deck", "json/en/bank.json"}


@posix
@pytest.mark.parametrize("how", ["Ctrl-C", "kill"])
def test_no_worker_and_no_hidden_folder_outlives_a_run(course, how):
    started = course / "started"
    stall = f"open({str(started)!r}, 'w').close() or __import__('time').sleep(600), 1"
    write_course(course, sum_question(draw=stall))
    flags = ["--course", course, "--out", course / "out", "--format=json", "--jobs=2"]
    # A job that a shell runs in the background inherits an ignored Ctrl-C.
    as_in_a_terminal = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    process = python(as_in_a_terminal, "build", *flags, start_new_session=True)
    while not started.exists():
        assert process.poll() is None
        time.sleep(0.02)
    if how == "kill":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
    output, _ = process.communicate(timeout=20)  # the pipe closes only when every worker is gone
    if how == "Ctrl-C":
        assert process.returncode == 130
        assert output.strip() == "Interrupted. Earlier output is unchanged."
    write_course(course, sum_question())
    build(course, "--format=json")
    assert {path.name for path in (course / "out").iterdir()} == {"json", ".baitap-manifest.json"}


def test_one_run_may_hold_two_folders(tmp_path):
    with Output(tmp_path / "one") as first:
        publish(tmp_path / "two", NEW)
        assert first.staging.is_dir()
    assert [path.name for path in tmp_path.iterdir()] == ["two"]
