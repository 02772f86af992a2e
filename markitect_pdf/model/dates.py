"""Dates as PDF and XMP write them, to ISO 8601."""

import re

_DATE = re.compile(
    r"(?:D:)?(\d{4})(?:-?(\d\d)(?:-?(\d\d)(?:[T ]?(\d\d)(?::?(\d\d)(?::?(\d\d)(?:\.\d+)?)?)?)?)?)?"
    r"\s*(?:(Z)[\d']*|([-+])(\d\d?)(?:[':]?(\d\d?))?'*)?",
    re.ASCII,
)
_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def _is_date(year: int, month: int, day: int) -> bool:
    """`datetime` would tell, but takes as long to import as five of our modules."""
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return year > 0 and 0 < month <= 12 and 0 < day <= _DAYS[month - 1] + (month == 2 and is_leap)


def iso_date(text: str) -> str:
    """As exact as the source is. "" if it is not a date."""
    match = _DATE.fullmatch(text.strip())
    if not match:
        return ""
    year, month, day, hour, minute, second, utc, sign, zone_hour, zone_minute = match.groups("")
    if not _is_date(int(year), int(month or 1), int(day or 1)):
        return ""
    when = "-".join(filter(None, (year, month, day)))
    if not hour or int(hour) > 23 or int(minute or 0) > 59 or int(second or 0) > 59:
        return when
    is_zone = sign and int(zone_hour) < 24 and int(zone_minute or 0) < 60
    zone = "+00:00" if utc else f"{sign}{zone_hour:0>2}:{zone_minute:0>2}" if is_zone else ""
    return f"{when}T{hour}:{minute or '00'}:{second or '00'}{zone}"
