import os

collect_ignore = ["notebooks/source"]  # nbval runs the notebooks that are built from these

# A bar that appears only on a slow machine would be an unexpected output to nbval.
os.environ["TQDM_DISABLE"] = "1"
# The test processes fill the cores already.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
