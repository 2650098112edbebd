"""Runs the token tagger's encoder, in 8-bit integers, on one core."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from errmine.detect.grammar.windows import Window


class Encoder:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # more cores are put to use as more processes
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # fused when exported
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(folder / "encoder.onnx", options, ["CPUExecutionProvider"])
        self._pieces = np.asarray(np.load(folder / "pieces.npy", mmap_mode="r"))
        self._scales = np.load(folder / "piece-scales.npy")

    def states(self, window: Window) -> NDArray[np.float32]:
        """A vector for each token. Windows go one at a time: in a batch they would share their rounding."""
        pieces = np.array(window.pieces)
        embedded = self._pieces[pieces].astype(np.float32)
        embedded *= self._scales[pieces]
        inputs = {"embedded": embedded[None], "positions": np.arange(len(embedded))}
        states: NDArray[np.float32] = self._session.run(None, inputs)[0][0, window.heads]
        return states
