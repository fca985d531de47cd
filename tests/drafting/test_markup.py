from tests.drafting.scoring import drafted, write_home, wrong_verdicts


def test_records_named_like_text_runs_keep_their_attributes_guarded(tmp_path):
    def home(*items):
        return {"list.xml": "<list>" + "".join(f'<i n="{n}">{text}</i>' for n, text in items) + "</list>"}

    seed, end = home((1, "apples"), (2, "beans"), (3, "corn")), home((1, "apples"), (3, "corn"))
    result = drafted(tmp_path, "Remove beans from list.xml.", seed=seed, end=end)
    states = {"pass": tmp_path / "end", "fail": write_home(tmp_path / "wrong", home((9, "apples"), (3, "corn")))}
    assert wrong_verdicts(result, tmp_path, states) == []
