"""Load an exported network's parts: the vectors of its subwords, and its ONNX graphs."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Embeddings:
    """A vector for each subword, kept as small integers and a scale. Processes share the file's memory."""

    def __init__(self, folder: Path) -> None:
        self._integers = np.asarray(np.load(folder / "pieces.npy", mmap_mode="r"))
        self._scales = np.load(folder / "piece-scales.npy")

    def inputs(self, windows: list[list[int]]) -> dict[str, NDArray[np.generic]]:
        """What a network's first graph takes, for windows that have the same number of pieces."""
        pieces = np.array(windows)
        embedded = self._integers[pieces].astype(np.float32)
        embedded *= self._scales[pieces]
        return {"embedded": embedded, "positions": np.arange(pieces.shape[1])}


def load_graph(path: Path) -> onnxruntime.InferenceSession:
    """A graph that runs on one core. More cores are put to use by running it several times at once."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # fused when exported
    options.enable_mem_pattern = False  # planning memory for each new shape costs more than it saves
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
