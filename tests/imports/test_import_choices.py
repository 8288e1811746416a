"""What may be said about a waiting import, and which lines at the prompt name a file."""

from datetime import date
from pathlib import Path

import pytest

from guanjia.agents.language.imports.choices import read_choices
from guanjia.cli.dropped_files import dropped_file
from guanjia.core.imports import Merge

DAY = date(2026, 10, 13)
MERGES = [
    Merge(transaction_id=7, date=DAY, fen=1250, typed="午饭", billed="第一食堂 · 套餐"),
    Merge(transaction_id=8, date=DAY, fen=1800, typed="taxi", billed="滴滴出行"),
    Merge(transaction_id=9, date=DAY, fen=900, typed="奶茶", billed="蜜雪冰城"),
]


@pytest.mark.parametrize(
    ("texts", "changes"),
    [
        ("不合并|别合并了|不要合并吧|都不用合并|不合併|分开记|不是同一笔|两笔都保留|导入但不合并", {"merge": False}),
        (
            "好的，不过不要合并|不合并直接导入|don't merge|Yes, but do not merge them|keep them separate",
            {"merge": False},
        ),
        ("import without merging|no merge|keep both|确认导入，不合并", {"merge": False}),
        ("第2笔不合并|第二条别合并|2不合并|#8 不合并|18块那笔不是同一笔|滴滴那笔单独记", {"apart": [8]}),
        ("don't merge 2|keep the second one separate|don't merge the taxi|第2笔不合并，其他合并", {"apart": [8]}),
        ("除了第2笔都合并|merge all except 2|只合并1和3|only merge 1 and 3|merge all but the second", {"apart": [8]}),
        ("1和3不合并|午饭和奶茶不要合并|第1、3笔分开记|第一笔不合并，最后一笔也不合并", {"apart": [7, 9]}),
        ("第2笔合并，其他的不合并|除了第2笔都不合并|merge 2, keep the rest separate", {"apart": [7, 9]}),
        ("还是合并吧|全部合并|merge them", {"merge": True, "apart": []}),
        ("删掉的也导入|把删除的找回来|恢复删掉的|include the deleted ones", {"restore_deleted": True}),
        (
            "确认|算了|合并是什么意思|要不要合并|不合并会怎样？|第9笔不合并|明天合并代码|删掉的不要导入|merge the PR",
            None,
        ),
    ],
)
def test_choices(texts: str, changes: object) -> None:
    for text in texts.split("|"):
        said = read_choices(text, MERGES, [], has_deleted=True)
        assert (said and said.changes) == changes, text


def test_only_a_line_that_is_a_path_names_a_file(tmp_path: Path) -> None:
    (path := tmp_path / "账单 (1).csv").touch()
    escaped = str(path).replace(" ", "\\ ").replace("(", "\\(").replace(")", "\\)")
    for line in (str(path), f"'{path}'", f"& '{path}'", f"导入 {path}", f'import "{path}"', escaped, path.as_uri()):
        assert dropped_file(line) == path, line
    assert dropped_file("导入 没有.csv") == Path("没有.csv")
    for line in ("明天交报告.md", f"明天看 {path}", f"{path} 明天整理", "导入账单", "important.txt", "/help"):
        assert dropped_file(line) is None, line
