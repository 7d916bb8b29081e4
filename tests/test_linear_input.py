"""Every function of the four linear-model modules, on the input that people really bring."""

import inspect

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from solutions import conditioning, least_squares, ridge, selection

X = np.array([[1.0, 2], [1, 3], [1, 5], [1, 9]])
Y = np.array([1.0, 4, 2, 8])
ARRAYS = {
    **dict.fromkeys(["X", "A"], X),
    **dict.fromkeys(["x", "y", "f_train", "f_test"], Y),
    "y_hat": Y[::-1],
    "lams": np.array([0.0, 2]),
    "smoother": np.tri(4),
}
NUMBERS = {"lam": 2, "degree": 2, "n_params": 2, "noise_variance": 3}
FUNCTIONS = [
    function
    for module in (conditioning, least_squares, ridge, selection)
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__ and not name.startswith("_")
]


def read_only(values):
    values = values.copy()
    values.flags.writeable = False
    return values


FORMS = {
    "list": np.ndarray.tolist,
    "unsigned": lambda values: values.astype(np.uint8),
    "float32": lambda values: values.astype(np.float32),
    "column": lambda values: values.reshape(len(values), -1),
    "frame": lambda values: pd.DataFrame(values, index=range(len(values), 0, -1)),
    "nullable frame": lambda values: pd.DataFrame(values).astype("Int64"),
    "column-major": np.asfortranarray,
    "read-only": read_only,
}


def names(function, among):
    return [name for name in inspect.signature(function).parameters if name in among]


def call(function, form=np.copy, **changes):
    arguments = {name: form(ARRAYS[name]) for name in names(function, ARRAYS)}
    arguments |= {name: NUMBERS[name] for name in names(function, NUMBERS)}
    result = function(**arguments | changes)
    return np.hstack(result) if isinstance(result, tuple) else result


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda f: f"{f.__module__}.{f.__name__}")
class TestEveryFunction:
    def test_the_form_of_the_input_does_not_matter(self, function):
        for name, form in FORMS.items():
            assert_allclose(call(function, form), call(function), 1e-12, err_msg=name, strict=True)

    def test_a_bad_array_is_named_with_its_cause(self, function):
        for name in names(function, ARRAYS):
            good = ARRAYS[name]
            for cause, bad in {
                "NaN": good * np.nan,
                "infinity": good + np.inf,
                "empty": [],
            }.items():
                with pytest.raises(ValueError, match=f"^{name} .*{cause}"):
                    call(function, **{name: bad})


@pytest.mark.parametrize(
    ("function", "name"), [(f, name) for f in FUNCTIONS for name in names(f, [*NUMBERS, "lams"])]
)
@pytest.mark.parametrize("bad", [-1, np.nan, np.inf])
def test_a_bad_number_is_named(function, name, bad):
    with pytest.raises(ValueError, match=f"^{name} "):
        call(function, **{name: bad})


@pytest.mark.parametrize("function", [f for f in FUNCTIONS if names(f, ["y"])])
def test_mismatched_lengths_are_refused(function):
    with pytest.raises(ValueError, match=r"lengths differ.*y has 1"):
        call(function, y=[1])
