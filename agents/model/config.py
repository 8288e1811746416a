"""Which model to ask, and how."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from guanjia.core.addresses import is_loopback
from guanjia.core.operations import Json

_SHORTEST_SECRET = 8  # local servers take stand-ins such as "ollama", which are ordinary words


@dataclass(frozen=True)
class ModelConfig:
    """As the user wrote it. A mistake here shows at the first request, so that the rules still work."""

    base_url: str
    name: str
    api_key: str = field(default="", repr=False)
    timeout: float = 60
    extra_body: Json = field(default_factory=dict)

    @property
    def address(self) -> str:
        """The host and port, without any password that the URL holds."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    @property
    def is_local(self) -> bool:
        return is_loopback(urlsplit(self.base_url).hostname or "")

    def redact(self, text: str) -> str:
        """Endpoints quote the key back in their errors."""
        return text.replace(self.api_key, "***") if len(self.api_key) >= _SHORTEST_SECRET else text
