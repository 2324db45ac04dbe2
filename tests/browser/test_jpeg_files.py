"""Chromium's decoder on the course's own JPEG files."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from course_utils import datasets
from course_utils.kernels import jpeg

DECODE = """async source => {
    const picture = Object.assign(new Image(), {src: source});
    await picture.decode();
    const {width, height} = picture;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    return [width, height, [...pen.getImageData(0, 0, width, height).data].join()];
}"""


@pytest.mark.parametrize("color", [False, True])
def test_chromium_sees_what_pillow_sees(browser, color):
    photo = datasets.photo("chelsea", color=color)
    with browser.new_page() as page:
        for rows, columns in [(1, 1), (7, 7), (33, 37), (3, 200), (64, 48)]:
            for quality in (1, 50, 100):
                file = jpeg.encode(photo[100 : 100 + rows, 150 : 150 + columns], quality)
                source = f"data:image/jpeg;base64,{base64.b64encode(file).decode()}"
                width, height, values = page.evaluate(DECODE, source)
                assert (height, width) == (rows, columns)
                seen = np.array(values.split(","), int).reshape(rows, columns, 4)
                expected = np.asarray(Image.open(io.BytesIO(file)).convert("RGBA"))
                np.testing.assert_allclose(seen, expected, atol=2)
