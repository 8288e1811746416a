"""How long a big bill takes to import, and in how much memory.

Each import has a process of its own, so that the peak is its alone. The time runs from the file to the receipt.
"""

import asyncio
import csv
import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

from guanjia import Steward
from guanjia.core.garbage import collect_seldom
from guanjia.evals.benchmarks.figures import Figure

ROWS = 50_000
MOST_SECONDS, MOST_MEGABYTES, MOST_GROWTH = 15, 500, 12

_START = datetime.fromisoformat("2016-01-01T08:00:00")
_HEADER = "交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注"
_SHOPS = ("第一食堂", "滴滴出行", "瑞幸咖啡", "新华书店", "老王", "校园超市", "万达影城", "星辰科技有限公司")
_GOODS = ("午餐", "订单", "拿铁", "付款", "线代教材", "矿泉水", "扫码支付")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} s of CPU, {self.megabytes:.0f} MB"


def bill_rows(count: int) -> Iterator[list[object]]:
    """Thousands of shops, and a new order number in every item, so that no two notes are alike."""
    chance = random.Random(count)
    for number in range(count):
        shop = f"{chance.choice(_SHOPS)}({chance.randrange(500)}号店)"
        kind, direction = ("商户消费", "支出") if number % 20 else (f"{shop}-退款", "收入")
        at, amount = _START + timedelta(minutes=97 * number), chance.randrange(1, 20_000) / 100
        item, order = f"{chance.choice(_GOODS)}-{10**9 + number}", str(42 * 10**26 + number)
        yield [at, kind, shop, item, direction, amount, "零钱", "支付成功", order, f"M{number}", "/"]


def write_bill(path: Path, count: int) -> Path:
    rows: list[Sequence[object]] = [["微信支付账单明细"], [], _HEADER.split(","), *bill_rows(count)]
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return path
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(path)
    return path


async def _import(path: Path, count: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        async with Steward.open(folder, timezone="Asia/Shanghai", mode="rules", transport="local") as steward:
            await steward.import_file(path.with_name(f"warm-up{path.suffix}"))  # loading code would flatter the growth
            await steward.say("算了")
            began, cpu_began = perf_counter(), process_time()
            await steward.import_file(path)
            receipt = await steward.say("确认")
            cost = Cost(perf_counter() - began, process_time() - cpu_began, _peak_megabytes())
            if (await steward.call("list_transactions", limit=0))["total"] != count:
                raise RuntimeError(f"not every row was imported: {receipt.reply}")
    return cost


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        import psutil

        return float(psutil.Process().memory_info().peak_wset / 10**6)
    if sys.platform == "linux":  # where `getrusage` would count the parent's peak too
        status = Path("/proc/self/status").read_text(encoding="utf-8")
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 10**6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 10**6


def cost_of(path: Path, count: int) -> Cost:
    return asyncio.run(_import(path, count))


def _compare(folder: Path, suffix: str) -> list[Figure]:
    costs = []
    with ProcessPoolExecutor(1, get_context("spawn"), collect_seldom, max_tasks_per_child=1) as apart:
        write_bill(folder / f"warm-up{suffix}", 20)
        for count in (ROWS // 10, ROWS):
            path = apart.submit(write_bill, folder / f"bill{suffix}", count).result()
            costs.append(cost := apart.submit(cost_of, path, count).result())
            print(f"{suffix} {count:>6} rows: {cost}")
    small, big = costs
    cpu_growth = f"{big.cpu_seconds / small.cpu_seconds:.1f}x the CPU"
    return [
        Figure(f"{suffix}, {ROWS:,} rows", big.seconds, MOST_SECONDS, " s"),
        Figure(f"{suffix}, peak memory", big.megabytes, MOST_MEGABYTES, " MB"),
        Figure(f"{suffix}, ten times the rows", big.seconds / small.seconds, MOST_GROWTH, "x", cpu_growth),
    ]


def measure(folder: Path) -> list[Figure]:
    return [figure for suffix in (".csv", ".xlsx") for figure in _compare(folder, suffix)]
