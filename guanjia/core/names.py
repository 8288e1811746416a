"""Telling which class or exam some words name: 高数课 is 高等数学, and 期末考试 is any final."""

from collections.abc import Collection, Sequence

from guanjia.core.patterns import regex
from guanjia.core.text import fold, is_han

EXAM_SIGNS = (*"考期测试级雅托教专", "cet", "gre", "ielts", "toefl", "exam", "mid", "final", "quiz", "test")
EXAM_NAMES = "考研|国考|省考|高考|(?:英语)?[四六]级|雅思|托福|教资|法考|专[四八]|cet-?[46]|gre|ielts|toefl"
_GENERIC = regex(
    r"\b(?:the|my|an?|class(?:es)?|courses?|lectures?|lessons?|exams?|tests?|for|of)\b|(?<=final)s|(?<=midterm)s"
    r"|考试|课程|这门|那门|的|课$|(?<![高中统联艺国省月模补机])考$|^考(?!研|公|编|古)|[\W_]"
)
_EXAM_TASK = regex(
    r"(?:要|去|参加)?考(?!虑|察|勤|古|核|证|研|公|编|前|后|试|完|点|场|卷|题|纲).{1,12}"
    r"|.{0,16}(?:考试|期末考?|期中考?|月考|模考|补考|机考|小测|测验|笔试|初试|复试|统考)"
    rf"|(?:参加)?(?:{EXAM_NAMES})"
    r"|(?:.{0,30} )?(?:exam|midterm|finals?|quiz|test)"
)
_ABOUT_AN_EXAM = regex(
    r"复习|准备|备考|报名|报考|缴费|打印|查|预约|预习|整理|刷|背|做|写|看|交|买|问|监考|批改|申请|确认"
    r"|\b(?:study|revise|review|prep\w*|register|sign|book|print|check|write|run|fix|grade|pay|practi[cs]e|unit)\b"
)


def is_exam(title: str) -> bool:
    """Whether a task is the sitting of an exam (考高数), and not work towards one (复习期末考试)."""
    folded = fold(title).strip()
    return bool(_EXAM_TASK.fullmatch(folded)) and not _ABOUT_AN_EXAM.search(folded.replace("写作", ""))


def bare_name(words: str) -> str:
    return _GENERIC.sub("", fold(words).strip())


def best_named(variants: Sequence[str], names: Collection[str]) -> set[str]:
    """The names that fit any variant of the words best. Words with no name in them fit every name."""
    said = [bare_name(variant) for variant in variants]
    fits = {name: max(_fit(words, bare_name(name)) for words in said) for name in names}
    best = max(fits.values(), default=0)
    return {name for name, fit in fits.items() if fit == best > 0}


def names_closely(variants: Sequence[str], names: Collection[str]) -> bool:
    """Whether the words hold nothing beyond one of the names."""
    said = [bare_name(variant) for variant in variants]
    return any(not words or _fit(words, bare_name(name)) > 1 for words in said for name in names)


def _fit(words: str, name: str) -> int:
    if not words:
        return 1
    if words == name:
        return 4
    if len(words) > 1 and words in name:
        return 3
    if words.isascii() and len(words) > 6 and any(_clips(words, name, cut) for cut in range(4, len(words) - 3)):
        return 2
    return 2 if _abbreviates(words, name) else int(_abbreviates(name, words))


def _clips(words: str, name: str, cut: int) -> bool:
    """Calc final for calculus final."""
    return name.startswith(words[:cut]) and name.endswith(words[cut:]) and len(name) > len(words)


def _abbreviates(short: str, full: str) -> bool:
    """线代 for 线性代数: the same first character, and the others in order."""
    rest = iter(full)
    return len(short) > 1 and is_han(short[0]) and short[0] == full[:1] and all(char in rest for char in short)
