"""`obr analyze`"""

from argparse import Namespace

from tqdm import tqdm

from obr_ros.core.errors import ObrError
from obr_ros.io.alert_table import write_alerts
from obr_ros.io.params import load_settings, parse_pairs
from obr_ros.io.video import Video
from obr_ros.monitor import Monitor


def main(args: Namespace) -> None:
    settings = load_settings(*args.params, changes=parse_pairs(args.set))
    videos: dict[str, Video] = {}
    for path in args.inputs:
        if path.stem in videos:
            raise ObrError(f"{videos[path.stem].path} and {path} would share {args.out / path.stem}. Rename one.")
        videos[path.stem] = Video(path)
    for name, video in videos.items():
        monitor = Monitor(settings)
        frames = tqdm(video, name, round(video.duration_s * video.fps), unit="frame", disable=None)
        alerts = [alert for time_s, image in frames for alert in monitor.process(image, time_s).alerts]
        (args.out / name).mkdir(parents=True, exist_ok=True)
        write_alerts(args.out / name / "alerts.csv", alerts + monitor.finish())
