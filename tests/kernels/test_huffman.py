from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_utils.kernels.huffman import code_lengths, huffman_codes, pack_batches, pack_bits

bit_strings = st.lists(st.text("01", min_size=1, max_size=32), max_size=30)


def numbers_and_lengths(codes):
    return np.array([int(code, 2) for code in codes], int), np.array(list(map(len, codes)), int)


def as_bytes(codes):
    bits = "".join(codes)
    return bytes(int(bits[start : start + 8].ljust(8, "1"), 2) for start in range(0, len(bits), 8))


def assert_fit_for_jpeg(codes):
    assert not any(later.startswith(code) for code, later in pairwise(sorted(codes.values())))
    assert all("0" in code and len(code) <= 16 for code in codes.values())


@given(st.lists(st.integers(1, 50), min_size=2, max_size=5))
def test_no_prefix_code_is_shorter(counts):
    candidates = np.array(list(product(range(1, 5), repeat=len(counts))))
    possible = candidates[(0.5**candidates).sum(axis=1) <= 1]  # Kraft's inequality
    assert np.dot(code_lengths(counts), counts) == (possible @ counts).min()


@given(st.dictionaries(st.integers(0, 255), st.integers(0, 10**9), min_size=1))
def test_every_symbol_gets_a_code_that_jpeg_allows(counts):
    codes = huffman_codes(counts)
    assert codes.keys() == counts.keys()
    assert_fit_for_jpeg(codes)


def test_very_uneven_counts_still_fit_in_16_bits():
    codes = huffman_codes({symbol: 2**symbol for symbol in range(40)})
    assert_fit_for_jpeg(codes)
    assert len(codes[39]) == 1


@given(bit_strings)
def test_pack_bits_joins_the_bits(codes):
    assert pack_bits(*numbers_and_lengths(codes)) == as_bytes(codes)


@given(st.lists(bit_strings, max_size=4))
def test_batches_leave_no_seams(batches):
    expected = as_bytes(code for batch in batches for code in batch)
    assert pack_batches(map(numbers_and_lengths, batches)) == expected


@pytest.mark.parametrize(
    ("numbers", "lengths"), [([4], [2]), ([-1], [2]), ([0], [0]), ([0], [33]), ([1, 1], [1])]
)
def test_numbers_must_fit_their_lengths(numbers, lengths):
    with pytest.raises(ValueError, match="numbers and lengths disagree"):
        pack_bits(numbers, lengths)


@pytest.mark.parametrize("counts", [{}, {"a": -1}, {"a": 0.5}])
def test_bad_counts_are_named(counts):
    with pytest.raises(ValueError, match="in counts is"):
        huffman_codes(counts)
