"""What providers differ in, over real HTTP."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import replace

import pytest
from model.endpoint import KEY, Endpoint, Reply, calls, data, ending, event, keeps_alive, refuses, says

from guanjia.agents.model import ModelClient, ModelConfig, ModelError, probe
from guanjia.agents.model.messages import result_of, said_by
from guanjia.settings import load_settings

pytestmark = pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")  # the SDK's, on ill-typed chunks

HELLO = [said_by("user", "hello")]


@pytest.fixture
def config(endpoint: Endpoint) -> ModelConfig:
    return ModelConfig(endpoint.url, "scripted", KEY)


@pytest.fixture
async def client(config: ModelConfig) -> AsyncIterator[ModelClient]:
    async with aclosing(ModelClient(config)) as opened:
        yield opened


def raw_calls(*parts: dict[str, object]) -> Reply:
    return Reply([*(event({"tool_calls": [part]}) for part in parts), *ending("tool_calls")])


async def test_a_request_holds_only_what_every_provider_accepts(endpoint: Endpoint, config: ModelConfig) -> None:
    endpoint.will(calls(("add_task", {"title": "read"})))
    assert "scripted" in (await probe(config)).en
    (request,) = endpoint.requests
    assert set(request) == {"model", "messages", "tools", "stream", "stream_options"}
    assert set(request["tools"][0]["function"]) == {"name", "description", "parameters"}
    assert endpoint.keys == [KEY]


@pytest.mark.parametrize("name", ["gpt-5-pro", "gpt-5-codex", "o1-pro"])
async def test_no_model_name_switches_to_the_responses_api(endpoint: Endpoint, config: ModelConfig, name: str) -> None:
    endpoint.will(calls(("add_task", {"title": "read"})))
    await probe(replace(config, name=name))
    assert endpoint.paths == ["/v1/chat/completions"]


async def test_the_extra_body_is_sent(endpoint: Endpoint, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("LLM_EXTRA_BODY", '{"enable_thinking": false}')
    endpoint.will(calls(("add_task", {"title": "read"})))
    await probe(load_settings().model)
    assert endpoint.requests[0]["enable_thinking"] is False


async def test_another_programs_key_is_never_sent(
    endpoint: Endpoint, config: ModelConfig, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up-for-another-program")
    endpoint.will(calls(("add_task", {"title": "read"})))
    await probe(replace(config, api_key=""))
    assert endpoint.keys == ["none"]


async def test_reasoning_goes_back_with_its_calls_and_content_is_a_string(
    endpoint: Endpoint, client: ModelClient
) -> None:
    endpoint.will(calls(("list_tasks", {}), reasoning="先看看列表"), says("好"))
    answer = await client.ask(HELLO, [])
    await client.ask([*HELLO, answer.as_message(), result_of(answer.calls[0].id, "none")], [])
    sent = endpoint.requests[1]["messages"]
    assert (sent[1]["reasoning_content"], sent[1]["content"], answer.text) == ("先看看列表", "", "")
    assert all(isinstance(message["content"], str) for message in sent)


@pytest.mark.parametrize("place", [{}, {"index": 0}])
@pytest.mark.parametrize("call_id", ["", "same", None])
async def test_calls_with_no_id_or_index_of_their_own_are_kept_apart(
    endpoint: Endpoint, client: ModelClient, place: dict[str, int], call_id: str | None
) -> None:
    functions = [{"name": "add_task", "arguments": json.dumps({"title": title})} for title in "ab"]
    endpoint.will(raw_calls(*(place | {"id": call_id, "function": function} for function in functions)))
    answer = await client.ask(HELLO, [])
    assert [call.parsed() for call in answer.calls] == [{"title": "a"}, {"title": "b"}]
    assert len({call.id for call in answer.calls} - {""}) == 2


@pytest.mark.parametrize("arguments", [{"title": "a"}, json.dumps('{"title": "a"}')])
async def test_arguments_may_be_an_object_or_encoded_twice(
    endpoint: Endpoint, client: ModelClient, arguments: object
) -> None:
    endpoint.will(raw_calls({"index": 0, "id": "1", "function": {"name": "add_task", "arguments": arguments}}))
    assert (await client.ask(HELLO, [])).calls[0].parsed() == {"title": "a"}


async def test_thinking_is_neither_streamed_nor_kept(endpoint: Endpoint, client: ModelClient) -> None:
    endpoint.will(says("<think>嗯。\n想一想。</think>\n\n先做题。再看书。"))
    sentences: list[str] = []
    assert (await client.ask(HELLO, [], sentences.append)).text == "先做题。再看书。"
    assert [sentence.strip() for sentence in sentences] == ["先做题。", "再看书。"]


async def test_keep_alive_lines_do_not_hold_off_the_timeout(endpoint: Endpoint, config: ModelConfig) -> None:
    endpoint.will(keeps_alive())
    with pytest.raises(ModelError, match="LLM_TIMEOUT") as failure:
        await probe(replace(config, timeout=0.3))
    assert failure.value.code == "timeout"


async def test_a_server_that_refuses_usage_counts_is_asked_without(endpoint: Endpoint, client: ModelClient) -> None:
    endpoint.will(refuses(400, "unknown field: stream_options"), says("hi"))
    assert (await client.ask(HELLO, [])).text == "hi"
    assert "stream_options" not in endpoint.requests[1]


@pytest.mark.parametrize(
    "reply",
    [
        Reply(["<html>sign in</html>"], content_type="text/html"),
        Reply(['{"choices": null}'], content_type="application/json"),
        Reply([]),
        Reply(["data: {broken\n\n"]),
        Reply([data([1, 2])]),
        Reply([data({"choices": [None]})]),
        Reply([data({"choices": "none"})]),
        Reply([event({"content": 7}), *ending()]),
        Reply([event({"content": "half a sen"})]),
        Reply([event({"content": "x" * 500_000}), *ending()]),
    ],
)
async def test_a_malformed_200_is_a_named_failure(endpoint: Endpoint, client: ModelClient, reply: Reply) -> None:
    endpoint.will(reply)
    with pytest.raises(ModelError, match="不完整") as failure:
        await client.ask(HELLO, [])
    assert failure.value.code == "model_unavailable"


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (refuses(401, f"Incorrect API key provided: {KEY}"), "check that LLM_API_KEY is right"),
        (refuses(402, "Insufficient Balance"), "top it up"),
        (refuses(429, "余额不足或无可用资源包,请充值。", "1113"), "top it up"),
        (refuses(429, "Your account is suspended due to insufficient balance"), "top it up"),
        (refuses(429, "You exceeded your current quota", "insufficient_quota"), "top it up"),
        (refuses(400, "Access denied", "Arrearage"), "top it up"),
        (refuses(429, "Rate limit reached"), "wait and try again"),
        (refuses(400, "Model Not Exist"), "no model called scripted"),
        (refuses(404, 'model "scripted" not found, try pulling it first'), "check LLM_MODEL"),
        (Reply(["404 page not found"], 404, "text/plain"), "ends in /v1"),
        (refuses(400, "library/gemma:2b does not support tools"), "supports tool calls"),
        (refuses(400, '"auto" tool choice requires --enable-auto-tool-choice'), "supports tool calls"),
        (says("I cannot call tools."), "supports tool calls"),
        (says('<tool_call>{"name": "add_task"}</tool_call>'), "supports tool calls"),
        (refuses(400, "the request exceeds the available context size"), "OLLAMA_CONTEXT_LENGTH"),
        (refuses(403, "Country not supported"), "region"),
        (refuses(422, "bad field"), "LLM_EXTRA_BODY"),
        (refuses(503, f"overloaded for {KEY}"), "try again later"),
        (Reply([data({"error": {"message": "Insufficient Balance"}})]), "top it up"),
    ],
)
async def test_a_refusal_names_its_cause_and_fix(
    endpoint: Endpoint, config: ModelConfig, reply: Reply, advice: str
) -> None:
    endpoint.will(reply)
    with pytest.raises(ModelError) as failure:
        await probe(config)
    assert advice in failure.value.words.en
    assert (failure.value.code, len(endpoint.requests)) == ("model_unavailable", 1)
    assert KEY not in repr(failure.value.words) + repr(failure.value.__context__)


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        ({"base_url": "{url}/chat/completions/"}, "must not end in /chat/completions"),
        ({"base_url": "127.0.0.1/v1"}, "not a usable URL"),
        ({"base_url": ""}, "LLM_BASE_URL is not set"),
        ({"name": ""}, "LLM_MODEL is not set"),
        ({"name": "<model>"}, "LLM_MODEL is still a placeholder"),
        ({"api_key": "your_api_key_here"}, "LLM_API_KEY is still a placeholder"),
        ({"api_key": "sk-xxxxxxxx"}, "LLM_API_KEY is still a placeholder"),
        ({"api_key": "sk-1234 5678"}, "copy it again"),
    ],
)
async def test_a_mistake_in_the_settings_is_named_and_nothing_is_sent(
    endpoint: Endpoint, config: ModelConfig, mistake: dict[str, str], advice: str
) -> None:
    with pytest.raises(ModelError) as failure:
        await probe(replace(config, **{name: value.format(url=endpoint.url) for name, value in mistake.items()}))
    assert advice in failure.value.words.en
    assert not endpoint.requests
