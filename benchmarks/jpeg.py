"""`jpeg.encode` beside libjpeg, through Pillow, both making Huffman codes for the image."""

import io
from collections.abc import Iterator
from functools import partial

import numpy as np
from PIL import Image

from benchmarks.timing import Row, race
from course_utils import datasets
from course_utils.kernels import dct, jpeg

CASES = [((512, 512), "L"), ((512, 512), "RGB"), ((451, 300), "RGB"), ((4000, 3000), "RGB")]


def libjpeg_encode(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=75, optimize=True)
    return file.getvalue()


def rows() -> Iterator[Row]:
    photo = Image.open(datasets.path("coffee.png"))
    for size, mode in CASES:
        picture = photo.convert(mode).resize(size)
        image = np.asarray(picture)
        ours, theirs = jpeg.encode(image), libjpeg_encode(picture)
        gap = dct.psnr(image, jpeg.decode(ours)) - dct.psnr(image, jpeg.decode(theirs))
        assert abs(gap) < 0.3 and len(ours) <= 1.05 * len(theirs)
        yield race(
            f"`jpeg.encode`, {'×'.join(map(str, image.shape))}, quality 75",
            partial(jpeg.encode, image),
            {"libjpeg-turbo (Pillow)": partial(libjpeg_encode, picture)},
        )
