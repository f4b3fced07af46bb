import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import lrviz
from lrviz.controller import Controller

SIZES = pd.Categorical(["S", "M", "L"] * 4, ["S", "M", "L"], ordered=True)
FRAME = pd.DataFrame({"size": SIZES, "mass": [f"{60 + 3 * i} kg" for i in range(12)]})
LABELS = ["no", "yes", "no", "no", "yes"] * 2 + ["yes", "yes"]


def test_new_rows_are_encoded_as_in_the_fit():
    run = lrviz.fit(FRAME, LABELS)
    new = pd.DataFrame({"note": [[1], [2]], "mass": ["70 kg", "80"], "size": ["L", "s"]})
    y = expit(np.array([[1, 0, 1, 70], [1, 0, 0, 80]]) @ run.weights[-1])
    assert run.predict_proba(new) == pytest.approx(y)
    assert run.predict_proba(["L", 70]) == pytest.approx(y[:1])
    assert run.predict(new, y.mean()).tolist() == np.where(y > y.mean(), "yes", "no").tolist()
    with pytest.warns(UserWarning, match="1 row"):
        assert run.predict(new.assign(mass=[None, 80]))[0] is None
    for bad, named in (
        (new[["size"]], "“mass”"),
        (new.assign(size="XL"), "“XL”"),
        (new.assign(mass="70 lb"), "70 lb"),
    ):
        with pytest.raises(lrviz.InputError, match=named):
            run.predict(bad)


def test_a_degree_applies_to_new_rows_and_never_overflows():
    run = lrviz.fit(range(12), LABELS, degree=3, holdout=0.5)
    assert len(run.held_out.t) == 6
    assert run.predict_proba([2]) == pytest.approx([expit(run.weights[-1] @ [1, 2, 4, 8])])
    with pytest.raises(lrviz.InputError, match="degree 3"):
        run.predict([1e50])
    with pytest.raises(lrviz.InputError, match="degree 8"):
        lrviz.best_fit(np.arange(12) * 1e50, LABELS, degree=8)


def test_the_lab_answers_for_a_typed_row_until_the_run_changes():
    controller = Controller()

    def answers(name, value):
        assert controller.act({"type": "set", "name": name, "value": value}) == ""
        return [c.label for c in controller.controls()[1].walk() if c.name == "predicted"]

    [answer] = answers("typed_0", "0.1")
    assert f"{expit(0.0440995511732 + 1.4042615324):.4f}" in answer
    assert answers("separation", "1") == []
