"""Save a model beside its card, load it again, and apply it to new rows."""

import pickle
from pathlib import Path

import pandas as pd
import sklearn

from mlbook.practice.checks import check_column_names, format_location
from mlbook.practice.models import predict_response
from mlbook.practice.question import (
    format_category,
    is_numeric,
    normalize_dtypes,
)
from mlbook.practice.study import Study

__all__ = ["apply_model", "load_model", "save_model"]

MODEL_FILENAME, CARD_FILENAME = "model.pkl", "model-card.md"


def save_model(study: Study, card: str, output_directory: str | Path) -> None:
    """Write the model and its card to a directory that holds neither."""
    directory, question = Path(output_directory).expanduser(), study.question
    for filename in (MODEL_FILENAME, CARD_FILENAME):
        if (directory / filename).exists():
            raise FileExistsError(
                f"{directory.name} already holds {filename}. Pass another "
                "output_directory."
            )
    X = question.get_features(study.table).iloc[study.train_indices]
    is_binary = study.classes is not None and len(study.classes) == 2
    # No mlbook object is pickled, so the file loads without this library.
    # Readers keep these files: add keys, but never rename or require one.
    saved = {
        "pipeline": study.model,
        "threshold": question.threshold if is_binary else None,
        "classes": study.classes,
        "columns": list(X),
        "ranges": {
            name: (float(X[name].min()), float(X[name].max()))
            for name in X
            if is_numeric(X[name])
        },
        "categories": {
            name: sorted(set(X[name])) for name in X if not is_numeric(X[name])
        },
        "scikit-learn": sklearn.__version__,
    }
    files = {
        MODEL_FILENAME: pickle.dumps(saved),
        CARD_FILENAME: card.encode("utf-8"),
    }
    directory.mkdir(parents=True, exist_ok=True)
    for filename, content in files.items():
        (directory / filename).write_bytes(content)


def load_model(model_directory: str | Path) -> dict:
    """Return a saved model. Unpickling runs code, so load only your own."""
    path = Path(model_directory).expanduser() / MODEL_FILENAME
    saved = pickle.loads(path.read_bytes())
    if saved["scikit-learn"] != sklearn.__version__:
        raise ValueError(
            f"{MODEL_FILENAME} was saved with scikit-learn "
            f"{saved['scikit-learn']}, not {sklearn.__version__}. Install "
            "that version, or train the model again."
        )
    return saved


def select_features(saved: dict, table: pd.DataFrame) -> pd.DataFrame:
    """Return the model's columns, with their types during training."""
    check_column_names(table)
    table, names = table.rename(columns=str), list(map(str, saved["columns"]))
    if missing_names := [name for name in names if name not in table]:
        raise ValueError(
            f"The model needs the columns {missing_names}. Add them."
        )
    X = table[names].set_axis(saved["columns"], axis=1).copy()
    for name in saved["categories"]:
        X[name] = X[name].astype(object).map(format_category).astype(object)
    for name in saved["ranges"]:
        values = pd.to_numeric(X[name], errors="coerce").astype(float)
        if (is_invalid := X[name].notna() & ~(values.abs() < 1e300)).any():
            raise ValueError(
                f"{format_location(is_invalid)}: not a number. Correct it."
            )
        X[name] = values
    return normalize_dtypes(X)


def apply_model(saved: dict, table: pd.DataFrame) -> pd.DataFrame:
    """Return predictions, and each row's values outside the training data.

    `probability` is that of the positive class for a binary target, and
    that of the predicted class if there are more.
    """
    X = select_features(saved, table)
    response = predict_response(saved["pipeline"], X)
    classes = pd.Series(saved.get("classes") or [])
    result = pd.DataFrame(index=table.index)
    if response.ndim == 2:
        result["prediction"] = classes.to_numpy()[response.argmax(axis=1)]
        result["probability"] = response.max(axis=1)
    elif saved["threshold"] is None:
        result["prediction"] = response
    else:
        is_flagged = response >= saved["threshold"]
        if len(classes):
            result["prediction"] = classes.to_numpy()[is_flagged.astype(int)]
        result["probability"], result["flagged"] = response, is_flagged
    is_unfamiliar = {
        name: ~X[name].isin(categories)
        for name, categories in saved["categories"].items()
    }
    for name, (low, high) in saved["ranges"].items():
        is_unfamiliar[name] = (X[name] < low) | (X[name] > high)
    masks = pd.DataFrame(is_unfamiliar)[X.columns].to_numpy()
    names = X.columns.astype(str).to_numpy()
    result["unfamiliar"] = [", ".join(names[mask]) for mask in masks]
    return result
