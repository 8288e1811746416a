import gc
import pkgutil
import re
from importlib import import_module

import pytest

from guanjia import agents
from guanjia.core.patterns import LazyPattern, regex


def test_a_pattern_is_compiled_by_its_first_use_with_its_flags() -> None:
    broken = regex("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("a")
    assert regex("a+", re.IGNORECASE).findall("aA b A") == ["aA", "A"]


def test_every_pattern_of_the_agents_compiles() -> None:
    for module in pkgutil.walk_packages(agents.__path__, "guanjia.agents."):
        import_module(module.name)
    patterns = [each for each in gc.get_objects() if type(each) is LazyPattern and each.pattern != "("]
    assert len(patterns) > 100
    assert all(each.groups >= 0 for each in patterns)
