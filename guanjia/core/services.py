"""Where the outside services are."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Services:
    """A service with no address is off, and its tool says so."""

    searxng_url: str | None = None
    geocoding_url: str | None = "https://geocoding-api.open-meteo.com/v1/search"
    forecast_url: str | None = "https://api.open-meteo.com/v1/forecast"
    timeout_seconds: float = 10  # for each request, from connecting to the last byte


OFFLINE = Services(geocoding_url=None, forecast_url=None)
