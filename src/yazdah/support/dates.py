"""A day as people type it, in the Gregorian calendar or the solar one of Iran and Afghanistan."""

import re
from datetime import date, timedelta

from yazdah.support.text import normalised

__all__: list[str] = []

_SOLAR_YEARS, _GREGORIAN_YEARS = range(1300, 1500), range(1900, 3000)
_NOWRUZ_1300 = date(1921, 3, 21)
_GREGORIAN_MONTHS = (
    "january february march april may june july august september october november december",
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "ژانویه فوریه مارس آوریل مه ژوئن ژوئیه اوت سپتامبر اکتبر نوامبر دسامبر",
)
_SOLAR_MONTHS = (
    "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند",
    "حمل ثور جوزا سرطان اسد سنبله میزان عقرب قوس جدی دلو حوت",
)
_TIME = re.compile(r"[t ] *\d\d?:\d\d[\d:.+z-]*$")
_PART = re.compile(r"([0-9]+)(?:st|nd|rd|th)?|([^\W\d]+)")


def read_date(typed: str) -> date | None:
    """None if it is no day, or could be either of two, as 01/02/2026 could."""
    parts = _PART.findall(_TIME.sub("", normalised(typed).lower().strip())) if len(typed) < 60 else []
    if len(parts) != 3:
        return None
    years = [place for place in (0, 2) if len(parts[place][0]) == 4]
    if len(years) != 1:
        return None
    year = int(parts.pop(years[0])[0])
    numbers = [int(number) for number, _ in parts if number]
    if len(numbers) == 1:
        readings = {(_month_named(parts[0][1] or parts[1][1], year), numbers[0])}
    elif len(numbers) == 2:
        first, second = numbers
        readings = {(first, second)} if years == [0] else {(second, first)}
        # Only the Gregorian date is ever written with its month first.
        if years == [2] and year not in _SOLAR_YEARS:
            readings.add((first, second))
    else:
        return None
    days = [found for month, day in readings if (found := _day_of(year, month, day))]
    return days[0] if len(days) == 1 else None


def _month_named(name: str, year: int) -> int:
    lists = (names.split() for names in (_SOLAR_MONTHS if year in _SOLAR_YEARS else _GREGORIAN_MONTHS))
    return next((names.index(name) + 1 for names in lists if name in names), 0)


def _day_of(year: int, month: int, day: int) -> date | None:
    if year in _SOLAR_YEARS:
        length = 31 if month <= 6 else 30 if month < 12 or _is_solar_leap(year) else 29
        if not (1 <= month <= 12 and 1 <= day <= length):
            return None
        years = sum(365 + _is_solar_leap(earlier) for earlier in range(_SOLAR_YEARS.start, year))
        return _NOWRUZ_1300 + timedelta(years + 30 * (month - 1) + min(month - 1, 6) + day - 1)
    try:
        return date(year, month, day) if year in _GREGORIAN_YEARS else None
    except (ValueError, OverflowError):
        return None


def _is_solar_leap(year: int) -> bool:
    return year % 33 in (1, 5, 9, 13, 17, 22, 26, 30)
