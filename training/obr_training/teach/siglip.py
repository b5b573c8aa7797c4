"""SigLIP says what a hand holds, with no training. It is far too slow for a vehicle, but not for drafts."""

from collections.abc import Sequence
from importlib.util import find_spec

import numpy as np

from obr_ros.core.errors import ObrError
from obr_ros.core.types import Floats, Image
from obr_ros.io.quiet import quiet_stderr

THINGS = {
    "drink": ("a hand holding a cup", "a hand holding a bottle", "a person drinking"),
    "phone": ("a hand holding a mobile phone", "a person talking on a phone", "a person texting on a smartphone"),
    "food": ("a hand holding food", "a person eating a snack"),
    "cigarette": ("a hand holding a cigarette",),
}
NOTHING = (
    *("a hand on a steering wheel", "an empty hand", "a person touching their face", "a person touching their hair"),
    *("a hand pressing a button on a car dashboard", "the inside of a car", "a person sitting in a car", "an arm"),
)
WITHOUT = "--siglip none does without."


class Siglip:
    def __init__(self, name: str) -> None:
        if not find_spec("transformers"):
            raise ObrError(
                f"SigLIP needs more packages: in the repository, pip install './training[suggest]'. {WITHOUT}"
            )
        texts = [f"a photo of {text}." for texts in (*THINGS.values(), NOTHING) for text in texts]
        self._firsts = np.cumsum([0, *map(len, THINGS.values())])
        with quiet_stderr:  # these take seconds, and chatter
            from transformers import AutoModel, AutoProcessor

            try:
                self._model = AutoModel.from_pretrained(name).eval().requires_grad_(False)
                self._processor = AutoProcessor.from_pretrained(name)  # type: ignore[no-untyped-call]
                words = self._processor(text=texts, padding="max_length", return_tensors="pt")
                meanings = self._model.text_model(**words).pooler_output
            except Exception as error:  # the hub's client raises many kinds
                raise ObrError(f"--siglip: {name} cannot be loaded ({error!s:.300}). {WITHOUT}") from None
        self._meanings = self._model.logit_scale.exp() * meanings / meanings.norm(dim=1, keepdim=True)
        self.side: int = self._model.config.vision_config.image_size

    def __call__(self, crops: Sequence[Image]) -> Floats:
        """Crops x THINGS: how likely each is, against the others and an empty hand."""
        pixels = self._processor(images=[crop[..., ::-1].copy() for crop in crops], return_tensors="pt")
        seen = self._model.vision_model(**pixels).pooler_output
        shares = (seen / seen.norm(dim=1, keepdim=True) @ self._meanings.T).softmax(dim=1).numpy()
        return np.add.reduceat(shares, self._firsts, axis=1)[:, :-1]
