import os
import subprocess
import sys

from helpers.results import write_results

from obr_ros.cli import main


def test_a_missing_file_is_named_in_plain_words(tmp_path, capsys):
    write_results(tmp_path, [])
    assert main(["evaluate", str(tmp_path), "--labels", "absent.csv"]) == 2
    assert capsys.readouterr().err == "obr: absent.csv: No such file or directory.\n"


def test_a_reader_that_has_left_causes_no_error_message():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-c", "import sys; from obr_ros.cli import main; sys.exit(main(['params']))"]
    with os.fdopen(writer) as pipe:
        run = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (run.returncode, run.stderr) == (141, b"")
