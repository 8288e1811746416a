"""WeChat Pay and Alipay bills. Only the table is read: the owner's name and the accounts stay in the file."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import timedelta, timezone
from hashlib import blake2b

from guanjia.core.imports import LeftOut
from guanjia.core.words import Words
from guanjia.tools_server.formats.readers.cells import bad, chosen, fen, short_line, spellings
from guanjia.tools_server.formats.readers.reading import Content
from guanjia.tools_server.formats.readers.tables import Cells, Layout, Setting

_BEIJING = timezone(timedelta(hours=8))
_DIRECTIONS = spellings(expense="支出", income="收入", neutral="/ 不计收支 中性交易 其他")
_NEVER_PAID = re.compile("失败|关闭|撤销|已取消|等待付款|待付款|待支付|未支付")
_BOILERPLATE = re.compile("^(?:收款方备注|付款方留言|转账备注)[:：](?:二维码收款|微信转账)?|^/$")
# Excel keeps 15 digits of a long number, and what it leaves is no longer the order's id.
_MANGLED = re.compile(r"[\d.,]+[eE]\+?\d+|\d{15}0{3,}")
_AS_A_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[,. ]\d{3})+)(?:[.,]00?)?")
_DIGIT = re.compile(r"\d")

_DIRECTION = Words("收/支", "direction (收/支)")
_NEGATIVE = Words("收入的金额{value}是负数", "the income {value} is negative")


def _wechat(cells: Cells, setting: Setting) -> Content | LeftOut:
    kind = chosen(cells["direction"], _DIRECTIONS, _DIRECTION)
    if kind == "neutral":
        return "own_accounts"
    if kind == "income" and cells["type"].endswith("退款"):
        kind = "refund"  # the purchase has a row of its own, at its full amount
    if _NEVER_PAID.search(cells["status"]) or (kind == "income" and "退还" in cells["status"]):
        return "unpaid"
    return _entry(kind, cells, setting)


def _alipay(cells: Cells, setting: Setting) -> Content | LeftOut:
    kind, status = chosen(cells["direction"], _DIRECTIONS, _DIRECTION), cells["status"]
    if status == "退款成功" and kind != "expense":
        return _entry("refund", cells, setting)
    paid_then_refunded = kind == "expense" and status == "交易关闭" and cells["method"] not in ("", "/")
    if _NEVER_PAID.search(status) and not paid_then_refunded:
        return "unpaid"
    return "own_accounts" if kind == "neutral" else _entry(kind, cells, setting)


def _entry(kind: str, cells: Cells, setting: Setting) -> Content | LeftOut:
    paid = setting.dates.read(cells["date"]).within(_BEIJING)
    amount = fen(cells["amount"])
    if amount < 0 and kind != "expense":
        raise bad(_NEGATIVE, cells["amount"])
    if amount == 0:
        return "unpaid"
    local = paid.within(setting.now.tzinfo, _BEIJING)
    party, item = (_BOILERPLATE.sub("", cells[column]) for column in ("party", "item"))
    return {
        "kind": kind,
        "fen": abs(amount),
        "date": local.day.isoformat(),
        "time": local.hours,
        "note": short_line(" · ".join(dict.fromkeys(filter(None, (party, item)))) or cells["type"]),
        "party": short_line(party),
        "hint": short_line(cells["type"]),
        # To the minute, and with no names: Excel drops the seconds, and friends get renamed between exports.
        "key": f"{paid.day} {paid.hours or '00:00'} {kind} {abs(amount)}",
        "order": _order(cells["order"]),
    }


def _order(cell: str) -> str:
    """An id that a spreadsheet has dressed as a number is still that id, and a cell with no digit holds none."""
    digits = cell if cell.isalnum() and cell.isascii() else _undressed(cell)
    digits = digits.lstrip("0")
    return (
        ""
        if not _DIGIT.search(digits) or _MANGLED.fullmatch(digits)
        else blake2b(digits.encode(), digest_size=5).hexdigest()
    )


def _undressed(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).strip("'`=\"/")
    number = _AS_A_NUMBER.fullmatch(text)
    return "" if text.startswith("#") else "".join(_DIGIT.findall(number[1])) if number else text


def _rejoined(cells: list[str], places: Mapping[str, int]) -> list[str]:
    """A bare comma in the item's name pushes 收/支 to the right."""
    item, direction = places["item"], places["direction"]
    if direction != item + 1 or direction >= len(cells) or cells[direction] in _DIRECTIONS:
        return cells
    moved = next(
        (place for place in range(direction, len(cells)) if cells[place] in ("支出", "收入", "不计收支")), None
    )
    return cells if moved is None else [*cells[:item], ",".join(cells[item:moved]), *cells[moved:]]


_SHARED = {"date": "交易时间", "party": "交易对方", "direction": "收/支 收支", "amount": "金额"}
_REQUIRED = ("date", "type", "item", "direction", "amount", "status")
WECHAT = Layout(
    "wechat",
    _SHARED | {"type": "交易类型", "item": "商品", "status": "当前状态", "order": "交易单号"},
    _REQUIRED,
    _wechat,
    _rejoined,
)
ALIPAY = Layout(
    "alipay",
    _SHARED
    | {"type": "交易分类", "item": "商品说明", "status": "交易状态", "method": "收/付款方式", "order": "交易订单号"},
    (*_REQUIRED, "method"),
    _alipay,
    _rejoined,
)
