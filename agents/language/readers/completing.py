"""A task is done: by command (勾掉), or as news (写完了, 交过了, submitted)."""

from dataclasses import dataclass
from functools import cached_property

from guanjia.agents.language.clause import Clause, Reading
from guanjia.agents.language.matching import Fit, Match
from guanjia.agents.language.names import name_in
from guanjia.agents.language.references import Target
from guanjia.agents.language.requests import MarkTask
from guanjia.agents.language.targets import is_known, targets_in
from guanjia.agents.language.tokens import CONTENT, NOTHING, PADDING, THINGS, Token, Tokens
from guanjia.core.patterns import regex
from guanjia.core.text import fold

_CARRIED_THROUGH = ("完", "完了", "好了", "完毕", "妥了")  # these make a verb of an unknown word before them
_BEFALLS = ("到", "丢", "来", "坏")
_A_PART = regex(r"(?:第|前)[\d一二两三四五六七八九十]+(?:[段题问步页]|部分|小节|道)|初稿|草稿")
_LOOSE_FORMS = ("weekday", "day", "month_day", "none")  # may as well be past


def read_complete(clause: Clause) -> Reading | None:
    for segment in reversed(clause.segments):
        tokens = segment.tokens
        finished = _finish_words(tokens)
        if trigger := _command(tokens) or finished.head or _news(tokens):
            completion = _Completion(clause, trigger, targets_in(clause, trigger, finished))
            requests = [MarkTask(kind="complete_task", target=target) for target in completion.targets]
            return Reading("complete", list(requests), trigger, completion.cues())
    return None


def _command(tokens: Tokens) -> Token:
    mark = tokens.first("mark")
    marks_it_done = mark and tokens.after(mark).has("finish", "off", "status") and not tokens.has("reopen")
    return tokens.first("complete") or (mark if marks_it_done else NOTHING)


def _finish_words(tokens: Tokens) -> Tokens:
    """完成 and "done", except as a filter: 已完成的任务."""
    words = (token for token in tokens.only("finish", "status") if not token.means("status", "pending"))
    return Tokens(token for token in words if not _is_a_filter(tokens, token))


def _is_a_filter(tokens: Tokens, finish: Token) -> bool:
    following = tokens.next(finish)
    return following.has("of") or (following.has("task_word") and finish is not tokens.opening())


def _news(tokens: Tokens) -> Token:
    """The word that says that something was carried through."""
    is_a_complaint = any(token.text.startswith("太") for token in tokens)  # 太难了
    if is_a_complaint or not tokens.has("did", "le", "over", "result", "already"):
        return NOTHING
    news = next((token for token in tokens if _is_news(tokens, token)), NOTHING)
    last = tokens.without(*PADDING).last
    if not news and last.has("le") and tokens.only("verb").without("show", "delete", "cancel", "change_to", "later"):
        news = last  # 书还给图书馆了
    return NOTHING if tokens.next(news).has("of") else news


def _is_news(tokens: Tokens, token: Token) -> bool:
    before, after = tokens.previous(token), tokens.next(token)
    if after.has("duration") and tokens.next(after).has("of") and tokens.after(after).has("over", "le"):
        return False  # 拖了三天的… only describes the task
    if token.has("did"):
        return not token.has("have") or after.has("article")
    if token.has("already"):
        leads_to_a_verb = after.has("verb") or (after.has("object_marker") and tokens.last.has("verb", "light_verb"))
        return leads_to_a_verb and not token.is_english and (not token.has("recent") or token.text == "刚")
    if not token.has("le", "over", "result"):
        return False
    follows_a_verb = before.has("verb") and not before.has("show", "delete", "cancel")
    ends = not tokens.after(token).without(*PADDING, "le", "question", "rising", "finish")
    if token.has("le", "over") and (
        follows_a_verb or (before.has("result") and tokens.previous(before).has("verb", "text"))
    ):
        return True
    if token.text in _CARRIED_THROUGH and before.has(*CONTENT):
        return ends or token.has("over") or tokens.has("le", "already")
    if token.has("result") and follows_a_verb:
        if before.has("change_to") and not tokens.has("le", "already"):
            return False  # 一起改掉 asks for a change
        return tokens.last.has("le") or tokens.has("already") or (ends and not token.has("verb"))
    return ends and bool(before) and (token.has("over") or (token.has("le") and tokens.has("already")))


@dataclass(frozen=True)
class _Completion:
    clause: Clause
    trigger: Token
    targets: list[Target]

    @cached_property
    def around(self) -> Tokens:
        return self.clause.around(self.trigger)

    @cached_property
    def matches(self) -> list[Match]:
        return [match for target in self.targets for match in self.clause.scene.matches(target.words)]

    def cues(self) -> dict[str, bool]:
        known, target = is_known(self.clause, self.targets), self.targets[0]
        if self.around.head.has("both") and target.words and not self.matches and not self.around.has("task_word"):
            known = False  # 都过糊涂了
        cues = {
            "names a task": known,
            "about the task just spoken of": bool(self.clause.scene.focus) and not (target.is_named or target.every),
            "nearly names a task": not known and bool(self.matches),
        }
        if self.trigger.has("complete", "mark"):
            return {"told to mark it done": True} | cues
        return (
            {"says it is done": True}
            | cues
            | {
                "still to do": self.is_planned,
                "only partly done": self.is_partial,
                "an unknown doer": self.has_unknown_doer,
                "an unknown owner": self.has_unknown_owner,
                "only hearsay": self.is_hearsay,
                "only what befell it": self.only_befell_it,
                "may be only setting out": self.sets_out,
                "names a part that the title lacks": self.names_a_part,
                "another verb than the task's": bool(self.matches) and all(match.other_verb for match in self.matches),
                "a loose name and a bare 了": self.is_bare_news and self.is_loosely_named,
                "a bare imperative": self.trigger.text == "finish" and bool(target.words),
            }
        )

    @property
    def is_bare_news(self) -> bool:
        return self.trigger.has("le") and not self.around.has("result", "already")

    @property
    def is_loosely_named(self) -> bool:
        return bool(self.matches) and all(match.fit < Fit.FULL and not match.same_verb for match in self.matches)

    @property
    def is_partial(self) -> bool:
        """写了一半, 写了两页, 写了两小时."""
        if self.around.has("unfinished", "starting"):
            return True
        after = self.around.after(self.trigger).without("particle")
        if self.trigger.has("finish", "did", "over") or (self.trigger.has("result") and self.trigger.text == "完"):
            return False
        is_the_whole_task = any(match.fit == Fit.EXACT for match in self.matches) and not after.has("duration", "time")
        return after.has("quantity", "duration", "time", "money", "number") and not is_the_whole_task

    @property
    def has_unknown_doer(self) -> bool:
        """怡君已经缴费了, "Tom submitted the report": the sentence opens with a word that is in no title."""
        doer = self.around.opening("time")
        following = self.around.next(doer)
        acts = following.has("object_marker", "already") or (following is self.trigger and following.is_english)
        has_its_own_object = self.around.after(following).has(*THINGS)
        return doer.has("text") and acts and has_its_own_object and not self.clause.scene.fit(doer.text)

    @property
    def has_unknown_owner(self) -> bool:
        """同组实习生的报告 may not be the user's."""
        owner = self.around.before(self.around.first("of"))
        is_unknown = owner.has("text", "someone") and not owner.has("authority", "told", "dated", "me", "id")
        return is_unknown and bool(self.matches) and not self.clause.scene.fit(name_in(self.clause, owner))

    @property
    def only_befell_it(self) -> bool:
        """快递到了 and 作业丢了 are no one's doing."""
        deed = self.around.previous(self.trigger) if self.trigger.has("le") else self.trigger
        is_alone = deed.text.endswith(_BEFALLS) and not self.around.previous(deed).has("verb")
        return is_alone and not any(deed.text[-1] in match.task.title for match in self.matches)

    @property
    def sets_out(self) -> bool:
        """我去写作文了 is said on the way there."""
        words = self.around.without("filler", "particle", "emoji")
        goes = words.head.has("me") and words.at(1).text == "去" and words.at(2).has("verb")
        return goes and self.trigger is words.last and self.is_bare_news and not words.at(3).has("le")

    @property
    def names_a_part(self) -> bool:
        """第三题做完了, where the task is the whole exercise."""
        part = _A_PART.search(fold(self.around.typed(self.clause.message)))
        return bool(part and self.matches) and not any(_A_PART.search(each.task.title) for each in self.matches)

    @property
    def is_hearsay(self) -> bool:
        """室友说表交了. A teacher who says so knows."""
        before = self.around.before(self.trigger)
        return before.has("told") and before.before(before.first("told")).has("someone")

    @property
    def is_planned(self) -> bool:
        """明天得把报告交了 is still to do."""
        around = self.around
        modals = around.before(self.trigger).only("modal", "want").without(*["plan_word"] * bool(self.matches))
        modals = Tokens(each for each in modals if not (each.has("plan_word") and around.previous(each).has("of")))
        if any(not modal.has("verb") or around.next(modal).has("verb", "object_marker") for modal in modals):
            return True
        is_a_condition = around.after(self.trigger).without("le", "result").head.text.startswith("才")  # 写完了才…
        if is_a_condition or around.has("remember", "repeat") or any(token.text == "应该是" for token in around):
            return True
        is_past_tense = self.trigger.text in ("done", "finished", "completed") or self.trigger.has("did")
        return not (is_past_tense or around.has("already")) and any(map(self._points_ahead, around.only("time")))

    def _points_ahead(self, time: Token) -> bool:
        mention, scene = time.mention, self.clause.scene
        if mention is None or mention.deadline or (mention.start > scene.today and mention.form not in _LOOSE_FORMS):
            return True
        if not self.clause.is_ahead(time):
            return False
        if not self.around.has("le", "over"):
            return True
        evening_is_ahead = "晚" in time.text and scene.now.hour < 19
        return self.around.has("object_marker") and (
            mention.end > scene.today or evening_is_ahead
        )  # 今天把书还了 reports
