import json
from collections import defaultdict

from tests.support import fresh, run, show

ID = "bias-variance-diagnosis"
NAMES = ("first", "second", "third")
KINDS = ("diagnosis", "remedies")


def nearest_prototype(case):
    """By the nearest prototype of (excess, gap) in points, where the generator uses thresholds."""
    prototypes = {
        "high_variance": (1, 14),
        "high_bias": (14, 1),
        "both": (14, 14),
        "good_fit": (1, 1),
        "check_the_procedure": (4, -3),
    }
    excess, gap = 100 * (case.training - case.attainable), 100 * (case.validation - case.training)
    distances = {name: abs(e - excess) / 3 + abs(g - gap) for name, (e, g) in prototypes.items()}
    label = min(distances, key=lambda name: (distances[name], name))
    return "unfinished" if case.still_falling else label


def test_drawn_runs_lie_nearest_to_the_prototype_of_their_key():
    seen = set()
    for variant in fresh(ID, 100):
        for name, case in zip(NAMES, variant.inputs.runs, strict=True):
            label = nearest_prototype(case)
            assert variant.solution.answers[f"{name}_diagnosis"].right == (label,)
            assert case.attainable <= min(case.training, case.validation)
            seen.add(label)
    assert len(seen) == 6


def test_the_options_of_a_case_do_not_tell_its_key():
    keys_by_offer = defaultdict(set)
    for variant in fresh(ID, 50):
        for name, case in zip(NAMES, variant.inputs.runs, strict=True):
            diagnosis, plan = (variant.solution.answers[f"{name}_{kind}"] for kind in KINDS)
            assert plan.right == (nearest_prototype(case),)
            assert plan.wrong == diagnosis.wrong
            keys_by_offer[frozenset(plan.right + plan.wrong)].update(plan.right)
    assert all(keys == offer for offer, keys in keys_by_offer.items())


def test_no_case_comes_twice_in_a_variant():
    for variant in fresh(ID, 50):
        cases = (*variant.inputs.runs, variant.inputs.curves)
        assert len(set(map(nearest_prototype, cases))) == 4


def test_the_figure_shows_what_the_keys_say():
    for variant in fresh(ID, 50):
        answers = variant.solution.answers
        lines = variant.solution.figures["curves"].marks[:3]
        validation, training, floor = ([y for _, y in line.points] for line in lines)
        assert answers["excess"].key.accepts(training[-1] - floor[-1])
        assert answers["gap"].key.accepts(validation[-1] - training[-1])
        assert validation == sorted(validation, reverse=True)
        assert training == sorted(training)
        still_falls = validation[-6] - validation[-1] > 1
        assert answers["more_data"].right == ("closes_gap" if still_falls else "curves_have_met",)


def test_the_cause_is_the_first_measurement_near_the_last():
    for variant in fresh(ID, 50):
        _, with_dropout, without_dropout, last = variant.inputs.audit
        expected = "augmentation"
        if without_dropout - last < 0.02:
            expected = "epoch_average" if with_dropout - last < 0.02 else "dropout"
        assert variant.solution.answers["cause"].right == (expected,)


def test_the_audit_says_nothing_of_a_validation_error():
    """It would tell the diagnosis of a case whose validation error is the lower one."""
    statement = show(ID, "--lang=en")["statement"]
    assert "validation" not in statement[statement.index("**e)**") :].lower()


def test_the_floor_decides_between_high_bias_and_a_good_fit():
    runs = [{"attainable": e, "training": 0.24, "validation": 0.25} for e in (0.05, 0.23, 0.24)]
    assert show(ID, runs=runs)["values"]["diagnoses"] == ["high_bias", "good_fit", "good_fit"]


def test_unclear_cases_are_refused():
    between = [{"attainable": 0.05, "training": 0.10, "validation": 0.15}] * 3
    result = run("show", ID, "--set", f"runs={json.dumps(between)}", status=2)
    assert "no single clear diagnosis" in result.output
    assert "one drop" in run("show", ID, "--set", "audit=[0.3,0.25,0.2,0.2]", status=2).output


def test_high_bias_is_not_called_wrong_while_the_errors_still_fall():
    offers = [
        variant.solution.answers[f"{name}_diagnosis"].wrong
        for variant in fresh(ID, 30)
        for name, case in zip(NAMES, variant.inputs.runs, strict=True)
        if case.still_falling
    ]
    assert offers
    assert not any("high_bias" in wrong for wrong in offers)
