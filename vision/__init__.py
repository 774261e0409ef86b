"""From pictures to mazes."""

import os

# ONNX Runtime would otherwise store a device id and send usage data to its maker. Only this stops all of it.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
