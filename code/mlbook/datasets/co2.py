"""Weekly carbon dioxide in the air at Mauna Loa, Hawaii, 1958 to 2001.

C. D. Keeling and T. P. Whorf (2004), published by the Carbon Dioxide
Information Analysis Center, Oak Ridge National Laboratory. Public domain.
We changed only the way the dates are written.
"""

import io
import pkgutil

import pandas as pd

__all__ = ["load_co2"]


def load_co2() -> pd.DataFrame:
    """Return a row per week: date, and co2 in ppm (NaN if missing)."""
    data = pkgutil.get_data("mlbook.datasets", "co2.csv")
    assert data is not None
    return pd.read_csv(io.BytesIO(data), parse_dates=["date"])
