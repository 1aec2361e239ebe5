"""Loans that a bank in southern Germany granted from 1973 to 1975.

Hans Hofmann (1994), Statlog (German Credit Data), UCI Machine Learning
Repository, https://doi.org/10.24432/C5NC77.
License: CC BY 4.0, https://creativecommons.org/licenses/by/4.0/.
We replaced the codes by words, following the corrections of Grömping (2019).

The source sets the costs: granting a bad loan costs 5, and refusing a good
one costs 1. Bad loans are far commoner here than they were at the bank.
"""

import io
import pkgutil

import pandas as pd

__all__ = ["load_credit"]


def load_credit() -> pd.DataFrame:
    """Return a row per loan; bad_loan is 1 if its terms were not met."""
    data = pkgutil.get_data("mlbook.datasets", "credit.csv")
    assert data is not None
    return pd.read_csv(io.BytesIO(data))
