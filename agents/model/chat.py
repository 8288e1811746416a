"""The one module that imports langchain-openai, which takes a second to load."""

from collections.abc import AsyncGenerator
from typing import Any

import openai
from langchain_core.messages import AIMessageChunk, convert_to_messages
from langchain_core.outputs import ChatGenerationChunk
from langchain_openai import ChatOpenAI
from pydantic import PrivateAttr

from guanjia.agents.model import faults
from guanjia.agents.model.config import ModelConfig
from guanjia.core.operations import Json


class Chat(ChatOpenAI):
    """Keeps what the stock class drops: `reasoning_content` both ways, and tool calls as they were written."""

    _config: ModelConfig = PrivateAttr()

    @classmethod
    def of(cls, config: ModelConfig) -> "Chat":
        async def key() -> str:  # as a function, it is in no repr, and OPENAI_API_KEY never stands in for it
            return config.api_key or "none"

        chat = cls(
            model=config.name,
            base_url=config.base_url,
            api_key=key,
            extra_body=config.extra_body or None,
            use_responses_api=False,
            max_retries=0,
            stream_chunk_timeout=None,  # the caller's deadline covers the whole request
            openai_proxy=None,
            http_socket_options=(),
            # A proxy cannot reach this machine's loopback.
            http_async_client=openai.DefaultAsyncHttpxClient(trust_env=not config.is_local, follow_redirects=False),
        )
        chat._config = config
        return chat

    async def chunks(self, messages: list[Json], tools: list[Json], *, usage: bool) -> AsyncGenerator[Json, None]:
        """The endpoint's own chunks. They bypass LangChain's callbacks, since no guard has seen them yet."""
        options: Json = {"stream_usage": usage} | ({"tools": tools} if tools else {})
        try:
            async for chunk in self._astream(convert_to_messages(messages), **options):
                yield chunk.message.additional_kwargs["raw"]
            return
        except openai.APIConnectionError:
            fault = faults.unreachable(self._config)
        except openai.APIError as error:
            fault = faults.refused(self._config, getattr(error, "status_code", 200), _detail(error))
        raise fault  # out here, so that it does not carry the original, which can quote the key

    async def aclose(self) -> None:
        await self.root_async_client.close()

    def _get_request_payload(self, input_: Any, *, stop: list[str] | None = None, **kwargs: Any) -> Json:
        payload = super()._get_request_payload(input_, stop=stop, **kwargs)
        for sent, message in zip(payload["messages"], self._convert_input(input_).to_messages(), strict=True):
            sent["content"] = sent["content"] or ""
            if reasoning := message.additional_kwargs.get("reasoning_content"):
                sent["reasoning_content"] = reasoning
        return payload

    def _convert_chunk_to_generation_chunk(
        self, chunk: Json, default_chunk_class: type, base_generation_info: Json | None
    ) -> ChatGenerationChunk:
        return ChatGenerationChunk(message=AIMessageChunk(content="", additional_kwargs={"raw": chunk}))


def _detail(error: openai.APIError) -> str:
    if isinstance(error.body, dict) and error.body.get("message"):
        return " ".join(str(error.body[part]) for part in ("code", "message") if error.body.get(part))
    return str(error.body or error.message)
