import os

import pytest

from training.synthetic import art

needs_art = pytest.mark.skipif(not art.installed() and not os.environ.get("CI"), reason="needs the clip art")
