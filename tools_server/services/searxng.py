"""Web search through the user's own SearXNG."""

from pydantic import BaseModel

from guanjia.core.lookups import Hit
from guanjia.core.services import Services
from guanjia.core.words import Words
from guanjia.tools_server.services.fetching import Endpoint
from guanjia.tools_server.services.untrusted import is_web_link, one_line

_TITLE_CHARACTERS = 120
_SNIPPET_CHARACTERS = 300

_NAME = Words("搜索服务 SearXNG ", "the search service SearXNG")
_ADVICE = {
    403: Words(
        "{service}拒绝了请求（HTTP 403）：请在它的 settings.yml 里把 json 加进 search.formats。",
        "The request was refused by {service} (HTTP 403): add json to search.formats in its settings.yml.",
    ),
    429: Words(
        "{service}限制了请求（HTTP 429）：请过一会儿再试，或在它的 settings.yml 里关掉 server.limiter。",
        "The request was limited by {service} (HTTP 429): try later, or turn off server.limiter in its settings.yml.",
    ),
}
_ENGINES_DOWN = Words(
    "{service}没有结果，而且它的搜索引擎有的没有应答：请在它的 settings.yml 里启用你的网络连得上的引擎。",
    "Nothing came from {service}, and some of its engines did not answer: enable ones that your network can reach.",
)


class _Result(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None


class _Reply(BaseModel):
    results: list[_Result]
    unresponsive_engines: list[object] = []


async def search(services: Services, query: str, limit: int) -> list[Hit]:
    endpoint = Endpoint(_NAME, "GUANJIA_SEARXNG_URL", _search_url(services), services.timeout_seconds, _ADVICE)
    reply = await endpoint.get(_Reply, q=query, format="json")
    if reply.unresponsive_engines and not reply.results:
        raise endpoint.failure(_ENGINES_DOWN)
    linked = {result.url: result for result in reply.results if result.url and is_web_link(result.url)}
    return [_hit(url, result) for url, result in list(linked.items())[:limit]]


def _search_url(services: Services) -> str | None:
    """The setting may be the instance's front page or its search page."""
    base, mark, query = (services.searxng_url or "").partition("?")
    return f"{base.rstrip('/').removesuffix('/search')}/search{mark}{query}" if base else None


def _hit(url: str, result: _Result) -> Hit:
    title, snippet = (
        one_line(result.title or url, _TITLE_CHARACTERS),
        one_line(result.content or "", _SNIPPET_CHARACTERS),
    )
    return Hit(title=title, url=url, snippet=snippet)
