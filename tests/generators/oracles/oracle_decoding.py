"""Exercise 12 against the searches and the speculative sampling of transformers."""

import numpy as np
import pytest
import torch
from transformers import GPT2Config, GPT2LMHeadModel, LogitsProcessor
from transformers.generation.utils import _speculative_sampling

from tests.support import fresh

VARIANTS = fresh("decoding", 100)
VOCABULARY = 8


class Tree(LogitsProcessor):
    """Replaces the model's scores with the log-probabilities of the question's tree."""

    def __init__(self, inputs):
        self.inputs = inputs

    def __call__(self, tokens, scores):
        scores = torch.full_like(scores, -1e9)
        for row, (_, *grown) in zip(scores, tokens.tolist(), strict=True):
            probs = self.inputs.second_probs[grown[0]] if grown else self.inputs.first_probs
            row[: len(probs)] = torch.tensor([float(p) for p in probs]).log()
        return scores


@pytest.fixture(scope="module")
def model():
    shape = {"n_embd": 4, "n_layer": 1, "n_head": 1, "vocab_size": VOCABULARY}
    return GPT2LMHeadModel(GPT2Config(**shape, bos_token_id=None, eos_token_id=None)).eval()


@pytest.mark.parametrize("search", ["greedy", "beam"])
@pytest.mark.parametrize("variant", VARIANTS, ids=lambda v: v.id)
def test_searches(model, variant, search):
    [[_, first, second]] = model.generate(
        torch.tensor([[VOCABULARY - 1]]),
        logits_processor=[Tree(variant.inputs)],
        num_beams=variant.inputs.beam_width if search == "beam" else 1,
        max_new_tokens=2,
        do_sample=False,
    ).tolist()
    assert variant.solution.answers[f"{search}_sequence"].right == (f"s{first}{second}",)


@pytest.mark.parametrize("variant", VARIANTS[:10], ids=lambda v: v.id)
def test_speculative_sampling(variant):
    """The function is private, and the comparison statistical: within 4 standard errors."""
    i, values, rounds = variant.inputs, variant.solution.values, 4000
    q, p = (torch.tensor([float(x) for x in probs]) for probs in (i.draft_probs, i.target_probs))
    torch.manual_seed(variant.number)
    outputs = [
        _speculative_sampling(
            torch.multinomial(q, i.draft_length, replacement=True)[None],
            q.log().expand(1, i.draft_length, -1),
            i.draft_length,
            p.log().expand(1, i.draft_length + 1, -1),
        )[0][0].tolist()
        for _ in range(rounds)
    ]
    lengths = np.array([len(tokens) for tokens in outputs])
    error = 4 / rounds**0.5
    assert values["expected_tokens"] == pytest.approx(lengths.mean(), abs=error * lengths.std())
    assert values["acceptance_rate"] == pytest.approx((lengths > 1).mean(), abs=error / 2)
    resampled = [tokens[-1] for tokens in outputs if len(tokens) <= i.draft_length]
    shares = np.bincount(resampled, minlength=len(p)) / len(resampled)
    residual = [float(token.residual) for token in values["tokens"]]
    assert residual == pytest.approx(shares, abs=2 / len(resampled) ** 0.5)
