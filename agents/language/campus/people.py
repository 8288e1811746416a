"""News of someone else's studying, whoever that is: 我们鼓手周五请假了, 小赵每天最多学一小时."""

from guanjia.core.patterns import regex

_ROLE = "[^我, ]{1,5}(?:[手员长师友伴档霸神佬姨叔哥姐弟妹]|搭子|同学|同桌)"
_SURNAMED = "[小老阿][王李张刘陈杨赵黄周吴徐孙胡朱高林何郭马罗梁宋郑谢韩唐冯董曹袁邓许沈明红美强]"
_ABOUT_ANOTHER = regex(
    rf"(?:(?:我们?|咱们?)的?)?(?:{_ROLE}|{_SURNAMED}|表?[哥姐弟妹])(?:居然|竟然|[也都又])?(?=[这本下上每天一今明后昨周星礼从0-9])"
    r"[^我,让叫给说 ]{1,10}(?:请.{0,2}假|[不没]学|[最顶]多学|休息)[^我, ]*"
)
_BEARS_ON_THE_USER = regex("[我咱帮请替]|计划|提醒|记|[排改调挪交]|学不|没法|[0-9]|[今明后]天|周.")


def is_only_of_another(folded: str) -> bool:
    """Nothing after the news may concern the user: 搭档周五请假，我得顶班 does."""
    news = _ABOUT_ANOTHER.match(folded.strip())
    return bool(news and not _BEARS_ON_THE_USER.search(folded.strip(), news.end()))
