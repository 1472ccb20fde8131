"""The answers of exercise 1. Most mistakes are the right count of a slightly wrong shape."""

from dataclasses import replace
from fractions import Fraction

from baitap import Number

from .decoder import Decoder, equal_cost_width


def answers_for(shape: Decoder) -> dict[str, Number]:
    return {
        "attention_params": _attention(shape),
        "ffn_params": _ffn(shape),
        "norm_params": _norms(shape),
        "table_params": _tables(shape),
        "total_params": _total(shape),
        "ffn_percent": _ffn_percent(shape),
        "d_ff_ratio": _ratio(shape),
        "equal_cost_d_ff": _equal_cost(shape),
    }


def _attention(shape: Decoder) -> Number:
    count, layers = shape.attention_params, shape.n_layers
    matrices = layers * shape.block_attention_matrices
    output_projections = layers * (shape.d_model + (shape.biases == "all")) * shape.d_model
    return Number(
        count,
        mistakes={
            "full_width": replace(shape, n_kv_heads=shape.n_heads).attention_params,
            "no_output": count - output_projections,
            "one_block": count // layers,
            "each_head": count + matrices * (shape.n_heads - 1),
            "no_biases": matrices,
            "extra_biases": replace(shape, biases="all").attention_params,
        },
    )


def _ffn(shape: Decoder) -> Number:
    return Number(
        shape.ffn_params,
        mistakes={
            "other_ffn": replace(shape, gated_ffn=not shape.gated_ffn).ffn_params,
            "assumed_width": replace(shape, d_ff=4 * shape.d_model).ffn_params,
            "one_block": shape.ffn_params // shape.n_layers,
            "no_biases": shape.n_layers * shape.block_ffn_matrices,
            "extra_biases": replace(shape, biases="all").ffn_params,
            "square": shape.ffn_params
            + shape.n_layers * shape.n_ffn_matrices * shape.d_ff * (shape.d_ff - shape.d_model),
        },
    )


def _norms(shape: Decoder) -> Number:
    each, layers = shape.params_per_norm, shape.n_layers
    return Number(
        shape.norm_params,
        mistakes={
            "no_final": 2 * layers * each,
            "other_norm": replace(shape, layer_norm=not shape.layer_norm).norm_params,
            "one_per_block": (layers + 1) * each,
            "final_in_each": 3 * layers * each,
        },
    )


def _tables(shape: Decoder) -> Number:
    return Number(
        shape.table_params,
        mistakes={
            "other_tying": replace(shape, tied_embeddings=not shape.tied_embeddings).table_params,
            "no_positions": replace(shape, learned_positions=0).table_params,
            "output_bias": shape.table_params + shape.vocab_size,
            "each_block": shape.table_params * shape.n_layers,
            "rows_only": shape.table_params // shape.d_model,
        },
    )


def _total(shape: Decoder) -> Number:
    total = shape.total_params
    return Number(
        total,
        follows="attention_params + ffn_params + norm_params + table_params",
        mistakes={
            "no_norms": total - shape.norm_params,
            "no_tables": total - shape.table_params,
            "other_tying": replace(shape, tied_embeddings=not shape.tied_embeddings).total_params,
            "other_ffn": replace(shape, gated_ffn=not shape.gated_ffn).total_params,
            "full_width": replace(shape, n_kv_heads=shape.n_heads).total_params,
            "norms_twice": total + shape.norm_params,
        },
    )


def _ffn_percent(shape: Decoder) -> Number:
    ffn, total = Fraction(shape.ffn_params), shape.total_params
    return Number(
        100 * ffn / total,
        digits=3,
        follows="100 * ffn_params / total_params",
        mistakes={
            "blocks_only": 100 * ffn / (ffn + shape.attention_params),
            "the_rest": 100 * (total - ffn) / total,
            "one_block": 100 * ffn / shape.n_layers / total,
            "over_the_rest": 100 * ffn / (total - ffn),
        },
    )


def _ratio(shape: Decoder) -> Number:
    ratio = Fraction(shape.d_ff, shape.d_model)
    return Number(
        ratio,
        decimals=4,
        mistakes={
            "inverted": 1 / ratio,
            "original": 4,
            "rule": Fraction(8, 3),
            "all_matrices": shape.n_ffn_matrices * ratio,
            "head_width": Fraction(shape.d_ff, shape.d_head),
        },
    )


def _equal_cost(shape: Decoder) -> Number:
    d = shape.d_model
    return Number(
        equal_cost_width(d),
        decimals=2,
        mistakes={
            "same_width": 4 * d,
            "inverted": 6 * d,
            "one_matrix": Fraction(4 * d, 3),
            "halved": 2 * d,
        },
    )
