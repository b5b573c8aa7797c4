import cv2
import numpy as np
from helpers.training import take

from obr_training.data.augment import mirror_classes
from obr_training.data.dataset import Dataset
from obr_training.data.pictures import Pictures
from obr_training.recipe import FrameRecipe


def test_a_flip_swaps_left_and_right(tmp_path):
    classes = "look_left", "look_right", "smoking_left", "upright"
    assert mirror_classes(classes) == [1, 0, None, 3] and mirror_classes(["TextLeft", "TextRight"]) == [1, 0]
    cv2.imwrite(str(path := tmp_path / "a.png"), np.tile(np.arange(64, dtype=np.uint8) * 4, (64, 1)))
    data = Dataset(classes, [take("p", [label], pictures={0: path}) for label in (0, 2)])
    pictures = Pictures(data, FrameRecipe(size=32, crop="picture", augment=0.0, flip=1.0))
    pictures.augmented = True
    (flipped, twin), (kept, same) = pictures[0], pictures[1]
    assert (twin, same) == (1, 2) and np.corrcoef(flipped.ravel(), kept[:, ::-1].ravel())[0, 1] > 0.5
