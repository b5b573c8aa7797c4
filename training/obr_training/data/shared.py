"""A dataset in a folder, which every worker maps instead of being sent a copy."""

import pickle
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from obr_training.data.dataset import Dataset, mapped, unloaded

INDEX, VALUES = "takes.pickle", "values"


def share(data: Dataset, folder: Path) -> None:
    with (folder / VALUES).open("wb") as file:
        (folder / INDEX).write_bytes(pickle.dumps(replace(data, takes=unloaded(data.takes, file))))


@lru_cache(maxsize=1)
def load_shared(folder: Path) -> Dataset:
    data = pickle.loads((folder / INDEX).read_bytes())
    with (folder / VALUES).open("rb") as file:
        return replace(data, takes=mapped(data.takes, file))
