"""The Coral's compiler and library are stand-ins here: no device has run this code."""

import subprocess

import pytest
from helpers.training import COMPILER_LOG

from obr_ros import Monitor, ObrError, load_settings
from obr_ros.io.manifest import read_manifest
from obr_training.cli import main
from obr_training.export.edgetpu import check_log

UNMAPPED = "CONV_2D                        1          More than one subgraph is not supported"
LIBRARY = """
#include <signal.h>
#include <sys/resource.h>
void *tflite_plugin_create_delegate(void) { %s }
void tflite_plugin_destroy_delegate(void *delegate) {}
"""


def on_coral(bundle):
    return Monitor(load_settings(changes={"model": str(bundle), "device": "coral"}))


@pytest.mark.parametrize(
    "log", [COMPILER_LOG.format(UNMAPPED), COMPILER_LOG.format("").replace("s: 1", "s: 0"), "Compilation succeeded!"]
)
def test_success_is_not_taken_on_trust(log):
    with pytest.raises(ObrError, match="edgetpu_compiler"):
        check_log(log)


def test_a_bundle_is_compiled_only_if_every_operator_is_mapped(copied, compiler, capsys):
    compiler(COMPILER_LOG.format(UNMAPPED))
    assert main(["compile", str(copied)]) == 2 and "1 CONV_2D (More than one" in capsys.readouterr().err
    with pytest.raises(ObrError, match="not compiled for a Coral"):
        on_coral(copied)
    compiler(COMPILER_LOG.format(""))
    assert main(["compile", str(copied)]) == 0
    manifest = read_manifest(copied)
    assert manifest.sequence.coral_file in manifest.sha256


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (None, "Install libedgetpu"),
        ("return 0;", "no Edge TPU was found"),
        ("setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); raise(SIGSEGV); return 0;", "crashed"),
    ],
)
def test_a_coral_that_fails_is_an_error_and_never_the_cpu(copied, compiler, tmp_path, monkeypatch, body, message):
    compiler(COMPILER_LOG.format(""))
    assert main(["compile", str(copied)]) == 0
    library = tmp_path / "libedgetpu.so.1"
    library.write_text("not a library")
    if body:
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=LIBRARY % body, text=True, check=True
        )
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    with pytest.raises(ObrError, match=message):
        on_coral(copied)


def test_a_coral_needs_a_bundle():
    with pytest.raises(ObrError, match="landmark models stay on the CPU"):
        on_coral("")
