"""Huffman codes, which give common symbols few bits, and packing such codes into bytes."""

import heapq
from collections.abc import Iterable, Mapping
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array, as_count

Symbol = TypeVar("Symbol")

LONGEST_CODE = 16


def code_lengths(counts: list[int]) -> list[int]:
    """Huffman's rule: merge the two rarest groups, which costs each of their members one bit.

    >>> code_lengths([8, 4, 1, 1])
    [1, 2, 3, 3]
    """
    lengths = [0] * len(counts)
    groups = sorted((count, [index]) for index, count in enumerate(counts))
    while len(groups) > 1:
        (count_a, group_a), (count_b, group_b) = heapq.heappop(groups), heapq.heappop(groups)
        for index in group_a + group_b:
            lengths[index] += 1
        heapq.heappush(groups, (count_a + count_b, group_a + group_b))
    return lengths


def huffman_codes(counts: Mapping[Symbol, int]) -> dict[Symbol, str]:
    """A code of 0s and 1s for each symbol, shortest first, given how often each occurs.

    No code begins another. As JPEG demands, none is longer than 16 bits or made only of 1s,
    and they count upwards, so that a file needs to store only their lengths.

    >>> huffman_codes({"a": 8, "b": 1, "c": 4})
    {'a': '0', 'c': '10', 'b': '110'}
    """
    as_count(len(counts), "the number of symbols in counts", 1, 2**LONGEST_CODE - 1)
    # One extra symbol, which never occurs, takes the code of all 1s.
    tallies = [as_count(count, "a count in counts", 0) for count in counts.values()] + [0]
    while max(lengths := code_lengths(tallies)) > LONGEST_CODE:
        tallies = [max(1, tally // 2) for tally in tallies]  # evener counts, shallower tree
    codes, code, previous_length = {}, 0, 0
    for symbol, length in sorted(zip(counts, lengths[:-1], strict=True), key=lambda pair: pair[1]):
        code <<= length - previous_length
        codes[symbol] = f"{code:0{length}b}"
        code, previous_length = code + 1, length
    return codes


def pack_bits(numbers: ArrayLike, lengths: ArrayLike) -> bytes:
    """Write each number in binary with its length (1 to 32 bits); 1s fill the last byte.

    >>> [f"{byte:08b}" for byte in pack_bits([0b10, 0b00001, 0b100], [2, 5, 3])]
    ['10000011', '00111111']
    """
    numbers, lengths = np.asarray(numbers, np.int64), np.asarray(lengths, np.int64)
    paired = numbers.shape == lengths.shape
    if not paired or np.any((lengths < 1) | (lengths > 32) | (numbers >> lengths != 0)):
        raise ValueError(
            "numbers and lengths disagree. Pass one length from 1 to 32 per number, "
            "and numbers from 0 to 2**length - 1."
        )
    filler = -lengths.sum() % 8
    numbers, lengths = np.append(numbers, 2**filler - 1), np.append(lengths, filler)
    ends = lengths.cumsum()
    # Each number goes to the 32-bit word in which it ends. Its front may stick out above.
    words = np.zeros((ends[-1] >> 5) + 2, np.int64)
    np.add.at(words, (ends + 31) >> 5, numbers << (-ends & 31))
    words[:-1] |= words[1:] >> 32
    return words[1:].astype(">u4").tobytes()[: ends[-1] // 8]


def pack_batches(batches: Iterable[tuple[Array, Array]]) -> bytes:
    """`pack_bits` of all the (numbers, lengths) batches in a row, holding one at a time."""
    packed, spare = bytearray(), 0
    for numbers, lengths in batches:
        if spare:  # reopen the last byte, dropping the 1s that filled it
            numbers = np.append(packed.pop() >> spare, numbers)
            lengths = np.append(8 - spare, lengths)
        packed += pack_bits(numbers, lengths)
        spare = -int(lengths.sum()) % 8
    return bytes(packed)
