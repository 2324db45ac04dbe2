"""JPEG's lossless half: from blocks of whole numbers to run lengths, symbols and bits."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from course_utils.kernels.arguments import Array
from course_utils.kernels.huffman import huffman_codes, pack_batches

BLOCKS_PER_BATCH = 1024


class RunLengths(NamedTuple):
    """Entry i says: skip `runs[i]` zeros, then write `values[i]`."""

    runs: Array
    values: Array
    places: Array  # where each entry ends, in the flattened blocks


def run_lengths(levels: ArrayLike) -> RunLengths:
    """Describe blocks by their non-zero levels and the runs of zeros between them.

    A block's first level always has an entry. After it, (0, 0) means "only zeros are left in
    this block", and (15, 0) stands for sixteen zeros, because a run must fit in four bits.

    Parameters
    ----------
    levels : (64,) or (P, 64), whole numbers in zigzag order

    Examples
    --------
    >>> runs, values, _ = run_lengths([50, -3, 0, 0, 2] + [0] * 59)
    >>> runs.tolist(), values.tolist()
    ([0, 0, 2, 0], [50, -3, 2, 0])
    """
    levels = np.asarray(levels)
    if levels.shape[-1:] != (64,):
        raise ValueError(f"levels has shape {levels.shape}. Pass one block of 64 per row.")
    written = levels.ravel() != 0
    written[::64] = written[63::64] = True
    while True:
        places = np.flatnonzero(written)
        values = levels.take(places)
        runs = np.diff(places, prepend=-1) - 1
        runs[(values == 0) & (places & 63 == 63)] = 0
        too_long = np.flatnonzero(runs > 15)
        if too_long.size == 0:
            return RunLengths(runs, values, places)
        written[places[too_long - 1] + 16] = True


def to_symbols(runs: ArrayLike, values: ArrayLike) -> tuple[Array, Array]:
    """Split each entry into a symbol, which gets a Huffman code, and bits that follow the code.

    The symbol is `16 * run + size`, where size counts the value's binary digits. The bits are
    those digits, inverted if the value is negative.

    >>> symbols, bits = to_symbols([0, 2], [5, -5])
    >>> [f"{symbol:02x}" for symbol in symbols], [f"{digits:03b}" for digits in bits]
    (['03', '23'], ['101', '010'])
    """
    values = np.asarray(values, np.int32)
    sizes = np.frexp(values.astype(np.float32))[1]
    bits = (values - (values < 0)) & ((1 << sizes) - 1)
    return (16 * np.asarray(runs) + sizes).astype(np.uint8), bits.astype(np.uint16)


def encode_scan(levels: Array, is_chroma: Array) -> tuple[list[dict[int, str]], bytes]:
    """The Huffman tables that suit these blocks, and the blocks written with them.

    Parameters
    ----------
    levels : (P, 64), in the file's order
    is_chroma : (P,), true for the blocks of Cb and Cr

    Returns
    -------
    The tables for a block's first level and for its others, for Y and then (in colour) for
    Cb and Cr; and the packed bits.
    """
    batches = []
    for start in range(0, len(levels), BLOCKS_PER_BATCH):
        runs, values, places = run_lengths(levels[start : start + BLOCKS_PER_BATCH])
        symbols, bits = to_symbols(runs, values)
        table = 2 * is_chroma[start:].take(places >> 6).astype(np.uint16) + (places & 63 > 0)
        batches.append((256 * table + symbols, bits))  # one key for table and symbol

    counts = np.sum([np.bincount(keys, minlength=4 * 256) for keys, _ in batches], axis=0)
    tables = [
        huffman_codes({symbol: count for symbol, count in enumerate(row) if count})
        for row in counts.reshape(4, 256).tolist()
        if any(row)
    ]
    prefixes, lengths = np.zeros((2, 4, 256), np.int64)
    for number, codes in enumerate(tables):
        for symbol, code in codes.items():
            size = symbol % 16
            prefixes[number, symbol] = int(code, 2) << size
            lengths[number, symbol] = len(code) + size
    return tables, pack_batches(
        (prefixes.take(keys) | bits, lengths.take(keys)) for keys, bits in batches
    )
