"""Loading a network into ONNX Runtime."""

from importlib.resources.abc import Traversable
from typing import Any

import cv2


def open_session(model: Traversable, *, keep_buffers: bool = False) -> Any:
    """`keep_buffers` speeds up repeated runs, and holds on to the memory of the largest."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = max(1, cv2.getNumThreads())  # workers that run side by side set this to 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = keep_buffers
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"])
