"""Signs that a dated or repeating sentence tells how things are, and sets nothing to do. All expect folded text."""

from guanjia.core.patterns import regex

_GENERALISES = (
    r"(?:^|我|[天周上午])(?:一般|通常|平时(?!分|成绩|作业)|经常|总是|往往)|理论上"
    r"|\b(?:usually|normally|(?:'ve|have|has) been \w+ing|(?:some|most|many|other) people)\b"
)
_PASSES_ON_ADVICE = (
    r"(?:[书网]上|(?:案例|题|题目|书)里|人|博主)都?(?:说|建议)|说最好"
    r"|\b(?:people|they) say\b|should really|really should"
)
_JUDGES = (
    r"真[^题实空正人相]{1,3}人$|会更[好糟]|[记背睡学]得[牢快慢香]|是?(?:考试|期[中末]|复习)周$|照[常旧]$|两点一线"
    r"|\b(?:is|was|are|'s) (?:so|too|such|kinda|pretty|super) (?!important|urgent)\w+"
)
_SIGHS = r"又[要得].{1,4}了$|从早[八上]?.{0,2}到晚|先这样|肯定[要得会]|\bjust (?:gonna|going to) (?:chill|relax|sleep)"
_ANY = regex("|".join((_GENERALISES, _PASSES_ON_ADVICE, _JUDGES, _SIGHS)))

_OF_OTHERS = (
    r"(?:[的研工][人党]|[学考]生|大家|规定|有个?人|博主|up主|大神"
    r"|^[小老]?[张王李赵刘陈杨吴徐孙朱胡郭何林罗郑梁冯邓曹彭][^每,。 ]{0,2})都?(?:每|天天)"
    r"|^(?:my |the |our )?\w+(?: \w+)? (?:studies|does|goes|works|wakes|gets|spends|sleeps|gives|makes|likes|says) "
)
_OF_A_PLACE = r"(?:食堂|图书馆|宿舍|超市|澡堂|自习室)每.*(?:有|[开关闭][门馆]|熄灯)|every \w+ (?:has|is)\b"
_OF_A_HABIT = (
    r"(?:基本上?|几乎)都?(?:每|天天)"
    r"|(?:每.{1,2}|天天)都?(?:在[赶忙熬摸摆]|是?早八$|熬夜|失眠|摸鱼)|^我每.{1,2}都[去在会]"
)
_OF_ANOTHER_TIME = (
    r"(?:上个?(?:月|周|星期|学期)|[寒暑]假的?时候|毕业[以之]?后|考完试?[以之]?后?|上岸[以之]?后)我?就?(?:每|天天)"
)
_OF_A_LIMIT = (
    r"(?:最多|顶多|撑死|也就|只能|时间|可以?用).{0,12}(?:小时|钟头|\dh)|(?:小时|钟头).*(?:可以?用|能用|时间)|就能.完"
)
_REPEATING = regex("|".join((_OF_OTHERS, _OF_A_PLACE, _OF_A_HABIT, _OF_ANOTHER_TIME, _OF_A_LIMIT)))
_GRUMBLES = regex(r"[烦累胖惨死吐麻]|\b(?:ugh|lol)\b")


def is_talk(said: str, *, repeats: bool) -> bool:
    """考研人每天都要学十小时, 我通常周末才写作业, 明天又要早起了."""
    return bool(_ANY.search(said) or (repeats and _REPEATING.search(said)))


def grumbles(said: str) -> bool:
    return bool(_GRUMBLES.search(said))
