"""Field records of nesting penguins near Palmer Station, Antarctica.

Collected by Kristen Gorman and the Palmer Station Long Term Ecological
Research program (Gorman, Williams and Fraser, 2014). License: CC0.
We kept some of the columns and shortened their names and labels.
"""

import io
import pkgutil

import pandas as pd

__all__ = ["load_penguins"]


def load_penguins() -> pd.DataFrame:
    """Return a row per penguin, with the fieldwork's missing values."""
    data = pkgutil.get_data("mlbook.datasets", "penguins.csv")
    assert data is not None
    return pd.read_csv(io.BytesIO(data), parse_dates=["egg_date"])
