"""An exercise that is cut to one part, and errors that carry from one answer to the next."""

from fractions import Fraction

import pytest

from baitap.items.render import render
from tests.support import built_in, fresh


def items(name, count):
    question, language = built_in().question(name), built_in().info.languages["en"]
    return [render(question, variant, language) for variant in fresh(name, count)]


def answer_of(item, name):
    return next(answer for answer in item.answers if answer.id == name)


@pytest.mark.parametrize(
    ("name", "part", "used", "unused"),
    [
        ("kv-cache", "mha", "query head", "GQA"),
        ("kv-cache", "fit", "Under GQA, the KV cache", "MHA"),
        ("parameter-count", "width", "hidden width", "vocabulary"),
        ("receptive-field", "depth", "network B", "network A"),
        ("recurrent-gradients", "target", "forget gate", "spectral"),
        ("attention-scaling", "derivatives", "Softmax", "variance"),
        ("attention-normaliser", "softmax", "entropy", "ReLU"),
        ("object-detection", "area", "ground-truth", "corners"),
        ("training-compute", "flops", "tokens", "TFLOPS"),
        ("training-resources", "overhead", "GPUs", "MFU"),
        ("model-family", "bias", "circuit boards", "code-completion"),
    ],
)
def test_a_part_alone_speaks_only_of_what_it_uses(name, part, used, unused):
    alone = items(name, 1)[0].only([part])
    [kept] = alone.parts
    statement = (alone.givens + kept.prompt).markdown()
    assert used in statement
    assert unused not in statement + "".join(step.text.markdown() for step in kept.steps)


@pytest.mark.parametrize("part", ["induction", "counts", "bound", "budget"])
def test_the_formula_is_told_only_where_it_is_not_asked(part):
    item = items("depth-versus-width", 1)[0]

    def statement(parts):
        cut = item.only(parts)
        return cut.givens.markdown() + "".join(kept.prompt.markdown() for kept in cut.parts)

    assert "^n" in statement([part])
    assert "^n" not in statement(["formula", part])


@pytest.mark.parametrize(
    ("mfu", "verdict"),
    [("12.5", "low"), ("30", "usual"), ("50", "usual"), ("100", "high"), ("100.1", "impossible")],
)
def test_the_verdict_follows_the_students_own_mfu(mfu, verdict):
    options = answer_of(items("training-compute", 1)[0], "plausibility").options
    assert [o.id for o in options if o.carry.value({"mfu_percent": Fraction(mfu)})] == [verdict]


@pytest.mark.parametrize("error", [0, -30, 45, 400])
def test_the_depth_follows_the_students_own_field(error):
    name = "receptive-field"
    for variant, item in zip(fresh(name, 10), items(name, 10), strict=True):
        i = variant.inputs
        field, jump, depth = 1 + error, 1, 0
        while field < i.image_size:
            field += (i.kernel_size - 1) * jump
            jump *= i.strides[depth % len(i.strides)]
            depth += 1
        typed = answer_of(item, "receptive_field").key.value + error
        if typed > 0:
            assert (
                answer_of(item, "layers_strided").carry.value({"receptive_field": typed}) == depth
            )
