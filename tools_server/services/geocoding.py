"""From a city's name to its place, through Open-Meteo's geocoding."""

import re

from pydantic import BaseModel, Field

from guanjia.core.errors import ToolError
from guanjia.core.lookups import Place
from guanjia.core.services import Services
from guanjia.core.text import fold, is_han
from guanjia.core.words import Words
from guanjia.tools_server.services.fetching import Endpoint
from guanjia.tools_server.services.untrusted import one_line
from guanjia.tools_server.tools.refusals import quoted

SERVICE = Words("天气服务 Open-Meteo ", "the weather service Open-Meteo")

_CANDIDATES = 20
_NAME_CHARACTERS = 60
_PROVINCES = (
    "北京|天津|上海|重庆|河北|山西|辽宁|吉林|黑龙江|江苏|浙江|安徽|福建|江西|山东|河南|湖北|湖南|广东|海南|四川|贵州|云南|"
    "陕西|甘肃|青海|台湾|内蒙古|广西|西藏|宁夏|新疆"
)
_PROVINCE_FIRST = re.compile(f"(?P<region>{_PROVINCES})(?:省|市|.{{0,3}}自治区)?+ ?(?P<name>.{{2,}})")
_REGION_LAST = re.compile("(?P<name>[^,]+), ?(?P<region>.+)")

_NO_SUCH_PLACE = Words(
    "没有找到叫{city}的地方：请换成所在城市的名字或拼音再试。",
    "No place is called {city}: try the nearest city's name.",
)


class Located(BaseModel):
    name: str
    latitude: float = Field(ge=-90, le=90)
    longitude: float = Field(ge=-180, le=180)
    population: int | None = None
    admin1: str | None = None
    country: str | None = None

    @property
    def place(self) -> Place:
        name, province, country = (
            one_line(part or "", _NAME_CHARACTERS) for part in (self.name, self.admin1, self.country)
        )
        return Place(name=name, province=province or None, country=country or None)


class _Reply(BaseModel):
    results: list[Located] = []  # left out when nothing matches


async def locate(services: Services, city: str) -> Located:
    """The most populous place of that name, in the province or country if one is given."""
    endpoint = Endpoint(SERVICE, "GUANJIA_GEOCODING_URL", services.geocoding_url, services.timeout_seconds)
    name, region = _split(fold(city))
    language = "zh" if any(map(is_han, name)) else "en"
    found: list[Located] = []
    for spelling in _spellings(name, language):
        found += (await endpoint.get(_Reply, name=spelling, count=_CANDIDATES, language=language)).results
    if not found:
        raise ToolError("not_found", _NO_SUCH_PLACE.format(city=quoted(city)), city=city)
    return max(found, key=lambda located: _rank(located, name, region))


def _split(city: str) -> tuple[str, str]:
    parts = _PROVINCE_FIRST.fullmatch(city) or _REGION_LAST.fullmatch(city)
    return (parts["name"], parts["region"]) if parts else (city, "")


def _spellings(name: str, language: str) -> list[str]:
    """北京 alone has found only villages, where 北京市 finds the city."""
    if language == "en":
        return [name.title()]
    return [name, _bare(name) if _bare(name) != name else f"{name}市"]


def _bare(name: str) -> str:
    return name[:-1] if len(name) > 2 and name.endswith(("市", "县", "区")) else name


def _rank(located: Located, name: str, region: str) -> tuple[bool, int]:
    """Matching is fuzzy, so a place with only a similar name must be much larger to win."""
    weight = 20 if _bare(fold(located.name)) == _bare(name) else 1
    return region in fold(f"{located.admin1} {located.country}"), weight * (located.population or 1)
