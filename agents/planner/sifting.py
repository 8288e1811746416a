"""Telling the requests that would be carried out from remarks and mere guesses."""

from guanjia.agents.language.requests import Remark, Request, Unsure


def is_firm(request: Request) -> bool:
    return not isinstance(request, Remark | Unsure)


def firm(requests: list[Request]) -> list[Request]:
    return list(filter(is_firm, requests))
