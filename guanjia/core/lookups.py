"""What the calculator, the weather service and the web search return."""

import datetime

from pydantic import BaseModel, Field

FORECAST_DAYS = 16
EXPRESSION_CHARACTERS = 1_000


class Calculation(BaseModel):
    expression: str
    result: str = Field(description="A decimal number")
    exact: bool = Field(description="False if the result is rounded")
    fraction: str | None = Field(None, description="The exact value of a rounded result, if it is a short fraction")


class Place(BaseModel):
    name: str
    province: str | None = None
    country: str | None = None


class DayForecast(BaseModel):
    date: datetime.date
    summary: str
    summary_en: str
    temperature_min: float | None = None
    temperature_max: float | None = None
    precipitation_probability: int | None = None
    wind_kmh: float | None = None


class Weather(BaseModel):
    place: Place
    days: list[DayForecast]
    temperature_now: float | None = None
    credit: str


class Hit(BaseModel):
    title: str
    url: str
    snippet: str


class Hits(BaseModel):
    query: str
    results: list[Hit]
