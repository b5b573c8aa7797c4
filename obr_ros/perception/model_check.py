"""What a stranger's TFLite file must satisfy before the runtime sees it."""

import math
import struct

from ai_edge_litert import schema_py_generated as schema

from obr_ros.core.limits import MB, MOST_TENSOR_BYTES

CORAL_OPERATOR = b"edgetpu-custom-op"
ENDLESS = {schema.BuiltinOperator.WHILE, schema.BuiltinOperator.STABLEHLO_WHILE}


def check_model(content: bytes) -> None:
    """Raises ValueError. Custom operators include TensorFlow's, which can write files and call Python."""
    try:
        model = schema.Model.GetRootAs(content)
        codes = [model.OperatorCodes(at) for at in range(model.OperatorCodesLength())]
        custom = {code.CustomCode() for code in codes} - {None, b"", CORAL_OPERATOR}
        loops = any(code.BuiltinCode() in ENDLESS for code in codes)
        graphs = [model.Subgraphs(at) for at in range(model.SubgraphsLength())]
        tensors = (graph.Tensors(at) for graph in graphs for at in range(graph.TensorsLength()))
        values = sum(abs(math.prod(map(each.Shape, range(each.ShapeLength())))) for each in tensors)
    except (struct.error, TypeError):
        raise ValueError("it is not a TFLite model") from None
    if custom:
        raise ValueError(f"it has the custom operator {min(custom).decode(errors='replace')!r}, which could run code")
    if loops:
        raise ValueError("it has a loop, which might never end")
    if 4 * values > MOST_TENSOR_BYTES:
        raise ValueError(f"its tensors are larger than {MOST_TENSOR_BYTES // MB} MB, the limit")
