"""Make the wall reader's two networks and its ranking weights, from generated pages.

python -m training.walls FOLDER [--seed N]

The folder keeps the pages and a checkpoint, so the same command resumes a run that was stopped.
"""

import argparse
from pathlib import Path

from . import roles
from .calibration import WEIGHTS, write_weights
from .ranking import fit_ranking
from .train import export, train

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()
options.folder.mkdir(parents=True, exist_ok=True)
export(train(options.folder, options.seed), WEIGHTS.with_name("walls.onnx"))
export(roles.train(options.folder, options.seed), WEIGHTS.with_name("roles.onnx"))
write_weights({"pair": fit_ranking()})
