from pathlib import Path
from typing import Any

import pytest

from guanjia import SetupError
from guanjia.settings import Settings, load_settings

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture
def dotenv(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


def test_arguments_win_over_the_environment_which_wins_over_the_file(
    dotenv: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    dotenv.write_text("GUANJIA_USER=小明\nGUANJIA_MODE=llm\nGUANJIA_TIMEZONE=UTC\nOTHER=1\n", encoding="utf-8-sig")
    monkeypatch.setenv("GUANJIA_MODE", "demo")
    monkeypatch.setenv("GUANJIA_TIMEZONE", "Asia/Tokyo")
    settings = load_settings(timezone="Asia/Shanghai", user=None)
    assert (settings.user, settings.mode, settings.timezone) == ("小明", "rules", "Asia/Shanghai")


def test_the_example_file_names_real_settings_and_changes_nothing(dotenv: Path) -> None:
    defaults, example = load_settings(), (ROOT / ".env.example").read_text("utf-8")
    dotenv.write_text(example, encoding="utf-8")
    names = {line.split("=")[0] for line in example.splitlines() if line and not line.startswith("#")}
    assert names <= {
        str(field.validation_alias or f"guanjia_{name}").upper() for name, field in Settings.model_fields.items()
    }
    assert load_settings() == defaults


def test_a_file_in_another_encoding_is_named(dotenv: Path) -> None:
    dotenv.write_text("GUANJIA_USER=小明\n", encoding="utf-16")
    with pytest.raises(SetupError, match="UTF-8"):
        load_settings()


def test_the_data_folder_is_made_absolute(dotenv: Path) -> None:
    assert load_settings(data_dir="here").data_dir == Path.cwd() / "here"
    assert load_settings(data_dir="~/here").data_dir == Path.home() / "here"


@pytest.mark.parametrize("url", ["http://127.0.0.1:8765/mcp", "http://localhost:8765/mcp", "http://[::1]:8765/mcp"])
def test_a_loopback_url_is_a_transport(url: str) -> None:
    assert load_settings(transport=url).transport == url


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"timezone": "Mars/Olympus"}, "Mars/Olympus"),
        ({"timezone": "Asia"}, "时区"),
        ({"mode": "clever"}, "clever"),
        ({"transport": "pigeon"}, "transport"),
        ({"transport": "http://tools.invalid/mcp"}, "本机"),
        ({"transport": "http://localhost:port/mcp"}, "transport"),
        ({"user": " "}, "用户名"),
        ({"user": "a\nb"}, "用户名"),
        ({"user": "x" * 201}, "200"),
        ({"data_dir": ""}, "数据目录"),
        ({"token": "秘密"}, "GUANJIA_TOKEN"),
    ],
)
def test_a_bad_setting_gets_one_sentence_naming_it(setting: dict[str, Any], cause: str) -> None:
    with pytest.raises(SetupError, match=cause) as refusal:
        load_settings(**setting)
    assert refusal.value.message.count("。") == 1
    assert "秘密" not in refusal.value.message
