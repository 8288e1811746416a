"""Settings: arguments win over the environment, which wins over `.env`."""

import json
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from guanjia.agents.model import ModelConfig
from guanjia.core.addresses import is_web_url
from guanjia.core.errors import SetupError
from guanjia.core.limits import NAME_CHARACTERS, is_usable_name
from guanjia.core.services import Services
from guanjia.core.words import Words

SQLITE = "sqlite"

_FAULTS = {
    "database_url": Words(
        "GUANJIA_DATABASE_URL 应该形如 postgresql://用户:密码@主机/数据库。",
        "GUANJIA_DATABASE_URL must look like postgresql://user:password@host/database.",
    ),
    "data_dir": Words("数据目录 {value} 不是可用的路径。", "The data folder {value} is not a usable path."),
    "mode": Words(
        "没有 {value} 这种模式，可选 auto、rules（或 demo）、llm。",
        "There is no mode {value}: choose auto, rules (or demo) or llm.",
    ),
    # Not quoted back: a URL can hold a password.
    "transport": Words(
        "连接方式（transport）只能是 local、mcp、https 网址，或本机与局域网的 http 网址。",
        "The transport must be local, mcp, an https URL, or an http URL on this machine or its own network.",
    ),
    "token": Words(
        "GUANJIA_TOKEN 只能包含可见的 ASCII 字符。", "GUANJIA_TOKEN may hold only visible ASCII characters."
    ),
    "timezone": Words(
        "不认识时区 {value}，请用 Asia/Shanghai 这样的名称。",
        "The time zone {value} is unknown: use a name such as Asia/Shanghai.",
    ),
    "user": Words(
        "用户名 {value} 不能用，应为 1 到 {limit} 个可见字符。",
        "The user name {value} cannot be used: it must be 1 to {limit} printable characters.",
    ),
    "mcp_config": Words(
        "GUANJIA_MCP_CONFIG 的值 {value} 不是可用的路径。", "GUANJIA_MCP_CONFIG, {value}, is not a usable path."
    ),
    "llm_timeout": Words(
        "LLM_TIMEOUT 应为 1 到 300 之间的秒数，而不是 {value}。", "LLM_TIMEOUT must be 1 to 300 seconds, not {value}."
    ),
    "llm_extra_body": Words(
        'LLM_EXTRA_BODY 应为一个 JSON 对象，如 {{"enable_thinking": false}}。',
        'LLM_EXTRA_BODY must be a JSON object, such as {{"enable_thinking": false}}.',
    ),
}
_NOT_A_URL = Words(
    "GUANJIA_{name} 应为以 http:// 或 https:// 开头的网址。", "GUANJIA_{name} must be an http:// or https:// URL."
)
_FAULTS |= {name: _NOT_A_URL.format(name=name.upper()) for name in ("searxng_url", "geocoding_url", "forecast_url")}
_UNREADABLE = Words("读不了 .env 文件，请确认它可读并以 UTF-8 保存。", "The .env file must be readable and in UTF-8.")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="GUANJIA_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    data_dir: Path = Field(default_factory=lambda: user_data_path("guanjia", appauthor=False))
    database_url: SecretStr | None = None  # "sqlite" overrules a URL in `.env`
    mode: Literal["auto", "rules", "llm"] = "auto"
    transport: str = "local"
    token: SecretStr | None = None
    timezone: str | None = None  # unset means the user's stored zone, else the machine's
    user: str = "local"
    mcp_config: Path = Field(default_factory=lambda settings: settings.get("data_dir", Path()) / "mcp.json")
    searxng_url: str | None = None
    geocoding_url: str | None = Services.geocoding_url
    forecast_url: str | None = Services.forecast_url
    llm_base_url: str = Field("", validation_alias="llm_base_url")
    llm_model: str = Field("", validation_alias="llm_model")
    llm_api_key: SecretStr = Field(SecretStr(""), validation_alias="llm_api_key")
    llm_timeout: float = Field(60, ge=1, le=300, validation_alias="llm_timeout")
    llm_extra_body: Annotated[dict[str, Any], NoDecode] = Field({}, validation_alias="llm_extra_body")

    @property
    def model(self) -> ModelConfig | None:
        """None if no model is set, whatever the mode."""
        url, name, key = self.llm_base_url.strip(), self.llm_model.strip(), self.llm_api_key.get_secret_value().strip()
        return ModelConfig(url, name, key, self.llm_timeout, self.llm_extra_body) if url or name or key else None

    @property
    def database(self) -> str | None:
        """PostgreSQL's URL, or None for SQLite in the data folder."""
        url = self.database_url.get_secret_value() if self.database_url else SQLITE
        return None if url == SQLITE else f"postgresql://{url.partition('://')[2]}"

    @property
    def services(self) -> Services:
        return Services(self.searxng_url, self.geocoding_url, self.forecast_url)

    @field_validator("llm_extra_body", mode="before")
    @classmethod
    def _from_json(cls, body: Any) -> Any:
        return json.loads(body) if isinstance(body, str) else body

    @field_validator("searxng_url", "geocoding_url", "forecast_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        _require(url is None or is_web_url(url))
        return url

    @field_validator("data_dir", "mcp_config", mode="before")
    @classmethod
    def _absolute(cls, folder: Any) -> Path:
        _require(isinstance(folder, str | Path) and folder != "" and "\0" not in str(folder))
        try:
            return Path(folder).expanduser().absolute()
        except (RuntimeError, OSError) as error:
            raise ValueError from error

    @field_validator("mode", mode="before")
    @classmethod
    def _demo_is_rules(cls, mode: Any) -> Any:
        return "rules" if mode == "demo" else mode

    @field_validator("transport")
    @classmethod
    def _known_transport(cls, transport: str) -> str:
        _require(transport in ("local", "mcp") or _is_safe_for_a_token(transport))
        return transport

    @field_validator("database_url")
    @classmethod
    def _postgres_address(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and (url := secret.get_secret_value()) != SQLITE:
            parts = urlsplit(url)
            _require(parts.scheme.partition("+")[0] in ("postgres", "postgresql") and "://" in url and parts.port != 0)
        return secret

    @field_validator("token")
    @classmethod
    def _fits_a_header(cls, token: SecretStr | None) -> SecretStr | None:
        _require(token is None or all("!" <= character <= "~" for character in token.get_secret_value()))
        return token

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str | None) -> str | None:
        try:
            return name if name is None else ZoneInfo(name).key
        except (KeyError, OSError) as error:
            raise ValueError from error

    @field_validator("user")
    @classmethod
    def _plain_name(cls, user: str) -> str:
        _require(is_usable_name(user))
        return user


def load_settings(**overrides: Any) -> Settings:
    """An override of `None` counts as not given. Raises `SetupError` for the first setting at fault."""
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        words = _FAULTS[str(fault["loc"][0])].format(value=repr(fault["input"])[:80], limit=NAME_CHARACTERS)
        raise SetupError("bad_setting", words) from None
    except (UnicodeError, OSError):
        raise SetupError("bad_setting", _UNREADABLE) from None


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _is_safe_for_a_token(text: str) -> bool:
    url = urlsplit(text)
    if not is_web_url(text) or url.username:
        return False
    if url.scheme == "https" or url.hostname == "localhost":
        return True
    address = ip_address(url.hostname or "")
    return address.is_private and not (address.is_link_local or address.is_unspecified)
