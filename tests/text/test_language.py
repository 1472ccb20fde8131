import pytest

from baitap.errors import BaitapError
from baitap.text.language import load_language, shipped_catalogue


def test_a_catalogue_of_the_first_release_loads_though_some_keys_have_gone(tmp_path, monkeypatch):
    now = {"term": {"hint": "Hint", "exercise": "Exercise"}}
    monkeypatch.setattr("baitap.text.language.shipped_catalogue", lambda _: now)
    (own := tmp_path / "fr.toml").write_text(
        '[term]\nhint = "Indice"\nknown = "Connu"\nexercise = "Exercice {number}"\n'
        '[kind]\nchoice = "choix"'
    )
    assert load_language("fr", own).catalogue == {
        "term": {"hint": "Indice", "exercise": "Exercise"}
    }


def test_a_key_that_never_existed_is_refused(tmp_path):
    (own := tmp_path / "fr.toml").write_text('[term]\nhnt = "Indice"')
    assert "hint" in shipped_catalogue("en")["term"]
    with pytest.raises(BaitapError, match=r"term\.hint"):
        load_language("fr", own)
