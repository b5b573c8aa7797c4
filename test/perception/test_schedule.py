"""Which models run on which frames."""

from collections import Counter

import pytest
from helpers.videos import NAP

from obr_ros.core.settings import Settings
from obr_ros.io.demo import frames
from obr_ros.perception.body import BodyModel
from obr_ros.perception.chore import Chore
from obr_ros.perception.features import FeatureStage
from obr_ros.perception.mesh import MeshModel


def test_a_chore_gives_way_for_one_frame_and_keeps_its_rate():
    chore = Chore(0.1, crowded=False)
    assert [frame for frame in range(12) if chore.due(frame / 30, crowded=frame % 3 == 0)] == [1, 4, 7, 10]


def test_a_chore_is_not_starved_when_every_frame_is_crowded():
    chore = Chore(0.1)
    assert all(chore.due(frame / 10, crowded=True) for frame in range(10))


def test_shedding_slows_the_body_and_not_the_face(monkeypatch):
    runs = Counter()
    for model in (BodyModel, MeshModel):

        def counted(self, *args, real=model.__call__, **options):
            runs[type(self)] += 1
            return real(self, *args, **options)

        monkeypatch.setattr(model, "__call__", counted)
    stage, film = FeatureStage(Settings()), list(frames(NAP, fps=30))
    for time_s, image in film[:30]:
        stage.process(image, time_s)
    for share, part in ((1.0, film[30:90]), (0.25, film[90:150])):
        runs.clear()
        stage.slow_share = share
        assert all(stage.process(image, time_s).seats for time_s, image in part)
        assert runs[MeshModel] >= len(part)
        assert runs[BodyModel] == pytest.approx(20 * share, abs=1)
