"""What can go wrong with a model, each told as its cause and its fix."""

import re
from urllib.parse import urlsplit

from guanjia.agents.model.config import ModelConfig
from guanjia.core.addresses import is_web_url
from guanjia.core.errors import GuanjiaError
from guanjia.core.patterns import regex
from guanjia.core.words import Words


class ModelError(GuanjiaError):
    """`code` is `model_unavailable`, `timeout`, `step_limit`, `unknown_tool` or `bad_arguments`."""


_MISSING = Words("还没有设置 {name}：请在 .env 里填上它。", "{name} is not set: add it to .env.")
_PLACEHOLDER = Words(
    "{name} 还是示例里的占位符：请在 .env 里换成真实的值。",
    "{name} is still a placeholder: put the real value in .env.",
)
_NOT_A_URL = Words(
    "LLM_BASE_URL 不是可用的网址：它应形如 https://api.deepseek.com/v1，不带用户名和密码。",
    "LLM_BASE_URL is not a usable URL: it should look like https://api.deepseek.com/v1, with no user or password.",
)
_FULL_PATH = Words(
    "LLM_BASE_URL 不应以 /chat/completions 结尾：请去掉这一段。",
    "LLM_BASE_URL must not end in /chat/completions: remove that part.",
)
_ODD_KEY = Words(
    "LLM_API_KEY 里有空格或非 ASCII 字符：请重新复制一遍。",
    "LLM_API_KEY holds a space or a character that is not ASCII: copy it again.",
)
_BAD_KEY = Words(
    "模型服务不接受这个密钥（HTTP {status}）：请检查 LLM_API_KEY 是否正确、是否属于 {address}。",
    "The model service refused the key (HTTP {status}): check that LLM_API_KEY is right and belongs to {address}.",
)
_FORBIDDEN = Words(
    "模型服务拒绝了访问（HTTP 403：{detail}）：请确认 LLM_API_KEY 有权使用 {model}，且你所在的地区可用。",
    "The model service denied access (HTTP 403: {detail}): check that LLM_API_KEY may use {model} from your region.",
)
_NO_BALANCE = Words(
    "模型账户的余额或额度用完了（HTTP {status}）：请到服务商那里充值。",
    "The model account has no balance or quota left (HTTP {status}): top it up with the provider.",
)
_TOO_FAST = Words(
    "模型服务限流了（HTTP 429）：请稍等再试。", "The model service is limiting requests (HTTP 429): wait and try again."
)
_NO_MODEL = Words(
    "{address} 上没有叫 {model} 的模型：请检查 LLM_MODEL（Ollama 要先 ollama pull）。",
    "{address} has no model called {model}: check LLM_MODEL (with Ollama, run ollama pull first).",
)
_NO_PATH = Words(
    "{address} 上没有这个接口（HTTP {status}）：请检查 LLM_BASE_URL，它通常以 /v1 结尾。",
    "{address} has no such endpoint (HTTP {status}): check LLM_BASE_URL, which usually ends in /v1.",
)
_NO_TOOLS = Words(
    "模型 {model} 没能调用工具：请把 LLM_MODEL 换成支持工具调用（function calling）的模型，或在服务端开启它。",
    "{model} could not call tools: set LLM_MODEL to one that supports tool calls, or enable them on the server.",
)
_TOO_LONG = Words(
    "内容超出了模型的上下文长度：请缩短消息、换一个对话，或调大服务端的上下文（Ollama 是 OLLAMA_CONTEXT_LENGTH）。",
    "This is more than the model's context holds: shorten the message, start a new conversation, "
    "or raise the server's context (OLLAMA_CONTEXT_LENGTH in Ollama).",
)
_DOWN = Words(
    "模型服务出错了（HTTP {status}：{detail}）：请稍后再试。",
    "The model service failed (HTTP {status}: {detail}): try again later.",
)
_REFUSED = Words(
    "模型服务拒绝了请求（HTTP {status}：{detail}）：请检查 LLM_MODEL 和 LLM_EXTRA_BODY。",
    "The model service refused the request (HTTP {status}: {detail}): check LLM_MODEL and LLM_EXTRA_BODY.",
)
_UNREACHABLE = Words(
    "连不上模型服务 {address}，或者连接中途断了：请检查网络和 LLM_BASE_URL，本机的服务要先启动。",
    "The model service at {address} cannot be reached, or hung up: check the network and LLM_BASE_URL, "
    "and start the server if it is local.",
)
_MALFORMED = Words(
    "{address} 的回答不完整，或不是 Chat Completions 的流式格式：请再试一次，并检查 LLM_BASE_URL。",
    "The answer from {address} was incomplete, or not a Chat Completions stream: try again, and check LLM_BASE_URL.",
)
_EMPTY = Words(
    "模型 {model} 没有给出回答：请再试一次，或换一个 LLM_MODEL。",
    "The model {model} gave no answer: try again, or set another LLM_MODEL.",
)
_TIMEOUT = Words(
    "{seconds:g} 秒内没有等到结果：请再试一次，或调大 LLM_TIMEOUT（最多 300）。",
    "There was no result within {seconds:g} s: try again, or raise LLM_TIMEOUT (up to 300).",
)

_LOOKS_UNFILLED = regex(r"<.*>|\byour[-_ ]|x{4}|\.{3}|…|changeme|placeholder|replace[-_ ]?me|你的|填", re.I)
_SAYS_NO_BALANCE = regex(r"balance|insufficient.quota|current.quota|arrear|billing|余额|欠费|充值", re.I)
_SAYS_NO_TOOLS = regex(
    r"(support|enable).{0,30}(tool|function)|(tool|function).{0,40}(support|requires)|不支持.{0,10}(工具|函数)", re.I
)
_SAYS_TOO_LONG = regex(r"context.{0,12}(length|size|window)|too long|token limit|超长", re.I)
_SAYS_NO_MODEL = regex(r"model.{0,80}not.{0,3}(exist|found)|(unknown|invalid|found the) model|模型不存在", re.I)
_DETAIL_CHARACTERS = 200


def check_config(config: ModelConfig) -> None:
    """Raises for a mistake that no request could get past."""
    values = {"LLM_BASE_URL": config.base_url, "LLM_MODEL": config.name, "LLM_API_KEY": config.api_key}
    for name, value in values.items():
        if _LOOKS_UNFILLED.search(value):
            raise _unavailable(_PLACEHOLDER.format(name=name))
        if not value and name != "LLM_API_KEY":
            raise _unavailable(_MISSING.format(name=name))
    if not is_web_url(config.base_url) or urlsplit(config.base_url).username:
        raise _unavailable(_NOT_A_URL)
    if config.base_url.rstrip("/").endswith("/chat/completions"):
        raise _unavailable(_FULL_PATH)
    if not all("!" <= character <= "~" for character in config.api_key):
        raise _unavailable(_ODD_KEY)


def refused(config: ModelConfig, status: int, body: str) -> ModelError:
    """Providers disagree on statuses, so what the body says comes first."""
    detail = " ".join(config.redact(body).split())
    words = _by_body(status, detail) or _by_status(status)
    values = {"status": status, "address": config.address, "model": config.name}
    error = _unavailable(words.format(detail=detail[:_DETAIL_CHARACTERS], **values))
    error.details["refuses_usage"] = "stream_options" in detail
    return error


def unreachable(config: ModelConfig) -> ModelError:
    return _unavailable(_UNREACHABLE.format(address=config.address))


def malformed(config: ModelConfig) -> ModelError:
    return _unavailable(_MALFORMED.format(address=config.address))


def empty(config: ModelConfig) -> ModelError:
    return _unavailable(_EMPTY.format(model=config.name))


def no_tool_support(config: ModelConfig) -> ModelError:
    return _unavailable(_NO_TOOLS.format(model=config.name))


def timed_out(config: ModelConfig) -> ModelError:
    return ModelError("timeout", _TIMEOUT.format(seconds=config.timeout))


def _by_body(status: int, detail: str) -> Words | None:
    signs = {
        _SAYS_NO_BALANCE: _NO_BALANCE,
        _SAYS_NO_TOOLS: _NO_TOOLS,
        _SAYS_TOO_LONG: _TOO_LONG,
        _SAYS_NO_MODEL: _NO_MODEL,
    }
    if status == 401:
        return None
    return next((words for sign, words in signs.items() if sign.search(detail)), None)


def _by_status(status: int) -> Words:
    known = {401: _BAD_KEY, 402: _NO_BALANCE, 403: _FORBIDDEN, 404: _NO_PATH, 405: _NO_PATH, 429: _TOO_FAST}
    return known.get(status, _REFUSED if 400 <= status < 500 else _DOWN)


def _unavailable(words: Words) -> ModelError:
    return ModelError("model_unavailable", words)
