"""Small ONNX models for the tests, and ways to run them."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

FIXTURES = Path(__file__).parent / "fixtures"


def node(operator, inputs, output="y", **attributes):
    return helper.make_node(operator, inputs.split(" ") if inputs else [], [output], **attributes)


def save(path, nodes, shape, opset=18, dtype=np.float32, listed=False, **initializers):
    """The input is `x` and the output `y`. A tuple stands for random weights of that shape."""
    generator, element = np.random.default_rng(0), helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    arrays = {n: generator.normal(size=it) if type(it) is tuple else np.array(it) for n, it in initializers.items()}
    tensors = [numpy_helper.from_array(it.astype(dtype) if it.dtype.kind == "f" else it, n) for n, it in arrays.items()]
    inputs = [helper.make_tensor_value_info("x", element, shape)]
    inputs += [helper.make_tensor_value_info(it.name, it.data_type, it.dims) for it in tensors if listed]
    graph = helper.make_graph(nodes, "test", inputs, [helper.make_tensor_value_info("y", element, None)], tensors)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=8), path)
    return str(path)


def runtime(path, inputs):
    """What onnxruntime gives for one flat row of inputs."""
    options = onnxruntime.SessionOptions()
    options.log_severity_level, options.intra_op_num_threads = 3, 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(str(path), options)
    (port,) = session.get_inputs()
    shape = [size if isinstance(size, int) else 1 for size in port.shape]
    row = np.array(inputs, np.float64 if "double" in port.type else np.float32).reshape(shape)
    return session.run(None, {port.name: row})[0].ravel()


def weights(path):
    return {it.name: numpy_helper.to_array(it) for it in onnx.load(path).graph.initializer}
