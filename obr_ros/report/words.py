"""Numbers as people read them."""

UNMEASURED = "-"


def number(value: float | None, decimals: int = 2) -> str:
    return UNMEASURED if value is None else f"{value:.{decimals}f}"


def rate(value: float | None) -> str:
    return number(value, 0 if not value or value >= 100 else 1 if value >= 1 else 2)


def clock(time_s: float, decimals: int = 1) -> str:
    """1:23.5, or 1:01:23.5"""
    minutes, seconds = divmod(round(abs(time_s), decimals), 60)
    lead = f"{minutes // 60:.0f}:{minutes % 60:02.0f}" if minutes >= 60 else f"{minutes:.0f}"
    return f"{'-' * (time_s < 0)}{lead}:{seconds:0{2 + bool(decimals) + decimals}.{decimals}f}"
