"""Files to import, as WeChat, Alipay, WakeUp and spreadsheets write them."""

import csv
import io
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from openpyxl import Workbook

from guanjia.tools_server.formats.readers.files import read_file
from guanjia.tools_server.formats.readers.reading import Reading

Rows = list[list[Any]]

NOW = datetime(2026, 10, 21, 10, tzinfo=ZoneInfo("Asia/Shanghai"))
OWNER, ACCOUNT = "欧阳锦鲤", "jinli@example.org"


def table(*lines: str) -> Rows:
    return [line.split("|") for line in lines]


WECHAT_HEADER = "交易时间|交易类型|交易对方|商品|收/支|金额(元)|支付方式|当前状态|交易单号|商户单号|备注"
ALIPAY_HEADER = (
    "交易时间|交易分类|交易对方|对方账号|商品说明|收/支|金额|收/付款方式|交易状态|交易订单号|商家订单号|备注"
)


def purchase(at: str, shop: str, item: str, amount: str, order: str = "/") -> str:
    return f"{at}|商户消费|{shop}|{item}|支出|¥{amount}|零钱|支付成功|{order}|/|/"


def wechat(*lines: str) -> Rows:
    preamble = ("微信支付账单明细", f"微信昵称：[{OWNER}]", "共99笔记录", "", "----微信支付账单明细列表----")
    return table(*preamble, WECHAT_HEADER, *lines)


WECHAT = wechat(
    purchase("2026-10-13 12:01:07", "第一食堂", "午餐", "12.50", "4200001234202610131234567891"),
    "2026-10-14 19:30:00|商户消费|万达影城|/|支出|¥1280.00|零钱|已退款(￥40.00)|4200001234202610141234567892|/|/",
    "2026-10-15 08:00:59|万达影城-退款|万达影城|/|收入|¥40.00|零钱|已退款￥40.00|5030001234202610151234567893|/|/",
    "2026-10-16 09:00:00|零钱提现|招商银行|/|/|¥300.00|招商银行|提现已到账|2072001234202610161234567894|/|/",
    "2026-10-17 23:59:30|转账|妈妈|转账备注:生活费|收入|¥1500.00|/|已存入零钱|1000051234202610171234567895|/|/",
)
ALIPAY = table(
    *("-" * 30, f"姓名：{OWNER}", f"支付宝账户：{ACCOUNT}", "", ALIPAY_HEADER),
    f"2026-10-13 10:00:00|日用百货|某某旗舰店|{ACCOUNT}|收纳盒|支出|39.90|余额|等待确认收货|2026101322001|T1|",
    "2026-10-14 10:00:00|交通出行|铁路12306|/|火车票|支出|1210.00|花呗|交易关闭|2026101422002|T2|",
    "2026-10-15 10:00:00|退款|铁路12306|/|退款-订单|不计收支|1210.00|花呗|退款成功|2026101422002_1|T2|",
    "2026-10-16 10:00:00|服饰装扮|某某服饰|/|外套|支出|199.00||交易关闭|2026101622003|T3|",
    "2026-10-17 10:00:00|投资理财|余额宝|/|转入|不计收支|500.00|余额|交易成功|2026101722004||",
    "2026-10-18 10:00:00|收入|闲鱼买家|/|旧书|收入|30.00||交易关闭|2026101822005||",
    "2026-10-19 10:00:00|收入|家长|/|家教|收入|200.00||交易成功|2026101922006||",
)
TASKS = table(
    "任务|截止日期|优先级|状态",
    "交实验报告, 第二版|2026-10-23 14:30:00|高|待办",
    '读"史记"|2026-11-02|低|已完成',
    "买电池|||",
)
MONEY = table(
    "编号|日期|时间|类型|分类|金额|备注|交易对方",
    "1|2026-10-13|12:05|支出|餐饮|1032.50|聚餐|",
    "2|2026-10-14||收入|工资|200.00|家教|李阿姨",
)
TIME = table("编号|日期|开始时间|类型|内容|分钟", "1|2026-10-13|19:00|学习|高数|90", "2|2026-10-14||运动|跑步|30")
TIMETABLE = table(
    "课程名称|星期|开始节数|结束节数|老师|地点|周数",
    "高等数学|1|1|2|王老师|教一101|1-5、7-11单",
    "大学英语|3|5|6|无|外语楼|2-8双",
)


def as_text(rows: Rows, separator: str = ",", **options: Any) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def as_xlsx(*sheets: Rows) -> bytes:
    book, data = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def each_cell(rows: Rows, change: Callable[[str], Any]) -> Rows:
    return [[change(cell) for cell in row] for row in rows]


def save(folder: Path, content: Rows | str | bytes, name: str = "file.csv") -> Path:
    text = as_text(content) if isinstance(content, list) else content
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder / name


def read(folder: Path, content: Rows | str | bytes, name: str = "file.csv") -> Reading:
    return read_file(save(folder, content, name), NOW)


def calendar(*events: Sequence[str]) -> str:
    lines = [line for event in events for line in ("BEGIN:VEVENT", *event, "END:VEVENT")]
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *lines, "END:VCALENDAR", ""])


def lesson(day: str, *more: str, zone: str = ";TZID=Asia/Shanghai") -> list[str]:
    return ["SUMMARY:高等数学", f"DTSTART{zone}:{day}T080000", f"DTEND{zone}:{day}T094000", *more]
