# %% [markdown] tags=["slide"]
# # 3. DCT compression
#
# **Why does a photo survive losing most of its numbers?**
#
# In about 75 minutes you will learn to
#
# - cut a photo into vectors, and encode them over a basis of cosines;
# - say why most weights are small, and prove which are best to drop;
# - follow the steps of JPEG, and write a real `.jpg` file.
#
# "Weights" here are encodings: how much of each basis vector a block of pixels holds.

# %% [markdown]
# In [lesson 2](02_projections.ipynb) you described points with too few vectors and measured what was lost. The vectors were chosen first, and the same ones served every point. Now you will take a whole orthonormal basis, which loses nothing, and let each point show which of its weights it can do without.

# %%
import itertools
from pathlib import Path

import numpy as np

from course_utils import check, datasets, figures, hint, progress, show_source
from course_utils.kernels import dct, jpeg

# %% [markdown] tags=["slide"]
# ## What a photo costs
#
# A grey pixel is one byte, from 0 (black) to 255 (white). A colour pixel is three: red, green and blue.

# %% tags=["same"]
camera = datasets.photo("camera")
print(f"this photo: {camera.shape}, {camera.size:,} bytes")

raw = 4000 * 3000 * 3  # a 12-megapixel colour photo
print(f"a phone's photo: {raw / 1e6:.0f} MB")
print(f"sent at 10 Mbit/s: {8 * raw / 10e6:.0f} seconds")

# %% [markdown]
# A thousand such photos would fill 36 GB. The files on a phone are about a tenth of that size, and they get there by throwing information away. So we need a measure of the damage first.

# %% [markdown] tags=["slide"]
# ### Measuring the damage
#
# Take the mean squared error between the $n$ numbers $x_i$ of the image and their copies $\hat{x}_i$, and compare it with the largest value a pixel can have. That is the **peak signal-to-noise ratio**, in decibels:
#
# $$\text{MSE} = \frac{1}{n}\sum_{i=1}^{n} (x_i - \hat{x}_i)^2, \qquad \text{PSNR} = 10 \log_{10} \frac{255^2}{\text{MSE}}.$$
#
# Higher is better. Ten more decibels mean a tenth of the squared error.

# %% [markdown]
# As a rough guide, at 40 dB you will struggle to see a difference, at 30 dB you can find one, and at 20 dB you cannot miss it.
#
# **Exercise 1.** Write `psnr(original, approximation)`. The two arrays have the same shape, grey or colour, and are not equal. They may hold floats, or `uint8` as image files do: one byte each, which can store only 0 to 255. Return one number.


# %%
def psnr(original, approximation):
    """The peak signal-to-noise ratio in dB, for pixels on 0..255."""
    mse = np.mean((original.astype(float) - approximation) ** 2)  # blank: safe for uint8 too
    return 10 * np.log10(255**2 / mse)  # blank: in decibels


# %%
check(psnr)

# %% [markdown]
# Every exercise here has three hints. Each run of `hint` with its name gives one more.

# %%
hint("psnr")

# %% [markdown] tags=["slide"]
# ## A photo is a data set of blocks
#
# Which blocks could you describe with a single number?

# %% [markdown]
# As one vector, this photo has 262,144 entries, and a basis for it would have that many squared. So cut it into **blocks** of 8×8 pixels, and lay each block's rows end to end. A block is then a point $\mathbf{x}$ with $N = 64$ features, and the photo is a data set $X$ of $P = 4096$ points. Click on the sky, the coat and the tripod.

# %% tags=["same"]
figures.block_grid()

# %% [markdown]
# In the sky all 64 bars have nearly one height. Even on an edge, each row of eight looks much like the row before. The 64 numbers are far from 64 separate facts.
#
# **Exercise 2.** Write `to_blocks(image)` for a grey image whose height and width are multiples of 8, not always equal. Return shape `(P, 64)`: one block per row, the blocks in reading order (left to right, then down), and each block flattened row by row. Loops are fine.


# %%
def to_blocks(image):
    """(height, width) -> (P, 64): one flattened 8×8 block per row."""
    height, width = image.shape
    grid = image.reshape(height // 8, 8, width // 8, 8)  # blank: split both sides into eights
    return grid.swapaxes(1, 2).reshape(-1, 64)  # blank: gather each block into a row


# %%
check(to_blocks)

# %% [markdown]
# The course's version also takes colour, and fills a ragged edge by repeating the last row and column.

# %%
show_source(dct.to_blocks, after="to_blocks")

# %% [markdown] tags=["slide"]
# ## Two bases for a block
#
# How many patches of each kind does a flat block need?

# %% [markdown]
# A basis vector has 64 entries too, so it can be drawn as an 8×8 **patch**. Storing pixels means using the standard basis, on the left: each patch lights one pixel, and the weights are the pixel values. On the right is the basis of the **discrete cosine transform**, or DCT.

# %% tags=["same"]
figures.patch_bases()

# %% [markdown]
# A flat block needs all 64 standard patches, and only the first cosine patch. The cosine patches change faster as you go right and down: they sort a block's contents from coarse to fine.

# %% [markdown] tags=["slide"]
# ### Cosines along one row
#
# For a row of $n$ pixels, column $k$ of the matrix $D$ samples a cosine that makes $k$ half waves, at the centre of each pixel $i$:
#
# $$D_{ik} = s_k \cos\frac{\pi\,(i + \frac12)\,k}{n}, \qquad i, k = 0, \dots, n - 1.$$
#
# These columns are perpendicular. The positive scale $s_k$ gives each one length 1, so $D^\top D = I$.

# %% [markdown]
# Why are they perpendicular? Write $\theta_i = \pi(i + \frac12)/n$. A product of cosines is a sum of cosines, so the dot product (also called the inner product) of columns $k$ and $l$, before scaling, is
#
# $$\sum_i \cos k\theta_i \cos l\theta_i = \frac12 \sum_i \cos (k - l)\theta_i + \frac12 \sum_i \cos (k + l)\theta_i.$$
#
# Each sum on the right has the form $\sum_i \cos m\theta_i$. For $m = 0$ that is $n$. For any other whole $m$ with $|m| < 2n$ it equals $\sin(\pi m) \,/\, \big(2 \sin\frac{\pi m}{2n}\big)$, which is 0. So different columns give 0. For $k = l$ the same line gives the squared length; take care with $k = 0$.
#
# **Exercise 3.** Write `cosine_matrix(n)`. It returns $D$, of shape `(n, n)`, with one wave per **column** and every column of length 1. Below, `i` has shape `(n, 1)` and `k` has shape `(n,)`, so NumPy turns any formula in both into an `(n, n)` table.


# %%
def cosine_matrix(n):
    """The (n, n) orthonormal matrix whose column k makes k half waves."""
    i, k = np.arange(n)[:, None], np.arange(n)
    waves = np.cos(np.pi * (i + 0.5) * k / n)  # blank: pixel i down, frequency k across
    return waves / np.linalg.norm(waves, axis=0)  # blank: scale the columns


# %%
check(cosine_matrix)

# %% [markdown] tags=["slide"]
# ### Are the cosines orthonormal?
#
# Do the dots lie on the curve, for $k = 0$ as well?

# %% [markdown]
# To draw your own, change the cell to `figures.cosine_waves(cosine_matrix=cosine_matrix)`. Try it with the same scale, $\sqrt{2/n}$, on every column, and find the entry of $D^\top D$ that goes wrong.

# %% tags=["same"]
figures.cosine_waves()

# %% [markdown]
# With the right scales, $s_0 = \sqrt{1/n}$ and otherwise $s_k = \sqrt{2/n}$, the table is the identity.
#
# A patch is one wave down the block times another across it: patch $8u + v$ has the pixels $D_{iu} D_{jv}$. The dot product of two patches is then the dot product of their waves down, times that of their waves across, so the 64 patches are orthonormal too. `np.kron` builds them all, as the columns of $C$.

# %% [markdown] tags=["slide"]
# ### Encoding is one product
#
# Since $C^\top C = I$, there is nothing to solve: $\mathbf{w} = C^\top \mathbf{x}$. With one block per row, that is $W = XC$.

# %% tags=["same"]
D = dct.cosine_matrix()  # (8, 8)
C = np.kron(D, D)  # (64, 64): one patch per column
X = dct.to_blocks(camera) - 128  # (4096, 64), centred on mid grey
W = X @ C  # encode every block at once

print("orthonormal:", np.allclose(C.T @ C, np.eye(64)))
print("decodes exactly:", np.allclose(W @ C.T, X))

# %% [markdown]
# Subtracting 128, the **level shift**, is the centring of lesson 1 with a fixed guess for the mean. You will see shortly why it matters. Nothing is compressed yet: 64 pixels have become 64 weights.
#
# **Exercise 4.** That product costs $64^2 = 4096$ multiplications per block. Keep the block as a square $B$ and fold its 64 weights into a square too, so that $W_{uv}$ now means this one block's weight for patch $8u + v$:
#
# $$W_{uv} = \sum_i \sum_j D_{iu}\, B_{ij}\, D_{jv}.$$
#
# Two 8×8 products, 1024 multiplications, are enough for this sum. Find them, and write `block_dct(B, D)`. Both arguments and the result have shape `(n, n)`. Do not subtract anything.


# %%
def block_dct(B, D):
    """The (n, n) weights of the square block B, given the cosine matrix D."""
    return D.T @ B @ D  # blank: two matrix products


# %%
check(block_dct)

# %% [markdown]
# The transform splits into one pass down the columns and one along the rows, for a quarter of the work. That is how `dct.forward` does it.

# %% [markdown] tags=["slide"]
# ## Most weights are small
#
# **Predict.** Every pixel of a block is 100, and nothing is subtracted. How many of its 64 weights are not zero, and how large are they?
#
# <details><summary>Answer</summary>
#
# One. The first patch is flat, with every entry $1/8$, so its weight is $64 \times 100 / 8 = 800$. The other patches are perpendicular to it, and so to any flat block.
#
# </details>

# %% [markdown] tags=["slide"]
# ### One block, term by term
#
# How many terms does the sky need? An edge? The grass?

# %% [markdown]
# Each square is one weight, placed as its patch was in the basis. Click a block and press **Play** to add its terms $w_k \mathbf{c}_k$, largest first.

# %% tags=["same"]
figures.block_weights()

# %% [markdown]
# One term is enough for the sky, and a handful gives an edge its shape. The large weights gather at the top left, among the coarse patches. Making the edge sharp takes many more, and fine texture, such as the grass, spreads over many small weights.

# %% [markdown] tags=["slide"]
# ### Why they are small
#
# Keep every pixel's value but move it elsewhere. Do the weights stay small?

# %% tags=["same"]
figures.alike_neighbors()

# %% [markdown]
# They do not. In the photo, 70% of the weights are smaller than 5, and after a full shuffle only 5% are. The DCT does not make numbers small by itself. It relies on **neighbouring pixels being alike**, which is the dark diagonal in the middle panel.
#
# Two pixels show how. For $n = 2$ the weights of $(a, b)$ are $(a + b)/\sqrt2$ and $(a - b)/\sqrt2$: the position along that diagonal, and the distance from it. When $a \approx b$, the second is nearly zero. In a block, every patch but the first has entries that sum to zero, so 63 of the 64 weights measure differences between nearby pixels.

# %% [markdown] tags=["slide"]
# ## Drop the smallest
#
# Set some weights to zero, giving $\hat{\mathbf{w}}$, and decode. Because $C^\top C = I$,
#
# $$\|\mathbf{x} - C\hat{\mathbf{w}}\|^2 = \|C(\mathbf{w} - \hat{\mathbf{w}})\|^2 = \|\mathbf{w} - \hat{\mathbf{w}}\|^2 = \sum_{k \text{ dropped}} w_k^2.$$
#
# Dropping a weight costs its square, whichever patch or block it belongs to. So the best weights to drop are those **smallest in size**.

# %% [markdown]
# This is lesson 2's projection, onto the patches that are kept. What is new is that each block has its own set of them. Check the formula by dropping every weight smaller than 20.

# %% [markdown] tags=["slide"]
# ### The error is what you dropped
#
# The left side is measured on pixels, and the right side on weights.

# %% tags=["same"]
small = np.abs(W) < 20
X_hat = np.where(small, 0, W) @ C.T  # zero them, and decode

print(f"dropped: {small.mean():.0%} of the weights")
print(f"squared error:   {np.sum((X - X_hat) ** 2) / 1e6:.1f} million")
print(f"dropped squares: {np.sum(W[small] ** 2) / 1e6:.1f} million")

# %% [markdown] tags=["slide"]
# ### How far can it go?
#
# **Predict.** You keep the largest 1% of the photo's weights. Is that enough to give every block its average brightness?
#
# <details><summary>Answer</summary>
#
# No. 1% of 64 is 0.64, less than one weight per block. Many blocks keep nothing, and decode to zero plus whatever was subtracted before encoding.
#
# </details>

# %% [markdown] tags=["slide"]
# ### A photo from its largest weights
#
# What goes first? At 99% zeroed, what does the shift by 128 do?

# %% [markdown]
# The figure shifts, encodes, keeps a share of all the weights, decodes, and clips the result to 0..255. Only the weights that are not zero would be stored. Click the original to move the close-up.

# %% tags=["same"]
figures.compression()

# %% [markdown]
# With 80% of the weights zeroed the PSNR is 39.8 dB, and you must hunt for a difference. Lower down, the grass loses its texture, ripples appear beside sharp edges, and the blocks begin to show. With 99% zeroed it is 21.0 dB, and still plainly a man with a camera. Switch the shift off there: over a third of the blocks turn black, because an empty block now decodes to 0 and not to mid grey.
#
# **Exercise 5.** Write `keep_largest(weights, keep)`. `weights` has any shape, and `keep` is a share from 0 to 1 inclusive. Return a new array of that shape in which exactly `round(keep * weights.size)` weights stay as they are, the largest in size of the whole array, and the others are zero. Assume that no two have the same size. `np.argsort(a, axis=None)` may help: it lists the places in the flattened `a`, from that of its smallest entry to that of its largest.


# %%
def keep_largest(weights, keep):
    """A copy of weights with all but the largest share `keep` set to zero."""
    how_many = round(keep * weights.size)  # blank: how many weights stay
    order = np.argsort(-np.abs(weights), axis=None)  # blank: flat places, largest size first
    stays = np.isin(np.arange(weights.size), order[:how_many])  # blank: True at those that stay
    return np.where(stays.reshape(weights.shape), weights, 0)  # blank: in the shape of weights


# %%
check(keep_largest)

# %% [markdown]
# This close-up is compressed by your function. Once it passes, break it on purpose: rank the weights by signed value. Which parts of the picture are lost, and why those?

# %%
figures.compression(camera[112:200, 184:272], keep=0.1, keep_largest=keep_largest)

# %% [markdown]
# Ranked by signed value, the dark parts go, because after the shift a dark block's largest weight is negative. Here is the whole method as the course runs it.

# %%
show_source(dct.compress, dct.keep_largest, after="keep_largest")

# %% [markdown] tags=["slide"]
# ### Colour is three photos
#
# Red, green and blue share one budget. What happens when a block loses just one of them?

# %%
coffee = datasets.photo("coffee", color=True)
cup = coffee[136:312, 240:416]

# %% tags=["same"]
figures.compression(cup, keep=0.03)

# %% [markdown]
# Each channel is cut into blocks and encoded by itself. Below about 2%, blocks of false colour appear where one channel has fallen back to 128 and the others have not. Notice the waste, too: an edge is usually in all three channels, and is paid for three times.

# %% [markdown] tags=["slide"]
# ## Would any basis do?
#
# **Predict.** A cosine patch covers the whole block, and a pixel patch one pixel. Patches of random noise cover the whole block too. Will an orthonormal basis of those compress as well as the DCT?
#
# <details><summary>Answer</summary>
#
# No. A smooth block is about equally unlike every noise patch, so its weights are all of a similar size, and none is cheap to drop.
#
# </details>

# %% [markdown] tags=["slide"]
# ### Four bases, one budget
#
# What do the two good bases have in common?

# %% tags=["same"]
figures.rival_bases()

# %% [markdown]
# All four are orthonormal, and all four are exact at 100%. At 20% the random basis gives 17.1 dB, against the DCT's 39.8. The Haar basis is made of steps, many of them covering only a few pixels, and it gives 39.4. So covering the whole block is not why the DCT works. The good bases both have a flat patch, and then differences from coarse to fine: a few of their patches look like what photos contain.
#
# Both are also **fixed**, the same for every photo, so a file need not include them. A basis **learned** from the photo could fit it better, but would have to be stored with it.

# %% [markdown] tags=["slide"]
# ### One budget, or one per block?
#
# Should the sky get as many weights as the tripod?

# %% tags=["same"]
figures.two_budgets()

# %% [markdown]
# With two weights per block, equal shares give 25.5 dB and one pool gives 29.1. The pool gives a block of sky just one weight, and the savings go to the edges. The formula for the error says that equal shares can never have less squared error before clipping, since they drop a larger weight in one block to keep a smaller one in another.

# %% [markdown] tags=["slide"]
# ## Positions cost bytes too
#
# A stored weight is useless unless you know **where** it belongs.

# %% tags=["same"]
stored = round(0.2 * W.size)
values = 2 * stored  # weights run to ±1024: two bytes each

print(f"raw pixels:                 {camera.size:,} bytes")
print(f"values and 3-byte places:   {values + 3 * stored:,} bytes")
print(f"values and a bit per place: {values + W.size // 8:,} bytes")

# %% [markdown]
# Zeroing 80% of the weights and listing the rest with their places has saved nothing at all. One yes-or-no bit for every place does better, and still only halves the size. Few numbers are not yet few bytes, and closing that gap is what the rest of JPEG is for.

# %% [markdown] tags=["slide"]
# ## What JPEG adds
#
# | step | what it does | loses detail? |
# |:--|:--|:--|
# | YCbCr | splits brightness from colour | rounding only |
# | subsampling | keeps colour at half the resolution | yes |
# | shift, DCT | turns each block into 64 weights | no |
# | quantisation | turns weights into small whole numbers | yes |
# | zigzag, run lengths | says cheaply where the zeros are | no |
# | Huffman codes | gives common symbols few bits | no |

# %% [markdown]
# The first step is another change of basis, this time for a pixel's three colours. **Y** is brightness, and **Cb** and **Cr** say how much bluer and redder than grey the pixel is:
#
# $$Y = 0.299R + 0.587G + 0.114B,$$
#
# $$C_b = 128 + \frac{B - Y}{1.772}, \qquad C_r = 128 + \frac{R - Y}{1.402}.$$

# %% [markdown] tags=["slide"]
# ### Brightness and colour
#
# Which of these two has lost more numbers?

# %% tags=["same"]
figures.brightness_and_color()

# %% [markdown]
# The one on the right, which looks far better. Most of a photo's detail is in Y, and the eye is also less sharp for colour than for brightness. JPEG usually averages Cb and Cr over 2×2 squares, which halves the count of numbers before the DCT has begun.

# %% [markdown] tags=["slide"]
# ### Quantisation
#
# JPEG does not rank the weights. It stores each as the nearest whole number of **steps**, called its **level**:
#
# $$L_{uv} = \operatorname{round}\!\left(\frac{W_{uv}}{Q_{uv}}\right), \qquad \hat{W}_{uv} = Q_{uv}\, L_{uv}.$$
#
# Any weight under half a step becomes zero. The table $Q$ has larger steps for fine patches, where the eye forgives more. The **quality** setting scales the table.

# %% [markdown]
# **Exercise 6.** Write `quantize(weights, table)`. The two arrays have the same shape. Return the levels in that shape: whole numbers, as integers or floats. Exact halves may go either way.


# %%
def quantize(weights, table):
    """Each weight as the nearest whole number of its step in the table."""
    return np.round(weights / table).astype(int)  # blank: the levels


# %%
check(quantize)

# %% [markdown]
# Rounding does two jobs at once: the small weights vanish, and the large ones need fewer digits.

# %% [markdown] tags=["slide"]
# ### Zigzag and run lengths
#
# Where do the zeros gather, and what does the word "end" save?

# %% [markdown]
# The levels are read along a **zigzag** from coarse to fine. Each level that is not zero is written with the number of zeros skipped to reach it, its **run length**, and one mark ends the block. Zeros are left blank in the picture.

# %% tags=["same"]
figures.jpeg_block()

# %% [markdown]
# The zigzag puts most zeros last, where "end" stands for all of them, so positions now cost very little. A block of sky is one pair and "end". Here are the same steps for the block that the figure starts on.

# %% [markdown] tags=["slide"]
# ### One block, in code
#
# Quantise, read along the zigzag, and count the zeros between levels.

# %% tags=["same"]
table = jpeg.quantization_table(quality=10)
levels = jpeg.zigzag(jpeg.quantize(W, table))  # (4096, 64)
runs, amounts, _ = jpeg.run_lengths(levels[1249])

print("zigzag: ", levels[1249, :24])
print("skipped:", runs)
print("level:  ", amounts)

# %% [markdown]
# The last pair, (0, 0), is how "end" is written. In a file, each block's first level is stored as its difference from the previous block's, since neighbouring blocks are alike too.
#
# Each pair then becomes a **symbol**: the run length, and how many binary digits the level has. Those digits follow the symbol. Some symbols are far more common than others, and a **Huffman code** gives the common ones the fewest bits. It is built by merging the two rarest symbols into one, again and again; every merge adds a bit to the codes of the symbols in it. No code is the start of another, so the bits need no separators.

# %% [markdown] tags=["slide"]
# ### Huffman codes
#
# The commonest symbols in this photo, and the bits that stand for them:

# %% tags=["same"]
runs, amounts, places = jpeg.run_lengths(levels)
symbols, _ = jpeg.to_symbols(runs, amounts)
symbols = symbols[places % 64 > 0]  # first levels have their own codes
tally = dict(zip(*np.unique(symbols, return_counts=True), strict=True))
codes = jpeg.huffman_codes(tally)

for symbol in sorted(tally, key=tally.get, reverse=True)[:4]:
    name = f"skip {symbol // 16}, digits {symbol % 16}" if symbol else "end"
    print(f"{name:17}{tally[symbol] / len(symbols):4.0%}  {codes[symbol]}")

# %% [markdown]
# The mark "end" is the commonest, and costs a single bit. Put the tables in front of those bits, and you have a JPEG file.

# %% [markdown] tags=["slide"]
# ### Quality against real bytes
#
# How small can the file get before you mind?

# %% [markdown]
# At every move of the slider, the course's encoder writes a whole file in memory, and Pillow, an image library that knows nothing of this course, reads it back.

# %% tags=["same"]
figures.jpeg_quality()

# %% [markdown]
# The first few kilobytes buy the most. Quality 10 gives 28.4 dB for about 6 kB. Quality 90 gives 40.3 dB for 59 kB, a better picture than our largest 20% of the weights, which needed 138 kB. Even quality 100 is not exact, because the weights are still rounded to whole numbers.
#
# ## A real file
#
# This small function writes bytes beside the notebook. It never replaces a file: it takes the first numbered name that is free, or that already holds exactly these bytes.


# %%
def save(data, name):
    for number in itertools.count(1):
        path = Path(f"{name}-{number}.jpg")
        if not path.exists():
            path.write_bytes(data)
        if path.read_bytes() == data:
            return path


# %% [markdown] tags=["slide"]
# ### From pixels to disk
#
# Encode, save, and open the file as you would any other photo.

# %% tags=["same"]
path = save(jpeg.encode(camera, quality=75), "camera")
size = path.stat().st_size
reopened = datasets.load_image(path)

print(f"on disk: {size / 1000:.0f} kB, {size / camera.size:.0%} of raw")
print(f"PSNR: {dct.psnr(camera, reopened):.1f} dB")

# %% [markdown]
# Find `camera-1.jpg` in the file browser and open it, or send it to your phone. Any viewer can rebuild the photo, because every viewer knows the same 64 cosine patches. To read how the steps are joined, run `show_source(jpeg.segments)`.

# %% [markdown]
# ## Your own photo
#
# Run the next cell and use its button, or put the path of a photo in place of `datasets.path("chelsea.png")`. Then run the two cells after it. The figure works on a reduced copy of a large photo, and says so; the file is written at full size.

# %%
photo = figures.OwnFile(datasets.path("chelsea.png"))
photo

# %%
mine = datasets.load_image(photo.path, color=True)
figures.compression(mine, keep=0.02)

# %%
size = save(jpeg.encode(mine, quality=75), "my-photo").stat().st_size
print(f"raw pixels: {mine.size / 1000:,.0f} kB, JPEG file: {size / 1000:,.0f} kB")

# %% [markdown]
# Every photo figure in this lesson takes yours: try `figures.jpeg_quality(mine)` and `figures.block_weights(mine)`. Then try a screenshot of some text. Its neighbouring pixels are often not alike, and it shows.

# %% [markdown] tags=["slide"]
# ## Summary
#
# - An 8×8 block is a vector of 64. Over the orthonormal cosine patches, encoding is one product, $W = XC$.
# - Neighbouring pixels are alike, so most weights are small.
# - Dropping a weight costs its square, so keep the largest. Broad shapes survive, and fine texture goes first.
# - Few numbers become few bytes through quantisation, run lengths and Huffman codes.

# %%
progress(3)

# %% [markdown]
# The cosines were chosen before anyone saw this photo, and they suit only data whose neighbouring numbers are alike. Could the data choose its own vectors? Next: [4. Learning the basis](04_pca.ipynb).
