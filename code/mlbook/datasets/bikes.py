"""Hourly bike rentals in Washington, D.C., in 2011, with the weather.

Hadi Fanaee-T (2013), Bike Sharing, UCI Machine Learning Repository,
https://doi.org/10.24432/C5W894, from the records of Capital Bikeshare.
License: CC BY 4.0, https://creativecommons.org/licenses/by/4.0/.
We kept one year, renamed the columns and undid the scaling of the weather.
"""

import io
import pkgutil

import pandas as pd

__all__ = ["load_bikes"]


def load_bikes() -> pd.DataFrame:
    """Return a row per hour, in order; rentals is casual + registered."""
    data = pkgutil.get_data("mlbook.datasets", "bikes.csv")
    assert data is not None
    table = pd.read_csv(io.BytesIO(data), parse_dates=["date"])
    weekday = table["date"].dt.day_of_week  # Monday is 0
    is_working_day = (weekday < 5) & (table["holiday"] == 0)
    table.insert(1, "month", table["date"].dt.month)
    table.insert(2, "weekday", weekday)
    table.insert(3, "working_day", is_working_day.astype(int))
    return table
