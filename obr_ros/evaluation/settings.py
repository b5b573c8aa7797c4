"""The settings that an evaluation is of. Only those of the alerts stage can differ from the analysis's."""

from collections.abc import Mapping, Sequence

from obr_ros.core.declare import Value, flatten
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.io.params import load_settings
from obr_ros.io.results import Results

ALERT_SECTIONS = ("strict_gate", "drowsiness", "not_monitored")  # with the rules, what a replay can change
PLUMBING = ("source", "camera.", "models_folder", "record.", "overlay")  # no result depends on these


def deciding(settings: Settings) -> dict[str, Value]:
    """Those that turn scores into alerts."""
    sections = {*ALERT_SECTIONS, *settings.rule_sections}
    return {name: value for name, value in flatten(settings).items() if name.partition(".")[0] in sections}


def agreed_settings(
    recordings: Mapping[str, Results], params: Sequence[str], changes: Mapping[str, object]
) -> Settings:
    """Those of the analysis, with the user's on top. They must decide alike for every recording."""
    wanted = {name: load_settings(*params, changes=changes, base=each.settings) for name, each in recordings.items()}
    first, agreed = next(iter(wanted.items()))
    for name, settings in wanted.items():
        before, own = flatten(recordings[name].settings), deciding(settings)
        for setting, value in flatten(settings).items():
            if value != before[setting] and setting not in own and not setting.startswith(PLUMBING):
                raise ObrError(f"{setting} acts before the scores that {name} has stored. Give it to 'obr analyze'.")
        if differing := [setting for setting, value in deciding(agreed).items() if value != own[setting]]:
            raise ObrError(f"{first} and {name} were analysed with different {differing[0]}. Choose one with --set.")
    return agreed


def without_plumbing(changes: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in changes.items() if not name.startswith(PLUMBING)}
