"""Dates as PDF and XMP write them, to ISO 8601."""

import re
from datetime import date

_DATE = re.compile(
    r"(?:D:)?(\d{4})(?:-?(\d\d)(?:-?(\d\d)(?:[T ]?(\d\d)(?::?(\d\d)(?::?(\d\d)(?:\.\d+)?)?)?)?)?)?"
    r"\s*(?:(Z)[\d']*|([-+])(\d\d?)(?:[':]?(\d\d?))?'*)?",
    re.ASCII,
)


def iso_date(text: str) -> str:
    """As exact as the source is. "" if it is not a date."""
    match = _DATE.fullmatch(text.strip())
    if not match:
        return ""
    year, month, day, hour, minute, second, utc, sign, zone_hour, zone_minute = match.groups("")
    try:
        date(int(year), int(month or 1), int(day or 1))
    except ValueError:
        return ""
    when = "-".join(filter(None, (year, month, day)))
    if not hour or int(hour) > 23 or int(minute or 0) > 59 or int(second or 0) > 59:
        return when
    is_zone = sign and int(zone_hour) < 24 and int(zone_minute or 0) < 60
    zone = "+00:00" if utc else f"{sign}{zone_hour:0>2}:{zone_minute:0>2}" if is_zone else ""
    return f"{when}T{hour}:{minute or '00'}:{second or '00'}{zone}"
