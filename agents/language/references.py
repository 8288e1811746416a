"""How a request points to tasks."""

from pydantic import BaseModel, Field

from guanjia.core.records import Priority, StatusFilter


class Selection(BaseModel):
    """A filter on tasks. With nothing set it is falsy."""

    status: StatusFilter | None = None
    due: str = ""  # quoted: 下周, 周五之前
    overdue: bool = False
    undated: bool = False
    priority: Priority | None = None
    keyword: str = ""
    in_plan: bool = False

    def __bool__(self) -> bool:
        return bool(self.model_dump(exclude_defaults=True))


class Target(BaseModel):
    """Which task is meant. With nothing set, it is the one just spoken of."""

    id: int | None = None  # 任务2
    place: int | None = None  # 第二个 is 2, and 最后一个 is -1
    words: str = ""  # 计网那个
    recent: bool = False  # 刚才那个
    among: Selection = Field(default_factory=Selection)  # 周四要交的
    every: bool = False  # all that fit, where otherwise exactly one must
    sparing: list["Target"] = []  # 除了…

    @property
    def is_named(self) -> bool:
        return self.id is not None or self.place is not None or bool(self.words or self.among)
