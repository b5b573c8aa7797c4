"""Makes the landmark models cheaper to run, as they are loaded."""

import copy
from collections.abc import Container, Sequence
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from numpy.typing import NDArray

from obr_ros.perception.runtime import parse

OPERATOR, TYPE = schema.BuiltinOperator, schema.TensorType
DTYPES = {TYPE.FLOAT32: np.float32, TYPE.FLOAT16: np.float16, TYPE.INT8: np.int8}
GROUP_CHANNELS = 192  # a 5x5 kernel over more outgrows the processor's first cache, and runs at under half the speed


class Graph:
    """A parsed TFLite model."""

    def __init__(self, model: bytes) -> None:
        self._model = parse(model)
        self._graph = self._model.subgraphs[0]
        self._tensors, self.operators = self._graph.tensors, self._graph.operators
        self._makers = {each.outputs[0]: each for each in self.operators}

    def quantise_convolutions(self, map_sides: Container[int]) -> None:
        """Those whose output is of one of these sizes run in INT8. Their ranges are dynamic, so need no sample data."""
        for operator in self.operators:
            if self._is(operator, OPERATOR.CONV_2D) and self._tensors[operator.outputs[0]].shape[1] in map_sides:
                weights, biases = map(self._values, operator.inputs[1:])
                scales = np.maximum(np.abs(weights).max(axis=(1, 2, 3)), 1e-9) / 127
                kernel = np.round(weights / scales[:, None, None, None]).astype(np.int8)
                operator.inputs = [operator.inputs[0], self._constant(kernel, scales), self._constant(biases)]

    def split_wide_blocks(self) -> None:
        """Each wide depthwise convolution runs in groups of channels. The answers stay the same, bit for bit."""
        for operator in [each for each in self.operators if self._is(each, OPERATOR.DEPTHWISE_CONV_2D)]:
            _, side, _, channels = self._tensors[operator.inputs[1]].shape
            if side < 5 or channels <= GROUP_CHANNELS:
                continue
            # From the convolution that makes the channels, so that no group has to be copied out.
            block = [operator]
            while not self._is(block[0], OPERATOR.CONV_2D):
                block.insert(0, self._makers[block[0].inputs[0]])
            parts = np.split(np.arange(channels), range(GROUP_CHANNELS, channels, GROUP_CHANNELS))
            groups = [self._group(block, part) for part in parts]
            join = self._operator(OPERATOR.CONCATENATION, [group[-1].outputs[0] for group in groups], operator.outputs)
            join.builtinOptionsType = schema.BuiltinOptions.ConcatenationOptions
            join.builtinOptions = schema.ConcatenationOptionsT()
            join.builtinOptions.axis = 3
            at = self.operators.index(operator)
            self.operators[at : at + 1] = [*(each for group in groups for each in group), join]

    def take_bytes(self) -> None:
        """Its input from 0 to 1 becomes one from 0 to 255, which LiteRT widens sooner than numpy does."""
        floats = self._graph.inputs
        self._graph.inputs = [self._tensor(self._tensors[floats[0]].shape, TYPE.UINT8, np.array([1 / 255]))]
        self.operators.insert(0, self._operator(OPERATOR.DEQUANTIZE, self._graph.inputs, floats))

    def cut(self, inputs: Sequence[int] = (), outputs: Sequence[int] = ()) -> bytes:
        """The part that computes the tensors `outputs` from the tensors `inputs`, by default the model's own."""
        graph, model = copy.copy(self._graph), copy.copy(self._model)
        graph.inputs, graph.outputs = list(inputs or graph.inputs), list(outputs or graph.outputs)
        needed, graph.operators = set(graph.outputs), []
        for operator in reversed(self.operators):
            if needed.intersection(operator.outputs).difference(graph.inputs):
                needed.update(operator.inputs)
                graph.operators.insert(0, operator)

        model.subgraphs, model.signatureDefs, model.metadata = [graph], None, None
        # LiteRT refuses a custom operator that is merely listed, and keeps unused weights in memory.
        codes, no_code = {operator.opcodeIndex for operator in graph.operators}, schema.OperatorCodeT()
        model.operatorCodes = [each if i in codes else no_code for i, each in enumerate(model.operatorCodes)]
        weights = {graph.tensors[tensor].buffer for tensor in needed}
        model.buffers = [each if i in weights else schema.BufferT() for i, each in enumerate(model.buffers)]
        builder = flatbuffers.Builder()
        builder.Finish(model.Pack(builder), b"TFL3")
        return bytes(builder.Output())

    def _group(self, block: list[Any], channels: NDArray[np.intp]) -> list[Any]:
        """Copies of a chain of operators, for some of its channels."""
        group, source = [copy.copy(each) for each in block], block[0].inputs[0]
        for operator in group:
            constants = operator.inputs[1:]
            if not self._is(operator, OPERATOR.PAD):
                axis = 0 if self._is(operator, OPERATOR.CONV_2D) else -1
                constants = [self._part(each, channels, axis) for each in constants]
            shape = [*self._tensors[operator.outputs[0]].shape[:3], len(channels)]
            operator.inputs, operator.outputs = [source, *constants], [source := self._tensor(shape)]
        return group

    def _part(self, index: int, channels: NDArray[np.intp], axis: int) -> int:
        values = self._values(index).take(channels, axis)
        scales = self._tensors[index].quantization.scale[channels] if values.dtype == np.int8 else None
        return self._constant(values, scales)

    def _is(self, operator: Any, kind: int) -> bool:
        return self._model.operatorCodes[operator.opcodeIndex].deprecatedBuiltinCode == kind

    def _values(self, index: int) -> NDArray[Any]:
        """A constant's. Float16 weights reach their operator through another, which widens them."""
        if widening := self._makers.get(index):
            return self._values(widening.inputs[0]).astype(np.float32)
        tensor = self._tensors[index]
        return self._model.buffers[tensor.buffer].data.view(DTYPES[tensor.type]).reshape(tensor.shape)

    def _constant(self, values: NDArray[Any], scales: NDArray[Any] | None = None) -> int:
        """Float32; or INT8, with a scale for each output channel."""
        index = self._tensor(values.shape, TYPE.FLOAT32 if scales is None else TYPE.INT8, scales)
        self._model.buffers.append(buffer := schema.BufferT())
        self._tensors[index].buffer, buffer.data = len(self._model.buffers) - 1, values.ravel().view(np.uint8)
        return index

    def _tensor(self, shape: Sequence[int], kind: int = TYPE.FLOAT32, scales: NDArray[Any] | None = None) -> int:
        self._tensors.append(tensor := schema.TensorT())
        tensor.shape, tensor.type = np.array(shape, np.int32), kind
        if scales is not None:
            tensor.quantization = schema.QuantizationParametersT()
            tensor.quantization.scale = scales.astype(np.float32)
            tensor.quantization.zeroPoint = np.zeros(len(scales), np.int64)
        return len(self._tensors) - 1

    def _operator(self, kind: int, inputs: Sequence[int], outputs: Sequence[int]) -> Any:
        self._model.operatorCodes.append(code := schema.OperatorCodeT())
        code.builtinCode = code.deprecatedBuiltinCode = kind
        operator = schema.OperatorT()
        operator.opcodeIndex, operator.inputs, operator.outputs = len(self._model.operatorCodes) - 1, inputs, outputs
        return operator
