"""Dynamic-range quantisation of chosen convolutions, which needs no sample data."""

from collections.abc import Container
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema


def quantise_convolutions(model: Any, map_sides: Container[int]) -> None:
    """In a parsed model with float16 weights, those whose output is of one of these sizes then run in INT8."""
    graph = model.subgraphs[0]

    def operators(code: int) -> list[Any]:
        return [each for each in graph.operators if model.operatorCodes[each.opcodeIndex].deprecatedBuiltinCode == code]

    stored = {each.outputs[0]: each.inputs[0] for each in operators(schema.BuiltinOperator.DEQUANTIZE)}
    for operator in operators(schema.BuiltinOperator.CONV_2D):
        if graph.tensors[operator.outputs[0]].shape[1] not in map_sides:
            continue
        operator.inputs = [operator.inputs[0], *(stored[index] for index in operator.inputs[1:])]
        kernel, bias = (graph.tensors[index] for index in operator.inputs[1:])
        weights, biases = (
            model.buffers[each.buffer].data.view(np.float16).astype(np.float32) for each in (kernel, bias)
        )
        weights = weights.reshape(len(biases), -1)
        scales = np.maximum(np.abs(weights).max(axis=1), 1e-9) / 127
        kernel.quantization = schema.QuantizationParametersT()
        kernel.quantization.scale, kernel.quantization.zeroPoint = scales, np.zeros(len(scales), np.int64)
        kernel.type, bias.type = schema.TensorType.INT8, schema.TensorType.FLOAT32
        model.buffers[kernel.buffer].data = np.round(weights / scales[:, None]).astype(np.int8).ravel().view(np.uint8)
        model.buffers[bias.buffer].data = biases.view(np.uint8)
