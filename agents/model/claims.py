"""Spotting a model's word that something was written. Only receipts may say that."""

import re

from guanjia.core.patterns import regex

_VERBS = {
    "add_task": (
        "添加|加入|加到|加进|加上|加好|创建|新建|新增|记录|记账|入账|登记|录入|记[下好上住到进入]|放[进到入]|列入|写进|存[入进到]|保存|存好|写入|安排|排好|设[置好]",
        "added|created|saved|recorded|noted|logged|scheduled|set up|set a|booked|put",
    ),
    "update_task": (
        "修改|更新|更改|调整|改到|改成|改为|改好|设为|推迟|顺延|延后|延期|提前|挪到|移到",
        "updated|changed|moved|rescheduled|postponed|pushed|renamed",
    ),
    "complete_task": ("标记|标为|勾掉|划掉", "marked|completed|checked off"),
    "reopen_task": ("恢复", "reopened|restored"),
    "delete_task": ("删除|删掉|去掉|移除|清除|清空|取消", "deleted|removed|cleared|cancell?ed"),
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
    r"|\b(?:task|plan|reminder|note|expense|it)s?(?: #?\d+)?(?:['’]s| is| are| was| were)? (?:{verbs})\b"
    # In "Recorded lectures help", the verb is an adjective.
    r"|^(?:(?:ok|okay|sure|done)\W+)?(?:{verbs})\b"
    r"(?! (?:lists?|nodes?|items?)\b| \w+ (?:are|is|can|may|will|helps?|makes?|works?)\b)"
)
_CLAIMS = {
    tool: regex(f"{_CHINESE.replace('{verbs}', zh)}|{_ENGLISH.replace('{verbs}', en)}", re.I)
    for tool, (zh, en) in _VERBS.items()
}
_PROMISE = regex(r"我会[^，。]{0,20}提醒[你您]|\bi(?:['’]ll| will) remind you", re.I)
_RECEIPT = regex(r"^(?:已完成|done)[:：!！.。]", re.I)
_ASSERTS_NOTHING = regex(r"^(?:如果|假如|要是|若|一旦|if\b|once\b|when\b)|^[^，,]*[?？]$", re.I)
_LISTED = regex(
    r"(?:待办|清单|列表|日程|日历)[里中上](?:已经?)?(?:有[^，。]{0,12})?[了啦]"
    r"|\b(?:is now|['’]s now) (?:on|in|off) your\b",
    re.I,
)
_RECORDS = regex(
    r"任务|待办|清单|日程|日历|提醒|优先级|截止|#\d"
    r"|\b(?:tasks?|to-?dos?|reminders?|your (?:list|calendar|schedule|plan))\b",
    re.I,
)
_OURS = regex(rf"我|{_FOR_YOU}|计划|笔记|卡片|这笔|账|\b(?:i|we|your?|plan|note|expense)\b", re.I)
_NO_SUBJECT = regex(
    r"好的?|嗯|[也还都就]|全部|现在|已经?|[这那][一两几些]?[个条项件]?事?|[两三几][个条项件]|它们?|\W"
    r"|\b(?:ok|okay|sure|done|and|the|it|that|this|they|both|all|everything)\b",
    re.I,
)
_CLAUSE_END = regex(r"[，,；;：:—]")
_CONDITION = regex(r"[:;] (?:if|once|when)\b.*|[：；](?:如果|假如|一旦).*", re.I)
_QUOTATION = regex(r"“[^”]*”|\"[^\"]*\"|`[^`]*`")
_HINT = regex(
    rf"{_FOR_YOU}(?![查找搜算看读])[^，。]*[了啦]|妥了|搞掂|弄好|包在我|\b(?:all set|taken care of|consider it)\b", re.I
)
_DONE = regex(r"已|[了啦]|\b(?:now|has|have|been)\b", re.I)


def claims_in(sentence: str) -> set[str]:
    """The tools whose work the sentence says is done, whoever it says did it."""
    return set(_found(sentence))


def is_about_the_user(sentence: str, message: str, records: list[str]) -> bool:
    """Tells 报告已保存 from 服务器已保存状态. A subject that is most of the message would be its title."""
    if _RECORDS.search(sentence):
        return True
    for claim in _found(sentence).values():
        before = _CLAUSE_END.split(claim.string[: claim.start()])[-1]
        subject = _NO_SUBJECT.sub("", before).lower()
        titles = [*records, message if 2 * len(subject) >= len(message) else ""]
        if _OURS.search(before + claim[0]) or any(subject in "".join(title.lower().split()) for title in titles):
            return True
    return False


def names_records(sentence: str) -> bool:
    return bool(_RECORDS.search(sentence))


def hints_at_a_write(text: str) -> bool:
    """Too loose to hold a sentence back for, but enough to say what was saved."""
    return bool(_HINT.search(text) or (_RECORDS.search(text) and _DONE.search(text)))


def _found(sentence: str) -> dict[str, re.Match[str]]:
    text = sentence.replace("*", "").strip().lstrip("-•>✅✔✓☑️ ").lstrip("# ")
    if _ASSERTS_NOTHING.search(text):
        return {}
    text = _QUOTATION.sub("“”", _CONDITION.sub("", text))
    signs = [*_CLAIMS.items(), ("add_task", _PROMISE), ("add_task", _LISTED), ("complete_task", _RECEIPT)]
    return {tool: found for tool, sign in signs if (found := sign.search(text))}
