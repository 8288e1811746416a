"""Spotting a model's word that something was written. Only receipts may say that."""

import re

_VERBS = {
    "add_task": (
        "添加|加入|加到|加进|加上|加好|创建|新建|新增|记录|记[下好上住到]|保存|存好|写入|安排|排好|设[置好]",
        "added|created|saved|recorded|noted|logged|scheduled|set up|set a",
    ),
    "update_task": (
        "修改|更新|更改|调整|改到|改成|改为|改好|设为|推迟|提前|挪到|移到",
        "updated|changed|moved|rescheduled|postponed|renamed",
    ),
    "complete_task": ("标记|标为|勾掉|划掉", "marked|completed|checked off"),
    "reopen_task": ("恢复", "reopened|restored"),
    "delete_task": ("删除|删掉|移除|清空|取消", "deleted|removed|cleared|cancell?ed"),
    "export_tasks": ("导出", "exported"),
    "other": ("撤销|发送|发出|执行|批准|搞定|办好|处理好", "undone|sent|approved"),
}

_FOR_YOU = "[帮为给替][你您]"
# 你已经… and 已删除的 describe how things stand, and 删除后 is part of an explanation.
_CHINESE = (
    rf"(?:(?<![你您])已经?|成功|{_FOR_YOU}(?=[^，。]*了))(?:{_FOR_YOU}|成功|被|全部|都)*(?:[把将][^，。]{{1,60}}?)?"
    r"(?:{verbs})(?![的后时过]|之后|以后)"
    rf"|(?:^|[，！]|我)(?:{_FOR_YOU}|都)*(?:把[^，。]{{1,60}}?)?(?:{{verbs}})(?:成功|完成|完毕|好?[了啦])"
    r"|(?:{verbs})(?:成功|完毕|好[了啦])(?![的后时])"
)
_ENGLISH = (
    r"\b(?:i|we)(?:['’]ve| have)?(?: just| now| also| already| successfully| gone ahead and)* (?:{verbs})\b"
    r"|\b(?:ha(?:s|ve)(?: now)? been|is now|are now|successfully) (?:{verbs})\b"
    r"|\b(?:task|plan|reminder|it)s?(?: #?\d+)?(?:['’]s| is| are| was| were)? (?:{verbs})\b"
    r"|^(?:(?:ok|okay|sure|done)\W+)?(?:{verbs})\b(?! (?:lists?|nodes?|items?)\b)"
)
_CLAIMS = {
    tool: re.compile(f"{_CHINESE.replace('{verbs}', zh)}|{_ENGLISH.replace('{verbs}', en)}", re.I)
    for tool, (zh, en) in _VERBS.items()
}
_PROMISE = re.compile(r"我会[^，。]{0,20}提醒[你您]|\bi(?:['’]ll| will) remind you", re.I)
_RECEIPT = re.compile(r"^(?:已完成|done)[:：!！.。]", re.I)
_ASSERTS_NOTHING = re.compile(r"^(?:如果|假如|要是|若|一旦|if\b|once\b|when\b)|^[^，,]*[?？]$", re.I)


def claims_in(sentence: str) -> set[str]:
    """The tools whose work the sentence says is done."""
    text = sentence.replace("*", "").strip().lstrip("-•#>✅✔✓☑️ ")
    if _ASSERTS_NOTHING.search(text):
        return set()
    signs = [*_CLAIMS.items(), ("add_task", _PROMISE), ("complete_task", _RECEIPT)]
    return {tool for tool, sign in signs if sign.search(text)}
