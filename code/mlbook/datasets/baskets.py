"""Grocery baskets from The Complete Journey, by 84.51°.

Released by Brad Boehmke and Steven M. Mortimer in the R package
completejourney. License: CC0. The Python package that we took it from
describes the data as simulated, so it is no evidence about real shoppers.
We sampled whole baskets, renumbered the households, and replaced each
product by its category.
"""

import io
import pkgutil

import pandas as pd

__all__ = ["load_baskets"]


def load_baskets() -> pd.DataFrame:
    """Return a row per product in each basket: basket, household, product."""
    data = pkgutil.get_data("mlbook.datasets", "baskets.csv")
    assert data is not None
    table = pd.read_csv(io.BytesIO(data))
    table["product"] = table.pop("products").str.split(";")
    return table.explode("product", ignore_index=True)
