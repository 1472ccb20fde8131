"""A second method for each parametric choice question of chapters 9 to 12."""

from itertools import count, product
from math import prod

import numpy as np
from pytest import approx

from tests.generators.test_choices_networks import cases
from tests.support import fresh


def weights_in(shapes):
    return sum(map(prod, shapes))


def block_shapes(d, d_ff):
    return [(d, 3 * d), (d, d), (d, d_ff), (d_ff, d)]


def product_flops(rows, inner, columns):
    return 2 * rows * inner * columns


def test_dot_product_variance_by_simulation():
    rng = np.random.default_rng(0)
    for i, key in cases("dot-product-variance", 10):
        q, k = (rng.normal(0, v**0.5, (4000, i.d_k)) for v in (i.query_variance, i.key_variance))
        assert key == approx((q * k).sum(axis=1).var(), rel=0.08)


def test_only_the_key_keeps_the_rotary_score():
    q, k = np.random.default_rng(0).normal(size=(2, 8, 2)) @ [1, 1j]
    angles = 10_000 ** -(np.arange(8) / 8)

    def score(m, n):
        return np.vdot(q * np.exp(1j * m * angles), k * np.exp(1j * n * angles)).real

    for variant in fresh("rotary-positions", 50):
        i, values = variant.inputs, variant.solution.values
        names = ("same_offset", "mirrored", "same_sum", "same_ratio")
        equal = tuple(n for n in names if score(*values[n]) == approx(score(i.query_at, i.key_at)))
        assert equal == variant.solution.answers["pair"].right


def test_grouped_cache_by_storing_each_shared_head_once():
    for i, key in cases("grouped-query-attention"):
        read = [head * i.n_kv_heads // i.n_heads for head in range(i.n_heads)]
        before, after = list(product("kv", read)), set(product("kv", read))
        assert key == approx(i.cache_gib * len(after) / len(before))


def test_swiglu_width_by_search():
    for i, key in cases("swiglu-width"):
        d = i.d_model
        old = weights_in([(d, 4 * d), (4 * d, d)])
        enough = (w for w in count(0, i.multiple) if weights_in([(d, w), (d, w), (w, d)]) >= old)
        assert key == next(enough)


def test_active_parameters_by_taking_away_idle_experts():
    for i, key in cases("mixture-of-experts"):
        idle = np.full(i.n_experts, float(i.expert_billions) / i.n_experts)[i.n_chosen :]
        assert key == approx(float(i.shared_billions + i.expert_billions) - idle.sum())


def test_block_parameters_matrix_by_matrix():
    for i, key in cases("block-parameters"):
        assert key * 1e6 == approx(weights_in(block_shapes(i.d_model, 4 * i.d_model) * i.n_layers))


def test_embedding_share_matrix_by_matrix():
    for i, key in cases("embedding-share"):
        table = [(i.vocab_size, i.d_model)]
        model = table + block_shapes(i.d_model, 4 * i.d_model) * i.n_layers
        assert key == approx(100 * weights_in(table) / weights_in(model))


def test_backward_flops_of_a_stack_of_linear_layers():
    fan_in, fan_out = 2000, 5000
    for i, key in cases("backward-pass-cost"):
        for_inputs = product_flops(i.tokens, fan_out, fan_in)
        for_weights = product_flops(fan_in, i.tokens, fan_out)
        layers = i.billions * 10**9 / (fan_in * fan_out)
        assert key == approx(float(layers * (for_inputs + for_weights)))


def test_the_two_costs_are_equal_at_the_crossover():
    for i, key in cases("attention-crossover"):
        t, d = int(key), i.d_model
        attention = product_flops(t, d, t) + product_flops(t, t, d)
        assert attention == sum(product_flops(t, *shape) for shape in block_shapes(d, i.d_ff))


def test_training_state_as_arrays():
    for i, key in cases("mixed-precision-memory"):
        types = ["f2", f"f{i.gradient_bytes}", "f4", "f4", "f4"]
        arrays = [np.broadcast_to(np.zeros((), t), int(i.billions * 10**9)) for t in types]
        assert key * 1e9 == approx(sum(array.nbytes for array in arrays))


def test_dividing_the_table_by_the_blocks_alone_misses_the_key():
    for i, key in cases("embedding-share"):
        blocks = weights_in(block_shapes(i.d_model, 4 * i.d_model) * i.n_layers)
        assert round(100 * i.vocab_size * i.d_model / blocks, 1) != round(float(key), 1)
