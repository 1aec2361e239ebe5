"""The workflow, its model card and its saved model."""

import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from mlbook.evaluation.splitting import split_k_fold
from mlbook.practice import models
from mlbook.practice.cards import format_model_card
from mlbook.practice.models import build_candidates
from mlbook.practice.question import Question
from mlbook.practice.saving import apply_model, load_model, save_model
from mlbook.practice.study import bootstrap_mean, compare_models, run_study, select_simplest_model
from mlbook.practice.tables import read_table

QUESTION = Question("late", "yes", false_negative_cost=2, audit=["side"])
SAVED_MODELS = Path(__file__).parent / "saved_models"


def make_deliveries(row_count=160):
    rng = np.random.default_rng(0)
    x = rng.normal(size=row_count).round(4)
    late = np.where(x + rng.normal(0, 0.7, row_count) > 0, "yes", "no")
    table = pd.DataFrame({"x": x, "city": rng.choice(["Oslo", "Köln"], row_count), "late": late})
    table["side"] = rng.choice(["east", "west"], row_count)
    table.loc[3, "x"] = table.loc[5, "city"] = np.nan
    return table


def make_survey(row_count=900):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(4, size=(row_count, 3)), columns=["a", "b", "c"])
    y = 1 * (rng.random(row_count) < 0.2 + 0.2 * table.a)
    return table.assign(y=y, respondent=np.arange(row_count) % 60)


def make_repeated_orders():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(150, 5)), columns=list("abcde"))
    table["y"] = rng.integers(2, size=150)
    return pd.concat([table] * 4, ignore_index=True).assign(order=range(600))


def limit_candidates(patch, *names):
    def build_subset(*args):
        return {name: model for name, model in build_candidates(*args).items() if name in names}

    patch.setattr(models, "build_candidates", build_subset)


@pytest.fixture(scope="module", autouse=True)
def use_fast_candidates():
    with pytest.MonkeyPatch.context() as patch:
        limit_candidates(patch, "baseline", "linear")
        yield


@pytest.fixture(scope="module")
def study():
    return run_study(make_deliveries(), QUESTION)


def test_costs_follow_the_threshold():
    question = Question("bad", 1, false_negative_cost=5)
    y_true, y_proba = np.array([1, 1, 0, 0]), np.array([0.16, 0.17, 0.16, 0.17])
    assert list(question.compute_losses(y_true, y_proba)) == [5, 0, 0, 1]


def test_out_of_fold_predictions_match_scikit_learn():
    X, y = QUESTION.get_features(make_deliveries()), QUESTION.get_target(make_deliveries())
    model, cv = models.build_pipeline(LogisticRegression(), X), split_k_fold(len(y), 2)
    expected = cross_val_predict(model, X, y, cv=cv, method="predict_proba")[:, 1]
    assert np.allclose(models.predict_out_of_fold(model, X, y, cv), expected)
    for indices, responses in models.iterate_fold_responses({"m": model[-1]}, X, y, cv):
        assert np.allclose(responses["m"], expected[indices])


def test_simpler_model_within_the_interval_is_selected():
    best = np.tile([0.0, 1.0], 50)
    comparison = compare_models({"poor": best + 1, "close": best[::-1] + 0.01, "best": best})
    assert comparison.loc["close", "excess_loss"] > 0
    assert list(comparison.loc["poor"]) == [1.5, 1, 1, 1]
    assert select_simplest_model(comparison) == "close"


def test_duplicates_do_not_narrow_an_interval():
    values = np.arange(30.0)
    actual = bootstrap_mean(np.repeat(values, 4), np.repeat(np.arange(30), 4))
    assert actual == pytest.approx(bootstrap_mean(values))


def test_test_rows_do_not_affect_the_model(study):
    table = make_deliveries()
    table.loc[study.test_indices, "x"] += 1000
    other = run_study(table, QUESTION)
    pd.testing.assert_frame_equal(other.comparison, study.comparison)
    X_test = QUESTION.get_features(make_deliveries()).iloc[study.test_indices]
    assert study.model_name == "linear"
    assert np.array_equal(models.predict_response(other.model, X_test), study.y_response)


def test_european_file_gives_the_same_study(study, tmp_path):
    text = "Deliveries\n\n" + make_deliveries().to_csv(index=False, sep=";", decimal=",")
    (tmp_path / "t.csv").write_text(text, encoding="utf-8-sig", newline="\r\n")
    table = read_table(tmp_path / "t.csv", sep=";", decimal=",", skiprows=2)
    assert np.array_equal(run_study(table, QUESTION).y_response, study.y_response)


@pytest.mark.parametrize("group", [None, "customer"])
def test_duplicates_and_groups_stay_in_one_split(group):
    table = pd.concat([make_deliveries().assign(customer=range(160))] * 2, ignore_index=True)
    table.loc[160:, "x"] += 0.00001 if group else 0
    result = run_study(table, replace(QUESTION, group=group, ignore=["customer"]))
    customers = table["customer"]
    assert not set(customers[result.train_indices]) & set(customers[result.test_indices])


def test_duplicates_under_different_group_ids_do_not_leak(monkeypatch):
    limit_candidates(monkeypatch, "baseline", "forest")
    result = run_study(make_repeated_orders(), Question("y", 1, group="order"))
    assert not set(result.train_indices % 150) & set(result.test_indices % 150)
    assert result.model_name == "baseline"
    card = format_model_card(result)
    assert "No clear gain" in card and "150 groups" in card


def test_duplicates_that_link_most_groups_are_rejected():
    table = make_repeated_orders()
    table["order"] = np.random.default_rng(0).permutation(600) // 4
    with pytest.raises(ValueError, match=r"across the groups of 'order'.*group_duplicates=False"):
        run_study(table, Question("y", 1, group="order"))


def test_card_reports_duplicates_that_were_not_grouped():
    question = Question("y", 1, group="order", group_duplicates=False, trusted=list("abcde"))
    card = format_model_card(run_study(make_repeated_orders(), question))
    assert "test rows have the same features as a training row" in card
    assert "No split divides" not in card


def test_few_distinct_rows_repeated_many_times_are_rejected():
    table = pd.concat([make_deliveries(40)] * 10, ignore_index=True)
    with pytest.raises(ValueError, match="40 independent samples are too few"):
        run_study(table, QUESTION)


def test_equal_discrete_features_are_not_duplicates():
    result = run_study(make_survey(), Question("y", 1, ignore=["respondent"]))
    assert len(set(result.groups)) == 900 and result.model_name == "linear"


def test_group_may_hold_both_classes():
    result = run_study(make_survey(), Question("y", 1, group="respondent"))
    assert result.table["respondent"][result.test_indices].nunique() == 15
    assert result.model_name == "linear"


def test_regression_round_trips(tmp_path):
    table = make_deliveries().dropna()
    table["cost"] = 10 * table.x + np.random.default_rng(1).normal(0, 4, len(table))
    result = run_study(table, Question("cost", ignore=["late"], audit=["side"]))
    assert result.losses.mean() < 0.6 * result.baseline_losses.mean()
    save_model(result, format_model_card(result), tmp_path)
    predictions = apply_model(load_model(tmp_path), table.iloc[result.test_indices])
    assert np.array_equal(predictions["prediction"], result.y_response)


@pytest.mark.parametrize(
    ("labels", "task", "random_state"),
    [(["setosa", "versicolor", "virginica"], None, 0), ([10, 2, 5], "classification", 1)],
)
def test_three_classes_round_trip(tmp_path, labels, task, random_state):
    table = load_iris(as_frame=True).frame
    table["target"] = np.array(labels)[table["target"]]
    result = run_study(table, Question("target", task=task), random_state)
    assert result.losses.mean() < 0.15 and result.baseline_losses.mean() > 0.6
    card = format_model_card(result)
    assert f"Class `{labels[0]}`: misclassified 0 of 1" in card
    save_model(result, card, tmp_path)
    test_rows = table.iloc[result.test_indices]
    predictions = apply_model(load_model(tmp_path), test_rows)["prediction"]
    assert np.array_equal(predictions != test_rows["target"], result.losses)


def test_leak_is_rejected_with_three_classes():
    table = load_iris(as_frame=True).frame.assign(shelf=lambda t: t["target"] * 1.5)
    with pytest.raises(ValueError, match=r"Add \['shelf'\] to ignore"):
        run_study(table, Question("target", task="classification"))


def test_binary_target_needs_no_pos_label(tmp_path):
    table = make_deliveries()
    result = run_study(table, Question("late"))
    save_model(result, "", tmp_path)
    test_rows = table.iloc[result.test_indices]
    predictions = apply_model(load_model(tmp_path), test_rows)["prediction"]
    assert np.array_equal(predictions != test_rows["late"], result.losses)
    assert result.losses.mean() < 0.35


def test_integer_column_labels_are_not_positions(study, tmp_path):
    table = make_deliveries().set_axis([7, 1, 0, 2], axis=1)
    result = run_study(table, replace(QUESTION, target=0, audit=[2]))
    assert np.array_equal(result.y_response, study.y_response)
    save_model(result, format_model_card(result), tmp_path)
    predictions = apply_model(load_model(tmp_path), table.iloc[result.test_indices, ::-1])
    assert np.array_equal(predictions["probability"], study.y_response)


def test_progress_is_printed_unless_disabled(capsys):
    run_study(make_deliveries(), QUESTION)
    assert capsys.readouterr().out.count("Fold") == 5
    run_study(make_deliveries(), QUESTION, verbose=False)
    assert capsys.readouterr().out == ""


def test_forest_size_is_bounded_on_a_large_table():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(50_000, 2)), rng.normal(size=50_000)
    forest = build_candidates("regression", len(y))["forest"].set_params(n_estimators=2)
    bytes_per_tree = len(pickle.dumps(forest.fit(X, y))) / 2
    assert 50 * bytes_per_tree < 15e6


NO_POS_LABEL = {"pos_label": None, "false_negative_cost": 1}


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({}, {"target": "Late"}, "No column is named 'Late'"),
        ({}, {"pos_label": "Yes"}, "never holds 'Yes'. Set pos_label to one of"),
        ({"late": np.arange(160) / 7}, {}, "Pass pos_label=None for an amount"),
        ({}, {"pos_label": None}, "false_negative_cost needs a positive class"),
        ({}, NO_POS_LABEL | {"task": "regression"}, "needs numbers"),
        ({}, {"task": "ranking"}, "task must be"),
        ({}, {"false_negative_cost": 0}, "above 0"),
        ({}, {"ignore": "x"}, "ignore must be a list"),
        ({}, {"ignore": ["x", "city"]}, "No feature is left"),
        ({}, {"group": "side"}, "2 independent samples are too few"),
        ({"late": "yes"}, {}, "at least two distinct values"),
        ({"late": [1, 2, 3, 4] * 40}, NO_POS_LABEL, "Pass task="),
        ({"late": ["yes", "no", "no", "No"] * 40}, NO_POS_LABEL, "row 3.*another spelling"),
        ({"late": lambda t: t.late.mask(t.index == 7)}, {}, "row 7, column 'late': missing"),
        ({"late": lambda t: t.late.mask(t.index == 7, "yse")}, {}, "row 7.*a third class"),
        ({"late": lambda t: t.late.mask(t.index == 7, "yse")}, NO_POS_LABEL, "class 'yse'"),
        ({"late": ["yes"] * 5 + ["no"] * 155}, {}, "5 independent sample.* of class 'yes'"),
        ({"x": lambda t: t.x.mask(t.index == 9, np.inf)}, {}, "row 9, column 'x': infinity"),
        ({"id": range(160)}, {}, "'id' counts the rows"),
        ({"name": [f"p{k}" for k in range(160)]}, {}, "'name' has too many"),
        ({"area": ["48,5", "50", "61,25", "7,5"] * 40}, {}, "'area' is text.*decimal="),
        ({"city": ["Oslo", "Oslo", "OSLO", "Rome"] * 40}, {}, "'city' spells 'OSLO'"),
        ({"when": pd.date_range("2024", periods=160)}, {}, "'when' holds dates"),
        ({"when": ["31 Jan 2024", "1/2/24"] * 80}, {}, "'when' holds dates"),
        ({"due_date": [45306, 45307] * 80}, {}, "'due_date' holds dates"),
        ({"opened": [45306, 45391.5] * 80}, {}, "'opened' may hold dates.*count of days"),
        ({"opened": [20240115, 20240203] * 80}, {}, "'opened' may hold dates.*YYYYMMDD"),
        ({"opened": [1705276800, 1706918400] * 80}, {}, "'opened' may hold dates.* as seconds"),
        ({"opened": [1.7052e12, 1.7069e12] * 80}, {}, "'opened' may hold dates.*milliseconds"),
        ({"fee": lambda t: t.x.where(t.late == "yes")}, {}, "'fee' predicts the target"),
    ],
)
def test_invalid_study_is_rejected(columns, options, message):
    with pytest.raises(ValueError, match=message):
        run_study(make_deliveries().assign(**columns), replace(QUESTION, **options))


def test_card_counts_the_errors(study):
    y_true = QUESTION.get_target(study.table)[study.test_indices] == 1
    y_pred = study.y_response >= 1 / 3
    card = format_model_card(study)
    assert (
        f"All rows: false negatives {sum(y_true & ~y_pred)} of {sum(y_true)}, "
        f"false positives {sum(~y_true & y_pred)} of {sum(~y_true)}"
    ) in card
    assert "Purpose: Not stated." in card and "Too few rows" in " ".join(card.split())
    assert "No clear gain" in format_model_card(replace(study, losses=study.baseline_losses))


def test_card_escapes_markdown(study):
    markup = "<b>`x`</b> *y* [z](w)"
    renamed = replace(study, table=study.table.rename(columns={"city": markup}))
    html = MarkdownIt().render(format_model_card(renamed, purpose=markup + "\n# no" + " - a" * 40))
    assert " ".join(html.split()).count("&lt;b&gt;`x`&lt;/b&gt; *y* [z](w)") == 2
    assert html.count("<h1>") == 1 and html.count("<ul>") == 5


def test_saved_model_round_trips_and_is_never_overwritten(study, tmp_path):
    save_model(study, "first", tmp_path)
    with pytest.raises(FileExistsError, match="another output_directory"):
        save_model(study, "second", tmp_path)
    assert (tmp_path / "model-card.md").read_text() == "first"
    assert b"mlbook" not in (tmp_path / "model.pkl").read_bytes()
    result = apply_model(load_model(tmp_path), study.table.iloc[study.test_indices, ::-1])
    assert np.array_equal(result["probability"], study.y_response)
    assert np.array_equal(result["flagged"], study.y_response >= 1 / 3)


@pytest.mark.parametrize("name", ["binary", "regression"])
def test_model_saved_without_a_classes_key_gives_its_recorded_results(name):
    """The fixtures are what `save_model` and `apply_model` wrote at commit 7f06c87.

    They need scikit-learn 1.10.0. After an upgrade, save them again with that commit's code.
    """
    saved = load_model(SAVED_MODELS / name)
    assert set(saved) == {
        *("pipeline", "threshold", "columns", "ranges", "categories", "scikit-learn")
    }
    actual = apply_model(saved, read_table(SAVED_MODELS / "new_rows.csv"))
    expected = pd.read_csv(SAVED_MODELS / name / "expected.csv", keep_default_na=False)
    pd.testing.assert_frame_equal(actual.reset_index(drop=True), expected)


def test_new_rows_are_checked(study, tmp_path):
    save_model(study, "", tmp_path)
    saved = load_model(tmp_path)
    new_rows = pd.DataFrame({"x": [0, 99, None], "city": ["Oslo", "Rome", "Köln"]})
    assert list(apply_model(saved, new_rows)["unfamiliar"]) == ["", "x, city", ""]
    with pytest.raises(ValueError, match=r"needs the columns \['city'\]"):
        apply_model(saved, new_rows[["x"]])
    with pytest.raises(ValueError, match="row 1, column 'x': not a number"):
        apply_model(saved, new_rows.assign(x=["1", "two", "3"]))
    (tmp_path / "model.pkl").write_bytes(pickle.dumps(saved | {"scikit-learn": "0.1"}))
    with pytest.raises(ValueError, match=r"saved with scikit-learn 0\.1"):
        load_model(tmp_path)
