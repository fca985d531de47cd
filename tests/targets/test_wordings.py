from reac.targets.wordings import wordings
from reac.task.load import read_task
from tests.targets.folders import write_task


def test_each_wording_has_a_name_of_its_own(tmp_path):
    variants = [{"style": style, "prompt": style.upper()} for style in ("a_b", "a-b-2", "a_b", "base")]
    found = wordings(read_task(write_task(tmp_path, "t", prompt="Own", variants=variants) / "task.json"))
    assert [(wording.name, wording.style, wording.prompt) for wording in found] == [
        ("t", "base", "Own"),
        ("t--a-b", "a_b", "A_B"),
        ("t--a-b-2", "a-b-2", "A-B-2"),
        ("t--a-b-3", "a_b", "A_B"),
        ("t--base", "base", "BASE"),
    ]
