"""Daily forecasts from Open-Meteo."""

from datetime import date
from typing import Annotated

from pydantic import BaseModel, Field

from guanjia.core.lookups import DayForecast, Weather
from guanjia.core.services import Services
from guanjia.core.words import Words
from guanjia.tools_server.services.fetching import Endpoint
from guanjia.tools_server.services.geocoding import SERVICE, Located

_CREDIT = "Weather data by Open-Meteo.com (CC BY 4.0)"
_UNKNOWN_SKY = Words("天气状况未知", "conditions unknown")
_SKIES = {  # by WMO weather code
    (0,): Words("晴", "clear"),
    (1,): Words("晴间多云", "mainly clear"),
    (2,): Words("多云", "partly cloudy"),
    (3,): Words("阴", "overcast"),
    (45, 48): Words("雾", "fog"),
    (51, 53, 55): Words("毛毛雨", "drizzle"),
    (56, 57, 66, 67): Words("冻雨", "freezing rain"),
    (61,): Words("小雨", "light rain"),
    (63,): Words("中雨", "moderate rain"),
    (65,): Words("大雨", "heavy rain"),
    (71, 77): Words("小雪", "light snow"),
    (73,): Words("中雪", "moderate snow"),
    (75,): Words("大雪", "heavy snow"),
    (80, 81): Words("阵雨", "showers"),
    (82,): Words("强阵雨", "violent showers"),
    (85, 86): Words("阵雪", "snow showers"),
    (95,): Words("雷雨", "thunderstorms"),
    (96, 99): Words("雷雨伴有冰雹", "thunderstorms with hail"),
}
_NO_DATA = Words(
    "{service}还没有这一天的预报：请换个近一些的日期。",
    "There is no forecast for that day from {service}: try a nearer one.",
)

_Measure = Annotated[float, Field(ge=-1000, le=1000)] | None


class _Daily(BaseModel):
    """Columns, with null where a model has no value."""

    time: list[date]
    weather_code: list[int | None] = []
    temperature_2m_min: list[_Measure]
    temperature_2m_max: list[_Measure]
    precipitation_probability_max: list[_Measure] = []
    wind_speed_10m_max: list[_Measure] = []


class _Current(BaseModel):
    temperature_2m: _Measure = None


class _Reply(BaseModel):
    daily: _Daily
    current: _Current = _Current()


async def forecast(services: Services, located: Located, first: date, last: date) -> Weather:
    endpoint = Endpoint(SERVICE, "GUANJIA_FORECAST_URL", services.forecast_url, services.timeout_seconds)
    reply = await endpoint.get(
        _Reply,
        latitude=located.latitude,
        longitude=located.longitude,
        daily=",".join(name for name in _Daily.model_fields if name != "time"),
        current="temperature_2m",
        timezone="auto",
        start_date=first.isoformat(),
        end_date=last.isoformat(),
    )
    rows = {day: row for row, day in enumerate(reply.daily.time) if first <= day <= last}
    days = [_day(reply.daily, row) for row in rows.values()]
    if all(day.temperature_max is None for day in days):
        raise endpoint.failure(_NO_DATA)
    return Weather(place=located.place, days=days, temperature_now=reply.current.temperature_2m, credit=_CREDIT)


def _day(daily: _Daily, row: int) -> DayForecast:
    cells = {name: column[row] if row < len(column) else None for name, column in daily}
    sky = next((words for codes, words in _SKIES.items() if cells["weather_code"] in codes), _UNKNOWN_SKY)
    chance = cells["precipitation_probability_max"]
    return DayForecast(
        date=daily.time[row],
        summary=sky.zh,
        summary_en=sky.en,
        temperature_min=cells["temperature_2m_min"],
        temperature_max=cells["temperature_2m_max"],
        precipitation_probability=None if chance is None else round(chance),
        wind_kmh=cells["wind_speed_10m_max"],
    )
