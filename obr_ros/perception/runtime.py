"""Running TFLite graphs."""

import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter

from obr_ros.core.types import Floats
from obr_ros.io.quiet import quiet_stderr


class Network:
    """A graph on the CPU, or on a delegate. Inputs are written and outputs read in place, without copies."""

    threads = 1  # for those made from now on. More are sooner done but spin, so only offline work raises it.

    def __init__(self, model: bytes, delegates: Sequence[Any] = ()) -> None:
        with quiet_stderr:  # LiteRT announces its delegate there
            self._interpreter = Interpreter(
                model_content=model, num_threads=self.threads, experimental_delegates=list(delegates)
            )
            self._interpreter.allocate_tensors()
        self._inputs = [self._interpreter.tensor(each["index"]) for each in self._interpreter.get_input_details()]
        self._outputs = [self._interpreter.tensor(each["index"]) for each in self._interpreter.get_output_details()]
        ends = self._interpreter.get_input_details()[0], self._interpreter.get_output_details()[0]
        self._quantization = [end["quantization"] for end in ends]  # a scale of 0 is float
        self.busy_s = 0.0

    def __call__(self, values: Floats) -> Floats:
        """For a graph with one input and one output, which may be INT8."""
        (in_scale, in_zero), (out_scale, out_zero) = self._quantization
        if values.shape != (shape := self.input().shape):
            raise ValueError(f"it takes an input of shape {shape}, not {values.shape}")
        self.input()[:] = np.rint(values / in_scale + in_zero).clip(-128, 127) if in_scale else values
        self.run()
        return (self.output().astype(np.float32) - out_zero) * (out_scale or 1)

    def input(self, index: int = 0) -> Floats:
        """A view, which must be dropped before the next `run`."""
        return self._inputs[index]()[0]

    def output(self, index: int = 0) -> Floats:
        """A view, which must be dropped before the next `run`."""
        return self._outputs[index]()[0]

    def run(self) -> None:
        start_s = time.perf_counter()
        self._interpreter.invoke()
        self.busy_s += time.perf_counter() - start_s


def parse(model: bytes) -> Any:
    return schema.ModelT.InitFromPackedBuf(model, 0)
