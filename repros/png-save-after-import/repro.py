"""Importing paddle should not affect other libraries.

If paddle is imported before zlib is loaded, Pillow crashes in deflateReset while saving a PNG.
"""

import sys

if "--control" in sys.argv:
    import zlib  # noqa: F401

import paddle  # noqa: F401
import numpy as np
from PIL import Image

pixels = np.arange(64, dtype="uint8").reshape(8, 8)
Image.fromarray(pixels).save("mask.png")
np.testing.assert_array_equal(np.asarray(Image.open("mask.png")), pixels)
