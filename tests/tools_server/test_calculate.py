import pytest

from .harness import Client


@pytest.mark.parametrize(
    ("expression", "result"),
    {
        **{
            "0.1+0.2": "0.3",
            "1/3*3": "1",
            "１２×８＝": "96",
            "15%*260": "39",
            "7%3": "1",
            "-2^2": "-4",
            "2^3^2": "512",
        },
        **{"2(3+4)": "14", "(-8)^(1/3)": "-2", "√81": "9", "5!": "120", "log(1000)": "3", "round(2.675,2)": "2.68"},
    }.items(),
)
async def test_results_are_exact(client: Client, expression: str, result: str) -> None:
    answer = await client.call("calculate", expression=expression)
    assert (answer["result"], answer["exact"]) == (result, True)


async def test_a_rounded_result_says_so(client: Client) -> None:
    third, root = [await client.call("calculate", expression=text) for text in ("2/3", "sqrt(2)")]
    assert (third["result"], third["exact"], third["fraction"]) == ("0.6666666667", False, "2/3")
    assert (root["result"], root["exact"], root["fraction"]) == ("1.4142135624", False, None)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        *((text, "divides by zero") for text in ("1/0", "0^-1", "5 mod 0")),
        *((text, "too large") for text in ("9**9**9", "999999!", "1e99999999999", "0.5^(10^999)")),
        ("1+" * 600 + "1", "over the limit"),
        ("(" * 400, "nested"),
        ("sqrt(-1)", "not a real number"),
        ("2+", "incomplete"),
        ("price*2", "cannot be read"),
    ],
    ids=lambda value: value[:20],
)
async def test_what_has_no_result_is_refused_by_cause(client: Client, expression: str, cause: str) -> None:
    refusal = await client.refused("calculate", expression=expression)
    assert refusal["code"] == "bad_arguments" and cause in refusal["en"]
