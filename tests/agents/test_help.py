import re
from datetime import date

import pytest
from scenes import NOW, tasks

from guanjia.agents.language.requests import Remark
from guanjia.agents.language.scene import Scene
from guanjia.agents.language.understanding import understand
from guanjia.agents.replies.remarks import tell_remarks
from guanjia.core.operations import RecordRef
from guanjia.core.workload import PlanBrief

PLAN = PlanBrief(id=1, title="线性代数", open=5, first_day=date(2026, 10, 19), last_day=date(2026, 10, 25))
(HELP,) = tell_remarks([Remark(topic="help")], NOW, beside_requests=False)


@pytest.mark.parametrize("example", re.findall("[「“](.+?)[」”]", HELP.zh + HELP.en))
def test_every_example_in_the_help_is_understood(example: str) -> None:
    scene = Scene(
        NOW, tasks("实验报告", "lab report"), [1], records=[RecordRef(kind="transaction", id=1)], plans=[PLAN]
    )
    assert not {request.kind for request in understand(example, scene)} & {"remark", "unsure"}
