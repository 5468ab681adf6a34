"""Reads which models and searches the operator has set up. No other is ever used."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

_BASE_URLS = {
    "groq": "https://api.groq.com",
    "openrouter": "https://openrouter.ai/api/v1",
    "gemini": "https://generativelanguage.googleapis.com/v1beta/openai/",
    "openai": "https://api.openai.com/v1",
    "ollama": "http://localhost:11434",
}
HOSTED_SECONDS, LOCAL_SECONDS = 45, 240
_TAVILY, _WOLFRAM = "https://api.tavily.com", "https://www.wolframalpha.com"


@dataclass(frozen=True)
class ModelConfig:
    provider: str
    name: str
    base_url: str
    api_key: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}"

    @property
    def is_local(self) -> bool:
        """Whether the school serves it. No hosted service takes plain HTTP."""
        is_own_server = self.provider == "openai" and self.base_url.startswith("http://")
        return self.provider == "ollama" or is_own_server


def default_seconds(models: Sequence[ModelConfig]) -> float:
    """For one call. A CPU needs a minute for a prompt that it has not cached, and has a queue."""
    return LOCAL_SECONDS if any(model.is_local for model in models) else HOSTED_SECONDS


def configured_models(entries: Sequence[str], environment: Mapping[str, str]) -> list[ModelConfig]:
    """Raises ValueError, naming the entry that cannot work."""
    return [_parse_model(entry.strip(), environment) for entry in entries if entry.strip()]


def _parse_model(entry: str, environment: Mapping[str, str]) -> ModelConfig:
    provider, _, name = entry.partition(":")
    provider = provider.lower()
    if provider not in _BASE_URLS or not name:
        known = ", ".join(_BASE_URLS)
        raise ValueError(f"{entry!r} must be PROVIDER:MODEL, where PROVIDER is one of {known}.")
    base_url = environment.get(f"{provider.upper()}_BASE_URL")
    api_key = environment.get(f"{provider.upper()}_API_KEY")
    if provider == "ollama":  # whose address is usually written without the /v1
        base_url = (base_url or _BASE_URLS[provider]).rstrip("/").removesuffix("/v1") + "/v1"
    if not (api_key or base_url):
        raise ValueError(f"{entry!r} needs {provider.upper()}_API_KEY.")
    # A server of one's own may want no key, but the client libraries insist on one.
    return ModelConfig(provider, name, base_url or _BASE_URLS[provider], api_key or "none")


@dataclass(frozen=True)
class SearchConfig:
    service: str
    url: str
    key: str = field(default="", repr=False)
    tool: str = ""


def configured_searches(environment: Mapping[str, str]) -> list[SearchConfig]:
    get, searches = environment.get, []
    if key := get("TAVILY_API_KEY"):
        searches.append(SearchConfig("tavily", get("TAVILY_BASE_URL") or _TAVILY, key))
    if url := get("MCP_SEARCH_URL"):
        searches.append(SearchConfig("mcp", url, tool=get("MCP_SEARCH_TOOL") or "search"))
    if key := get("WOLFRAM_APP_ID"):
        searches.append(SearchConfig("wolfram", get("WOLFRAM_BASE_URL") or _WOLFRAM, key))
    return searches
