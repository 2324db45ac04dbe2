"""The segments that make up a baseline JPEG file."""

import struct

from course_utils.kernels.arguments import Array


def segment(marker: int, body: bytes) -> bytes:
    """0xFF, the marker that says what follows, its length, and the body.

    >>> segment(0xFE, b"hi").hex(" ")
    'ff fe 00 04 68 69'
    """
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def file_segments(
    shape: tuple[int, ...],
    factors: tuple[int, int],
    steps: list[Array],
    tables: list[dict[int, str]],
    scan: bytes,
) -> dict[str, bytes]:
    """The parts of the file by name, in order.

    Parameters
    ----------
    shape : the image's
    factors : how many pixels, down and across, share one colour sample
    steps : one (64,) quantisation table in zigzag order for Y, and in colour one for Cb and Cr
    tables, scan : the Huffman tables and the packed bits, from `encode_scan`
    """
    down, across = factors
    # For each channel: its number, its blocks across and down a tile, and which tables it uses.
    channels = [(1, 16 * across + down, 0), (2, 0x11, 1), (3, 0x11, 1)][: 3 if shape[2:] else 1]
    frame = struct.pack(">BHHB", 8, *shape[:2], len(channels)) + b"".join(map(bytes, channels))
    choices = b"".join(bytes([number, 0x11 * table]) for number, _, table in channels)
    quantization = b"".join(bytes([number, *table]) for number, table in enumerate(steps))
    return {
        "start": b"\xff\xd8",
        # Version 1.1, square pixels, no thumbnail.
        "JFIF label": segment(0xE0, struct.pack(">5sBBBHHBB", b"JFIF", 1, 1, 0, 1, 1, 0, 0)),
        "quantisation tables": segment(0xDB, quantization),
        "size and channels": segment(0xC0, frame),
        "Huffman tables": segment(0xC4, b"".join(map(_huffman_table, range(4), tables))),
        # The one scan holds levels 0 to 63 at full precision.
        "scan header": segment(0xDA, bytes([len(channels), *choices, 0, 63, 0])),
        # 0xFF would announce a marker, so in the data a zero follows it.
        "coded blocks": scan.replace(b"\xff", b"\xff\x00"),
        "end": b"\xff\xd9",
    }


def _huffman_table(number: int, codes: dict[int, str]) -> bytes:
    """What the table is for, how many codes have each length, and the symbols in order."""
    is_chroma, is_after_first = divmod(number, 2)
    lengths = [len(code) for code in codes.values()]
    return bytes([16 * is_after_first + is_chroma, *map(lengths.count, range(1, 17)), *codes])
