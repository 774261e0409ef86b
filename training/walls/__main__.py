"""Make the wall reader's network and its ranking weights, from generated pages.

python -m training.walls FOLDER [--seed N] [--onward]

The folder keeps the pages and a checkpoint, so the same command resumes a run that was stopped.
"""

import argparse
from pathlib import Path

from ..exports import export
from .calibration import WEIGHTS, write_weights
from .ranking import fit_ranking
from .train import train

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--onward", action="store_true", help="run only the last stage, from the shipped weights")
options = parser.parse_args()
options.folder.mkdir(parents=True, exist_ok=True)
shipped = WEIGHTS.with_name("walls.onnx")
export(train(options.folder, options.seed, shipped if options.onward else None), 4, shipped)
write_weights({"pair": fit_ranking()})
