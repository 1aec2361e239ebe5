"""Adults surveyed by the United States Census Bureau in 1994.

Barry Becker and Ronny Kohavi (1996), Adult, UCI Machine Learning Repository,
https://doi.org/10.24432/C5XW20.
License: CC BY 4.0, https://creativecommons.org/licenses/by/4.0/.
We took a random sample, and dropped or renamed some columns.
"""

import io
import pkgutil

import pandas as pd

__all__ = ["load_adult"]


def load_adult() -> pd.DataFrame:
    """Return a row per person; high_income is 1 above $50,000 a year."""
    data = pkgutil.get_data("mlbook.datasets", "adult.csv")
    assert data is not None
    return pd.read_csv(io.BytesIO(data))
