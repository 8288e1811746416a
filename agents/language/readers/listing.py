"""Questions about the list: 明天有什么, 逾期的, 搜索英语, 那下周呢."""

from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.matching import GAP, Fit
from guanjia.agents.language.mood import is_question
from guanjia.agents.language.names import is_bare_verb, name_in, names_something, says_something
from guanjia.agents.language.references import Selection
from guanjia.agents.language.requests import ListTasks, Request
from guanjia.agents.language.selections import selections_in
from guanjia.agents.language.targets import names_a_plan
from guanjia.agents.language.tokens import NOTHING, PADDING, THINGS, Token, Tokens
from guanjia.core.records import Priority, StatusFilter

_FILTERS = ("overdue", "undated", "status", "soonest")
_MAY_LIST = ("task_word", "loose_task_word", "sorted_by", "narrowing", *_FILTERS)
_AROUND_A_FILTER = (
    *PADDING, "of", "rising", "question", "about", "which", "how", "and", "plural", "pronoun", "correction",
)  # fmt: skip
_NO_LIST = ("id", "place", "pronoun", "negator", "feeling", "le", "delete", "change_to", "add", "format")


def asks(clause: Clause) -> bool:
    return any(is_question(segment.tokens) for segment in clause.segments)


def read_list(clause: Clause) -> Reading | None:
    query = _Query(clause, clause.tokens.other_than(_taken_back(clause)))
    if not (query.asks or query.verb or query.tokens.has(*_MAY_LIST) or query.follows_a_list):
        return None
    if clause.previous(query.verb).has("negator") and not query.asks:
        return None
    soonest = query.tokens.has("soonest")
    requests: list[Request] = [ListTasks(selection=selection, soonest=soonest) for selection in query.selections]
    return Reading("list", requests, query.verb or query.tokens.head, query.cues())


def _taken_back(clause: Clause) -> list[Token]:
    """不看这周的了, 不是今天的, and the 明天 of 明天，不对，后天."""
    tokens, earlier = clause.tokens, [segment.tokens for segment in clause.segments[:-1]]
    refused = [
        token
        for part in earlier
        if part.has("former") or (part.has("negator") and not is_question(part))
        for token in part
    ]
    correction = tokens.first("correction")
    return [*refused, *(tokens.before(correction).only("time") if tokens.after(correction).has("time") else ())]


@dataclass(frozen=True)
class _Query:
    clause: Clause
    tokens: Tokens

    @cached_property
    def asks(self) -> bool:
        return asks(self.clause)

    @cached_property
    def verb(self) -> Token:
        tokens = self.tokens
        bare_is_enough = tokens.has("task_word", *_FILTERS) or not says_something(tokens.without("bare_show"))
        return (
            tokens.first("search") or tokens.first("show") or (tokens.first("bare_show") if bare_is_enough else NOTHING)
        )

    def cues(self) -> dict[str, bool]:
        tokens, keyword, addressed = self.tokens, self.keyword, self.asks or bool(self.verb)
        searches = self.verb.has("search") and bool(keyword)
        is_known = bool(keyword) and self.clause.scene.fit(keyword) >= Fit.FULL
        asks_for_some = tokens.has("which", "about") or (len(self.verb.text) > 1 and not tokens.has("time", "priority"))
        is_errand = bool(self.verb and keyword) and not self.asks and not self.names_the_list
        return {
            "asks or says to show": addressed,
            "speaks of tasks": addressed and (self.names_the_list or (self.hints_at_tasks and not keyword)),
            "only a filter": self.is_only_a_filter,
            "only the list's name": not addressed and self.is_only_a_name,
            "a search": searches and (is_known or self.names_the_list or self.verb.has("plain_search")),
            "a keyword that some task has": is_known and not searches and asks_for_some,
            "asks if there is any": tokens.has("which")
            and tokens.has("noun")
            and tokens.has("have", "question")
            and bool(keyword)
            and not is_known
            and not tokens.has("modal"),
            "follows on from a list": self.follows_a_list,
            "dated like an errand": is_errand and tokens.has("time", "priority", "modal"),
            "asks how, not what": tokens.has("service")
            or (tokens.has("how") and not tokens.has("time", "dated", "status", "progress")),
            "leaves something out": tokens.has("former") or (self.leaves_out and not self.selections[0].priority),
        }

    @property
    def names_the_list(self) -> bool:
        names_deadlines = any(token.has("due") for token in self.tokens.only("loose_task_word"))
        return names_deadlines or self.is_about_a_plan or self.tokens.has("task_word", "overdue", "undated", "soonest")

    @property
    def hints_at_tasks(self) -> bool:
        """明天有事吗, 今天干嘛, 还有什么要交的."""
        tokens = self.tokens
        if tokens.has("loose_task_word", "status", "due", "coursework", "finish", "calendar_free"):
            return not tokens.has("when") or tokens.has("which", "time")
        asks_what_to_do = any(
            t.text[0] in "干做忙" or tokens.previous(t).text in ("学", "背", "复习", "考") for t in tokens.only("which")
        )
        is_about_doing = tokens.has("light_verb", "modal", "have", "result", "priority", "field")
        return asks_what_to_do or (is_about_doing and tokens.has("which", "question"))

    @property
    def is_only_a_filter(self) -> bool:
        tokens = self.tokens
        other_verbs = tokens.other_than([self.verb]).only("verb").without("light_verb", "show", "filler", "result")
        if self.keyword or not self.selections[0] or other_verbs or tokens.has("when", "how"):
            return False
        return bool(self.verb) or (tokens.has("which", "have", "question") and not tokens.has("copula"))

    @property
    def is_only_a_name(self) -> bool:
        """待办, 明天的任务, 逾期的"""
        if (
            self.keyword
            or self.tokens.has(*_NO_LIST)
            or (self.tokens.has("repeat") and self.tokens.has("verb"))  # 每周日做下周计划
            or (says_something(self.tokens) and self.tokens.has("time", "priority", "modal"))
        ):
            return False
        return self.names_the_list or self.tokens.has("loose_task_word", "sorted_by", "of")

    @cached_property
    def follows_a_list(self) -> bool:
        """那明天呢, 低的呢, 其中哪些最急"""
        if not isinstance(self.clause.scene.last_request, ListTasks) or self.keyword:
            return False
        if not (self.asks or self.tokens.has("of", "narrowing") or self.clause.is_the_whole_message):
            return False
        filters = (
            "time", "dated", "priority", "level", "field", "narrowing", "finish", "result", "light_verb", *_FILTERS,
        )  # fmt: skip
        rest = self.tokens.without(*_AROUND_A_FILTER, "copula")
        return bool(rest) and not rest.without(*filters) and bool(self._own_selections[0]) and not self._reports

    @property
    def _reports(self) -> bool:
        return self.tokens.has("finish", "result") and not self.tokens.has("of", "which")

    @cached_property
    def keyword(self) -> str:
        clause, tokens = self.clause, self.tokens
        is_filtered = tokens.has("time", "dated", "priority", *_FILTERS)
        idle = [token for token in tokens if is_bare_verb(token) and not clause.next(token).has(*THINGS)]
        named = tokens.other_than(idle).without(
            "level", "calendar_free", "progress", *["plan_word"] * self.is_about_a_plan, *["coursework"] * is_filtered
        )
        named = named.other_than([self.verb])
        if not names_something(clause, named):
            return ""
        keyword = max(name_in(clause, named).split(GAP), key=lambda piece: (clause.scene.fit(piece), len(piece)))
        return keyword if clause.scene.fit(keyword) or not self._has_idle_words(named) else ""

    def _has_idle_words(self, named: Tokens) -> bool:
        """Unknown words in a question about the list narrow nothing, unless they are set out as what to look for."""
        tokens = self.tokens
        qualifies = any(self.clause.next(token).has("of") for token in named.only(*THINGS))
        if qualifies or named.has("noun") or tokens.has("about", "search", "quoted"):
            return False
        asks_about_a_day = tokens.has("time") and tokens.has("which") and tokens.has("due", "light_verb")
        return (
            asks_about_a_day
            or tokens.has("task_word", "overdue", "status")
            or (tokens.has("which") and tokens.has("loose_task_word"))
        )

    @cached_property
    def is_about_a_plan(self) -> bool:
        """明天有什么计划 asks for tomorrow's tasks."""
        return names_a_plan(self.clause, self.tokens) and not self.tokens.has("time", "dated")

    @property
    def leaves_out(self) -> bool:
        return self.tokens.has("sparing", "excepted")

    @cached_property
    def _own_selections(self) -> list[Selection]:
        tokens = self.tokens.without("calendar_free")
        selections = selections_in(self.clause, tokens, tokens.only("time", "dated"))
        if tokens.has("that_day") and self.clause.shared_date:
            selections[0].due = self.clause.typed(self.clause.shared_date)
        for selection in selections:
            selection.keyword, selection.in_plan = self.keyword, self.is_about_a_plan
            selection.status = self._status(selection)
        return selections

    @cached_property
    def selections(self) -> list[Selection]:
        own, last = self._own_selections, self.clause.scene.last_request
        if self.leaves_out and own[0].priority:
            others = [level for level in get_args(Priority) if level != own[0].priority]
            return [own[0].model_copy(update={"priority": level}) for level in others]
        if isinstance(last, ListTasks) and self.tokens.has("narrowing"):
            return [last.selection.model_copy(update=selection.model_dump(exclude_defaults=True)) for selection in own]
        return own

    def _status(self, selection: Selection) -> StatusFilter | None:
        tokens = self.tokens
        statuses = {token.senses["status"] for token in tokens.only("status")}
        carried_through = tokens.has("finish", "result", "light_verb", "did") and tokens.has(
            "le", "already", "did", "over"
        )
        speaks_of_done = carried_through and not tokens.has("modal", "overdue")
        if tokens.has("including"):
            return "pending" if tokens.has("negator") else "all"
        if len(statuses) > 1 or (statuses == {"pending"} and speaks_of_done and tokens.has("result", "finish")):
            return "all"
        if selection.status or speaks_of_done:
            return selection.status or ("pending" if tokens.has("negator") else "done")
        return "all" if tokens.has("every") and not selection and not tokens.has("open_tasks") else None
