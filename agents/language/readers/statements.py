"""Whether a sentence with no command word states something to do: 明天交作业, but not 明天的考试要我的命."""

from dataclasses import dataclass
from functools import cached_property

from guanjia.agents.language.clause import Clause
from guanjia.agents.language.matching import Fit
from guanjia.agents.language.names import name_in, says_something
from guanjia.agents.language.readers.commentary import is_commentary, trails_off
from guanjia.agents.language.readers.descriptions import may_be_anothers, may_only_describe, names_someone_else
from guanjia.agents.language.readers.due import Due, is_news
from guanjia.agents.language.readers.slots import minutes_in
from guanjia.agents.language.readers.talk import grumbles, is_talk
from guanjia.agents.language.tokens import CONTENT, PADDING, PEOPLE, THINGS, Token, Tokens
from guanjia.core.text import fold

_IN_A_BARE_NAME = (*THINGS, "number", "quantity", "and", "have", "symbol", "emoji", "at", "bracket", "label", "level")
_OPENS_AN_ERRAND = ("verb", "preposition", "object_marker", "inquire", "at", "have", "from")
_A_YEAR = 300  # days, near enough


@dataclass(frozen=True)
class Statement:
    clause: Clause
    due: Due
    priority: Token  # the first that gave one
    rest: Tokens  # what the title is made from

    def cues(self) -> dict[str, bool]:
        tokens = self.clause.tokens
        is_plainly_obliged = self.is_obliged and not tokens.has("le")  # 这周要疯了 is not
        return {
            "something is named": says_something(self.rest),
            "one of a list": self.clause.listed,
            "dated": self.due.is_ahead and not self.comments_on_a_date,
            "an errand or an obligation": is_plainly_obliged or self.is_errand or self.is_diary_entry,
            "a due word and a date": bool(self.due.tokens) and tokens.has("due"),
            "a priority": self.sets_a_priority,
            "already happened": self.has_happened,
            "a record of money or time": self.is_a_record,
            "a feeling": tokens.has("feeling"),
            "the grammar of chatter": self.is_chatter,
            "gives a reason": tokens.opening().has("reason"),
            "only a wish": tokens.has("want") and not self.is_obliged,
            "only a year": self.is_only_a_year,
            "asks for a service": _asks_a_service(tokens),
            "says what a day is": self.says_what_a_day_is,
            "about a task that exists": self.is_about_a_known_task,
            "points at a task": self.points_at_a_task,
            "tells how things are": self.is_talk or self.grumbles_about_a_repeat,
            "names someone else": any(names_someone_else(self.clause.around(each), each) for each in self.anchor),
            "may be someone else's": any(may_be_anothers(self.clause.around(each), each) for each in self.anchor),
            "may only describe a routine": bool(self.due.repeat)
            and may_only_describe(self.clause.around(self.due.repeat[0]), self.due.repeat[0]),
            "remarks on a series": self.remarks_on_a_series,
            "only comments": self.only_comments,
        }

    @property
    def anchor(self) -> list[Token]:
        return (self.due.repeat or self.due.tokens)[:1]

    @cached_property
    def around_the_date(self) -> Tokens:
        return self.clause.around(self.due.tokens[0]) if self.due.tokens else self.clause.tokens

    @cached_property
    def is_for_later(self) -> bool:
        mentions = (token.mention for token in self.due.with_shared)
        return any(not mention or mention.problem or mention.end > self.clause.scene.today for mention in mentions)

    @cached_property
    def is_obliged(self) -> bool:
        has_deadline = any(token.mention and token.mention.deadline for token in self.due.tokens)
        return has_deadline or self.clause.tokens.has("modal", "due")

    @property
    def is_only_a_year(self) -> bool:
        mentions = (token.mention for token in self.due.tokens if token.mention)
        return any((mention.end - mention.start).days > _A_YEAR and not mention.deadline for mention in mentions)

    @property
    def says_what_a_day_is(self) -> bool:
        opens_with_is = self.around_the_date.opening("time").has("copula")
        return opens_with_is and not self.clause.tokens.has("due", "noun", "correction")

    @property
    def is_talk(self) -> bool:
        said = fold(self.clause.text)
        for quoted in self.clause.tokens.only("quoted", "title"):
            said = said.replace(quoted.text, "…")
        return is_talk(said, repeats=bool(self.due.repeat))

    @property
    def grumbles_about_a_repeat(self) -> bool:
        """每周都有小测 烦死 and 每天一杯奶茶 胖了."""
        if not self.due.repeat or self.due.is_timed or self.is_obliged:
            return False
        later = self.clause.message[self.clause.tokens.last.end :]
        has_no_errand = not self.rest.without("have").has("verb") or self.rest.has("have")
        return has_no_errand and grumbles(fold(later))

    @property
    def remarks_on_a_series(self) -> bool:
        """单词今天先歇一天: a repeating task's name, and nothing else that could be a task."""
        said = "".join(token.text for token in self.rest.without(*PADDING))
        titles = [fold(task.title).replace(" ", "") for task in self.clause.scene.tasks if task.repeat]
        names = (title[start:] for title in titles for start in (0, 1) if len(title) > start + 1)  # 单词 for 背单词
        name = next((name for name in names if said.startswith(name)), "")
        others = Tokens(token for token in self.rest.without(*PADDING) if token.text.replace(" ", "") not in name)
        is_an_errand = others.has("noun", "quantity", "number") or any(len(v.text) > 1 for v in others.only("verb"))
        return bool(name and others) and not (is_an_errand or self.due.is_timed)

    @property
    def only_comments(self) -> bool:
        if self.clause.listed or self.due.repeat or self.clause.tokens.has("quoted"):
            return False
        dates = self.due.taken
        parts = [segment.tokens.other_than(dates) for segment in self.clause.segments]
        parts = [part for part in parts if says_something(part)]
        is_firm = self.is_obliged or self.due.is_timed or self.priority or self.is_diary_entry
        is_doubtful = bool(dates) and not is_firm  # with no date it is only offered anyway
        return bool(parts) and all(is_commentary(part) or (is_doubtful and trails_off(part)) for part in parts)

    @property
    def points_at_a_task(self) -> bool:
        pronouns = self.rest.only("pronoun")
        by_pronoun = any(token.text == "它" or self.rest.next(token).has("task_word") for token in pronouns)
        return by_pronoun or self.clause.tokens.has("id", "place")

    @property
    def comments_on_a_date(self) -> bool:
        """明天的考试我肯定… and 这周ddl真… talk about what is due, where 明天的会要带电脑 sets a task."""
        if not self.due.tokens or self.due.is_timed or self.clause.listed:
            return False
        after = self.around_the_date.after(self.due.tokens[0])
        if not (self.due.tokens[0].has("dated") or after.head.has("loose_task_word")):
            return False
        has_errand = after.has("modal") and after.after(after.first("modal")).has("verb")
        has_details = after.has("noun") and self.clause.tokens.has("due", "priority")
        return after.has("me") or not (has_errand or has_details)

    @property
    def is_errand(self) -> bool:
        """A verb somewhere in unknown words is enough for another day. For today it has to lead."""
        rest = self.rest
        if rest.has("noun") or (self.due.tokens and rest.has("inquire")):
            return True
        if self.due.repeat and any(token.text == "一次" for token in rest) and says_something(rest):
            return True  # 隔周跟研友对一次进度
        if all(token.is_english for token in rest):
            return rest.opening("modal", "and").has("verb")
        verbs = [verb for verb in rest.only("verb") if not verb.has("filler") or rest.next(verb).has(*CONTENT, *PEOPLE)]
        opening = rest.only("verb").head if rest.head in verbs else rest.without("filler", "modal", "me", "both").head
        if opening.has(*_OPENS_AN_ERRAND) and (verbs or not opening.has("verb", "at", "have", "from")):
            return True
        is_just_today = bool(self.due.tokens) and not (self.is_for_later or self.due.is_timed)
        return bool(verbs) and (not is_just_today or rest.without("result", "particle").last in verbs)

    @property
    def is_diary_entry(self) -> bool:
        """A bare name with a clock time, or set apart from its date: 周五 英语角, 明晚七点剧本杀, 高数11月18日."""
        if not (self.due.tokens or self.due.repeat) or self.rest.without(*_IN_A_BARE_NAME):
            return False
        date_closes = self.clause.tokens.without("particle").last in self.due.tokens
        return self.due.is_timed or bool(self.due.repeat) or date_closes or not says_something(self.around_the_date)

    @property
    def is_chatter(self) -> bool:
        """被ddl追着跑, 听得我头疼, 又要熬夜了: no one writes a to-do that way."""
        around = self.around_the_date
        modals = around.only("modal")
        has_a_complement = any(
            t.text == "得" and around.previous(t).has("verb") and around.next(t).has("me") for t in modals
        )
        is_concrete = around.has("noun", "object_marker", "light_verb") or any(
            len(v.text) > 1 for v in around.only("verb")
        )
        yet_again = any(token.text == "又" and around.next(token).has("copula") for token in around)
        sighs = yet_again or (around.has("le") and bool(modals) and not is_concrete)
        speaks_to_us = around.without("particle", "emoji").last.text in ("你", "您")  # 明天再来找你
        return has_a_complement or sighs or speaks_to_us or around.has("passive")

    @property
    def sets_a_priority(self) -> bool:
        """作业，很重要 does. 作业很重要 is an opinion."""
        token, around = self.priority, self.clause.around(self.priority)
        stands_apart = not says_something(around.before(token)) or around.after(token).has("verb")
        return bool(token) and (token.has("field") or stands_apart)

    @property
    def has_happened(self) -> bool:
        """明天要交了, 明天把书还了 and 定在周五了 have not."""
        is_set = self.clause.listed or self.rest.has("object_marker") or self.clause.tokens.has("at")
        is_planned = (self.is_obliged and self.due.is_ahead) or (self.is_for_later and is_set)
        return is_news(self.around_the_date.other_than(self.due.repeat)) and not is_planned

    @property
    def is_a_record(self) -> bool:
        """晚饭 22 and 跑步40分钟, with no sign of the future."""
        rest = self.rest
        if rest.previous(rest.first("money")).has("le"):
            return True  # 周一花了47元 is about the Monday gone by
        if self.is_for_later or self.is_obliged or self.due.repeat or self.clause.listed:
            return False
        is_priced = rest.last.has("number") and rest.head.has("text", "word") and not rest.has("verb", "noun")
        return is_priced or rest.has("money") or (bool(minutes_in(rest)) and not self.due.is_timed)

    @property
    def is_about_a_known_task(self) -> bool:
        """高数作业明天再写, when that is on the list already."""
        tokens = self.clause.tokens
        if not self.due.tokens or says_something(tokens.after(self.due.tokens[0])) or tokens.has("due"):
            return False
        return self.clause.scene.fit(name_in(self.clause, self.rest)) >= Fit.FULL


def _asks_a_service(tokens: Tokens) -> bool:
    """帮我订明天的票 asks us to book. 明天订票 is the user's own errand."""
    opening = tokens.without("filler", "link", "polite", "article").head
    if opening.has("imperative") or tokens.has("polite", "how"):
        return True
    if any(token.text.endswith("我") and tokens.next(token).has("verb", "search") for token in tokens.only("for_me")):
        return True
    if not opening.is_english or opening.has("time", "dated"):
        return any(not _is_part_of_an_errand(tokens, token) for token in tokens.only("service"))
    if tokens.only("noun").without("verb", "appointment") or opening.text in ("submit", "hand in", "turn in"):
        return False  # coursework
    is_conversation = tokens.has("me", "for_me", "subject") and not tokens.has("modal", "have", "noun")
    return tokens.has("service") or opening.has("booking") or is_conversation


def _is_part_of_an_errand(tokens: Tokens, service: Token) -> bool:
    """取外卖, 采访外卖骑手 and 打车去机场 are the user's own doing."""
    before, after = tokens.previous(service), tokens.next(service)
    is_fetched = before.text in ("取", "拿", "买", "修", "送")
    return not service.is_english and (is_fetched or (service.touches(after) and after.has(*THINGS, "verb")))
