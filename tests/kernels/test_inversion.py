import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose
from scipy.stats import ortho_group

from course_utils.kernels.inversion import invert


@pytest.mark.parametrize("side", [2, 52, 53, 101, 210])
@pytest.mark.parametrize("condition", [10, 1e10])
def test_matches_scipy_as_closely_as_the_condition_allows(side, condition):
    turns = ortho_group.rvs(side, size=2, random_state=0)
    matrices = (turns * np.geomspace(1, condition, side)) @ turns.mT
    matrices.flags.writeable = False
    for matrix, inverse in zip(matrices, invert(matrices), strict=True):
        assert_allclose(inverse, scipy.linalg.inv(matrix), rtol=0, atol=1e-14 * condition)
