"""Whole numbers in digits, Chinese numerals and English words. All of it expects folded text."""

from guanjia.core.patterns import regex

_DIGITS = dict(zip("零〇○一二两俩三仨四五六七八九", (0, 0, 0, 1, 2, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9), strict=True))
_UNITS = {"十": 10, "百": 100, "千": 1000}
_CONTRACTIONS = str.maketrans({"廿": "二十", "卅": "三十"})

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_WORDS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_TENS = dict(
    zip(("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"), range(20, 100, 10), strict=True)
)
_MAX_LENGTH = 60

# Fragments with no capturing group. Their length is bounded, so that searching a long run of digits stays linear.
CHINESE_NUMBER = "[零〇一二两俩三仨四五六七八九十廿卅][零〇一二两三四五六七八九十百千万]{0,14}"
NUMBER = f"(?:[0-9]{{1,12}}|{CHINESE_NUMBER})"
_ONES = "|".join(list(_WORDS)[1:10])
# Below a hundred. Longest first, so that "six" does not cut "sixteen" short.
ENGLISH_NUMBER = f"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{_ONES}))?|{'|'.join(reversed(_WORDS))})"
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

_GROUPED = regex("[0-9]{1,3}(?:,[0-9]{3})+")
_TERM = regex("([零〇]?)([0-9]{1,4}|[一二两俩三仨四五六七八九])?([十百千]?)")


def read_number(text: str) -> int | None:
    """The value of 23, 二十三, 廿三, 两百三, 二〇二六, 3千 or twenty-three. None for anything else, such as 三四."""
    text = text.strip().lower()
    if not 0 < len(text) <= _MAX_LENGTH:
        return None
    if text.isdecimal() or _GROUPED.fullmatch(text):
        return int(text.replace(",", ""))
    if text.isascii():
        return _read_english(text.replace("-", " ").split()) if text[0] != "-" else None
    if all(character in _DIGITS for character in text):
        return _read_digits(text)
    return _read_chinese(text.translate(_CONTRACTIONS))


def _read_digits(text: str) -> int | None:
    digits = [_DIGITS[character] for character in text]
    if len(digits) == 2 and all(digits):  # 三四 means "three or four"
        return None
    return int("".join(map(str, digits)))


def _read_chinese(text: str) -> int | None:
    high, myriad, low = text.partition("万")
    if not myriad:
        return _read_below_myriad(text, 10)
    upper, lower = _read_below_myriad(high, 10), _read_below_myriad(low, 10_000) if low else 0
    return None if upper is None or lower is None else upper * 10_000 + lower


def _read_below_myriad(text: str, last_unit: int) -> int | None:
    """A last digit with no unit takes the next one down (两百三 is 230), unless 零 comes first (两百零三)."""
    total, ceiling = 0, 10_000
    terms = [term for term in _TERM.finditer(text) if term[0]]
    for zero, digit, unit_name in (term.groups() for term in terms):
        unit = _UNITS.get(unit_name) or (1 if zero or len(digit or "") > 1 else last_unit // 10)
        if unit >= ceiling or not (digit or unit_name == "十"):
            return None
        total += unit * (1 if digit is None else _DIGITS.get(digit) or int(digit))
        ceiling, last_unit = (unit if unit_name else 0), unit
    return total if terms and "".join(term[0] for term in terms) == text else None


def _read_english(words: list[str]) -> int | None:
    for name, scale in (("thousand", 1000), ("hundred", 100)):
        if name in words:
            high, low = words[: words.index(name)], words[words.index(name) + 1 :]
            upper = 1 if high == ["a"] else _read_english(high)
            lower = _read_english(low[1:] if low[0] == "and" else low) if low else 0
            return None if upper is None or lower is None or lower >= scale else upper * scale + lower
    match words:
        case [word]:
            return _WORDS.get(word, _TENS.get(word))
        case [tens, ones] if tens in _TENS and 0 < _WORDS.get(ones, 0) < 10:
            return _TENS[tens] + _WORDS[ones]
    return None
