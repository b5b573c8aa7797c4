"""The Edge TPU's operator rules, and its compiler."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.tools.flatbuffer_utils import opcode_to_name

from obr_ros.core.errors import ObrError
from obr_ros.perception.runtime import parse

COMPILER, COMPILE_S = "edgetpu_compiler", 1800
UNFUSED = ("AVERAGE_POOL_2D", "MAX_POOL_2D", "CONCATENATION")
FLAT = ("FULLY_CONNECTED", "SOFTMAX")
MAPPED = (
    *(*UNFUSED, *FLAT, "CONV_2D", "DEPTHWISE_CONV_2D", "ADD", "SUB", "MUL", "MAXIMUM", "MINIMUM", "LOGISTIC", "TANH"),
    *("RELU", "RELU6", "RELU_N1_TO_1", "MEAN", "SUM", "PAD", "SPLIT", "SLICE", "STRIDED_SLICE", "RESHAPE", "QUANTIZE"),
)
WHOLE_TYPES = (schema.TensorType.INT8, schema.TensorType.UINT8, schema.TensorType.INT32)
ROW = re.compile(r"^([A-Z][A-Z0-9_]*) +(\d+) +(\S.*?)\s*$", re.MULTILINE)


def broken_rules(model: bytes) -> list[str]:
    """Why an Edge TPU would leave part of this graph to the CPU. Only the compiler can say that it would not."""
    parsed = parse(model)
    graph, found = parsed.subgraphs[0], []
    for operator in graph.operators:
        name = opcode_to_name(parsed, operator.opcodeIndex)
        found += [f"{name} {fault}" for fault in _faults(name, operator, graph.tensors)]
    return list(dict.fromkeys(found))


def compiled(model: bytes) -> bytes | None:
    """None if the rules hold and the compiler is not installed."""
    if broken := broken_rules(model):
        raise ObrError(f"An Edge TPU cannot run all of this model: {'; '.join(broken)}.")
    if not shutil.which(COMPILER):
        return None
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.tflite").write_bytes(model)
        try:
            run = subprocess.run(
                [COMPILER, "-s", "model.tflite"], cwd=folder, capture_output=True, text=True, timeout=COMPILE_S
            )
        except subprocess.TimeoutExpired:
            raise ObrError(f"{COMPILER} did not finish in {COMPILE_S} s. Try a smaller model.") from None
        if run.returncode or not (result := Path(folder, "model_edgetpu.tflite")).is_file():
            raise ObrError(f"{COMPILER} failed: {(run.stdout + run.stderr).strip()[-500:]}")
        check_log(run.stdout)
        return result.read_bytes()


def check_log(text: str) -> None:
    """The compiler says that it succeeded even when it maps almost nothing."""
    rows, subgraphs = ROW.findall(text), re.search(r"Number of Edge TPU subgraphs: (\d+)", text)
    if left := [f"{count} {name} ({status})" for name, count, status in rows if status != "Mapped to Edge TPU"]:
        raise ObrError(f"{COMPILER} leaves operators on the CPU: {'; '.join(left)}.")
    if not (rows and subgraphs and subgraphs[1] == "1"):
        raise ObrError(f"The log of {COMPILER} does not show one Edge TPU subgraph with every operator in it.")


def _faults(name: str, operator: Any, tensors: list[Any]) -> Iterator[str]:
    options = operator.builtinOptions
    used = [tensors[index] for index in (*operator.inputs, *operator.outputs) if index >= 0]
    first, result = used[0], used[-1]
    if name not in MAPPED:
        yield "is not supported"
    if any(tensor.type not in WHOLE_TYPES for tensor in used):
        yield "is not in INT8"
    if any(tensor.shapeSignature is not None and -1 in tensor.shapeSignature for tensor in used):
        yield "has a shape that is not fixed"
    if any(size > 1 for tensor in (first, result) for size in tensor.shape[:-3]):
        yield "has more than three dimensions"
    if name in UNFUSED and options.fusedActivationFunction:
        yield "has a fused activation"
    if name in FLAT and any(size > 1 for size in result.shape[:-1]):
        yield "is not on one dimension"
    if name.endswith("CONV_2D") and options.dilationHFactor != options.dilationWFactor:
        yield "has unequal dilations"
    if name == "CONV_2D" and used[1].shape[-1] != first.shape[-1]:
        yield "has groups"
