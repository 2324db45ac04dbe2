import os

from hypothesis import settings

# A bar that appears only on a slow machine would be an unexpected output to nbval.
os.environ["TQDM_DISABLE"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")
