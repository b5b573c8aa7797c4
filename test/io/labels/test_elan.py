from helpers.labels import spans

from obr_ros.io.labels import match_clips


def test_elan_follows_tiers_and_the_videos_origin(read):
    text = """<ANNOTATION_DOCUMENT>
    <HEADER><MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/my%20drive.mp4" MIME_TYPE="video/mp4" TIME_ORIGIN="1000"/>
      <MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/sound.wav" MIME_TYPE="audio/x-wav"/></HEADER>
    <TIME_ORDER><TIME_SLOT TIME_SLOT_ID="1" TIME_VALUE="500"/>
      <TIME_SLOT TIME_SLOT_ID="2" TIME_VALUE="2500"/></TIME_ORDER>
    <TIER TIER_ID="Eyes"><ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a" TIME_SLOT_REF1="1" TIME_SLOT_REF2="2">
      <ANNOTATION_VALUE>shut</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>
    <TIER TIER_ID="Passenger"><ANNOTATION><REF_ANNOTATION ANNOTATION_ID="b" ANNOTATION_REF="a">
      <ANNOTATION_VALUE>eating</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>
    </ANNOTATION_DOCUMENT>"""
    (clip,) = read(text, "a.eaf", "Eyes/shut: eyes_closed")
    assert spans(clip) == [("driver", "eyes_closed", 1.5, 3.5), ("passenger", "eating", 1.5, 3.5)]
    assert list(match_clips([clip], {"my drive": 9, "other": 9})[0]) == ["my drive"]
