"""Torch to TFLite: in float, with INT8 weights, or wholly in INT8."""

import io
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
import torch
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from ai_edge_litert.tools import flatbuffer_utils
from ai_edge_quantizer import qtyping, quantizer, recipe
from torch import nn

from obr_ros.core.errors import ObrError
from obr_ros.core.trained import Model
from obr_ros.core.types import Floats
from obr_ros.io.quiet import quiet_stderr

VALUES_PER_SAMPLE = 1024


def in_torch(network: nn.Module) -> Model:
    """The network as it is, to be called as its files are."""
    return torch.no_grad()(lambda inputs: network(torch.from_numpy(inputs[None]))[0].numpy())


def to_float(network: nn.Module, example: Floats) -> bytes:
    network.to(memory_format=torch.contiguous_format)  # the converter silently scrambles channels-last weights
    with tempfile.TemporaryDirectory() as folder, _quiet():
        import litert_torch  # it brings JAX, which a process that only trains can do without

        path = Path(folder, "model.tflite")
        try:
            litert_torch.convert(network.eval(), (torch.from_numpy(example[None]),)).export(str(path))
        except Exception as error:  # each of its layers has errors of its own
            raise ObrError(f"This network cannot be converted to TFLite: {error!s:.500}") from None
        return _self_contained(path.read_bytes())


def to_int8_weights(model: bytes) -> bytes:
    """Activations are quantised as it runs. That needs no calibration, and suits only a CPU."""
    with _quiet():
        return _self_contained(
            quantizer.Quantizer(bytearray(model), recipe.dynamic_wi8_afp32()).quantize().quantized_model
        )


class Ranges:
    """What each tensor holds on the calibration samples. The quantiser's own ranges are a moving average, and clip."""

    def __init__(self, model: bytes, samples: Iterable[Floats]) -> None:
        plain = OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
        runner = Interpreter(
            model_content=model, experimental_op_resolver_type=plain, experimental_preserve_all_tensors=True
        )
        runner.allocate_tensors()
        graph, rng = flatbuffer_utils.read_model_from_bytearray(bytearray(model)).subgraphs[0], np.random.default_rng(0)
        indices = [*graph.inputs, *(index for operator in graph.operators for index in operator.outputs)]
        names = {int(index): graph.tensors[index].name.decode() for index in indices}
        self._ends = {names[index] for index in (*graph.inputs, *graph.outputs)}
        self._values: dict[str, list[Floats]] = defaultdict(list)
        self._extremes: dict[str, list[float]] = defaultdict(list)
        for sample in samples:
            runner.set_tensor(int(graph.inputs[0]), sample[None])
            runner.invoke()
            for index, name in names.items():
                values = runner.get_tensor(index).ravel()
                if values.min() == -np.inf:  # the padding before a max-pool, for which the lowest step will do
                    values = values[values > -np.inf]
                self._extremes[name] += values.min(), values.max()
                few = len(values) <= VALUES_PER_SAMPLE
                self._values[name].append(values if few else values[rng.integers(len(values), size=VALUES_PER_SAMPLE)])

    def within(self, percentile: float) -> dict[str, dict[str, Any]]:
        """The graph's input and output are never clipped."""
        ranges = {}
        for name, extremes in self._extremes.items():
            bounds = [min(extremes), max(extremes)]
            if percentile < 100 and name not in self._ends:
                bounds = np.percentile(np.concatenate(self._values[name]), [100 - percentile, percentile]).tolist()
            ranges[name] = {
                end: np.array([bound], np.float32) for end, bound in zip(("min", "max"), bounds, strict=True)
            }
        return ranges


def to_int8(model: bytes, ranges: Ranges, percentile: float) -> bytes:
    with _quiet():
        tool = quantizer.Quantizer(bytearray(model), recipe.static_wi8_ai8())
        # Per channel, this operator silently gives zeros on the runtimes that a Coral comes with.
        tool.add_static_config(
            ".*", qtyping.TFLOperationName.FULLY_CONNECTED, 8, 8, qtyping.QuantGranularity.TENSORWISE
        )
        return _self_contained(tool.quantize(ranges.within(percentile)).quantized_model)


def _self_contained(model: bytes) -> bytes:
    """Large weights are written after the flatbuffer, where old runtimes do not look."""
    return bytes(
        flatbuffer_utils.convert_object_to_bytearray(flatbuffer_utils.read_model_from_bytearray(bytearray(model)))
    )


@contextmanager
def _quiet() -> Iterator[None]:
    """These tools narrate from Python and from C++."""
    with quiet_stderr, redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        yield
