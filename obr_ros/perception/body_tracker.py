"""Follows one seated body.

Hips stay in their seat, so the crop is an anchor that moves slowly. One that followed every estimate would feed the
model its own mistakes.
"""

from obr_ros.core.types import Image
from obr_ros.perception.body import Body, BodyModel, upper_body
from obr_ros.perception.crop import Crop

SETTLING_STEPS = 4
ANCHOR_EVERY, ANCHOR_SHARE = 21, 0.2  # odd, so that straight and mirrored looks take turns at it
HEAD_SIZE_SHARE = 0.02
MOST_MISSES = 2
BELIEF_SHARE, LEAST_BELIEF = 0.15, 0.6  # the model half sees a body in an empty seat, but never steadily


class BodyTracker:
    def __init__(self, model: BodyModel, crop: Crop | None) -> None:
        self._model, self._crop = model, crop
        self.body: Body | None = None
        self.head_size = 0.0  # steadier than one look's, which shrinks when a hand covers the face
        self._last_look: Body | None = None
        self._belief = 1.0
        self._steps = self._finds = self._misses = 0

    @property
    def anchor(self) -> Crop | None:
        """The crop, once it has settled."""
        return self._crop if self._finds >= SETTLING_STEPS else None

    def step(self, image: Image, face: Crop | None) -> None:
        """`face` is where the mesh has this person's head, if it does."""
        self._steps += 1
        # A face alone says where an upright body would be.
        crop = self._crop or (face and Crop(face.x, face.y + 3.2 * face.size, 10 * face.size))
        if not crop:
            return
        whole = not self.anchor or self._misses > 0 or self._steps % ANCHOR_EVERY == 0
        look = self._model(image, crop if whole else upper_body(crop), mirror=self._steps % 2 == 0)
        if look and face and face.distance(look.head) > 0.8:
            look = None  # someone else's body
        self._belief += BELIEF_SHARE * ((look.presence if look else 0.0) - self._belief)
        if look and (face or self._belief >= LEAST_BELIEF):
            # The mean of a straight and a mirrored look is better than either.
            self.body = look.blend(self._last_look) if self._last_look else look
            self.head_size += (look.head.size - self.head_size) * max(1 / (1 + self._finds), HEAD_SIZE_SHARE)
            if whole:
                self._crop = crop.towards(look.next_crop(), ANCHOR_SHARE if self.anchor else 1 / (1 + self._finds / 2))
            self._finds, self._misses = self._finds + 1, 0
        else:
            self._misses += 1
            if self._misses > MOST_MISSES or not self.body:
                self.body = self._crop = None
                self._finds, self._belief = 0, 1.0
        self._last_look = look
