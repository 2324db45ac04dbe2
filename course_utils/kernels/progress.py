"""A progress bar for training, shown only once it has taken a second."""

from tqdm import tqdm


def progress_bar(total: int | None, unit: str) -> tqdm:
    return tqdm(total=total, desc="Training", unit=f" {unit}s", delay=1.0, leave=False)
