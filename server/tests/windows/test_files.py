"""Files as Windows has them: held by their readers, and with names that it forbids."""

import threading
import time

from chillbi.system import files
from chillbi.system.shell import command_line
from tests.packs import made
from tests.support import run_cli


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path):
    (path := tmp_path / "file").write_bytes(b"old")
    with path.open("rb") as reader:
        threading.Timer(0.2, reader.close).start()
        files.write_atomic(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_state_file_that_stays_open_refuses_the_change_and_loses_nothing(call, home):
    assert call("add_ticket") == {"tickets": 1}
    with (home / "state.json").open("rb"):
        assert "Nothing was changed" in call("add_ticket")["reason"]
    assert call("add_ticket") == {"tickets": 2}


def test_a_reader_and_a_writer_do_not_trip_each_other(tmp_path):
    files.write_atomic(path := tmp_path / "file.json", b'{"n": 0}')

    def write():
        for number in range(300):
            files.write_atomic(path, b'{"n": %d}' % number, sync=False)

    (writer := threading.Thread(target=write)).start()
    while writer.is_alive():
        assert "n" in files.read_object(path)
        time.sleep(0.005)  # twice the pace of any poll; a reader that never rests starves writers
    assert files.read_object(path) == {"n": 299}


def test_a_zip_with_names_that_windows_forbids_still_gives_its_pack(tmp_path):
    pack = {"pet.json": made.manifest(), "spritesheet.webp": made.small_sheet()}
    added = run_cli("pack", "add", made.zipped(tmp_path / "cat.zip", {**pack, "why?.txt": b"so"}))
    assert added.returncode == 0, added.stderr


def test_a_hook_s_command_never_begins_with_a_quote(tmp_path):
    (program := tmp_path / "Kim O'Neil" / "python.exe").parent.mkdir()
    program.touch()
    written = command_line(str(program), ["hook"]).removesuffix(" hook")
    if " " in written:  # the disk keeps no short names
        assert written == "& '" + str(program).replace("'", "''") + "'"
    else:
        assert program.samefile(written)
