import json
from pathlib import Path

import pytest

from failuremap.browser.site.destination import MARK, publish
from failuremap.core.errors import InputError
from tests.support import cli


def folder_with(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != MARK)
    return {p.relative_to(folder).as_posix(): p.read_text(encoding="utf-8") for p in paths}


OLD = {"index.html": "old", "files/gone.ipynb": "old", "dropped.js": "old"}
NEW = {"index.html": "new", "files/added.ipynb": "new", "extra.js": "new"}


@pytest.fixture
def earlier(tmp_path):
    publish(folder_with(tmp_path / "old", OLD), tmp_path / "site")
    return tmp_path / "site"


@pytest.fixture
def built(tmp_path):
    return folder_with(tmp_path / "new", NEW)


def test_an_earlier_site_is_replaced_and_what_was_put_beside_it_stays(earlier, built):
    own = {"CNAME": "example.org", ".git/HEAD": "ref", "slides/one.html": "mine"}
    publish(built, folder_with(earlier, own))
    assert files_in(earlier) == NEW | own


def test_an_empty_clone_may_take_a_site(tmp_path, built):
    clone = folder_with(tmp_path / "pages", {".git/HEAD": "ref"})
    publish(built, clone)
    assert files_in(clone) == NEW | {".git/HEAD": "ref"}


def test_a_file_of_the_users_is_not_written_over(earlier, built):
    folder_with(earlier, {"extra.js": "mine"})
    with pytest.raises(InputError, match="extra.js is not the earlier site's"):
        publish(built, earlier)
    assert files_in(earlier) == OLD | {"extra.js": "mine"}


@pytest.mark.parametrize("name", ["index.html", "files/mine.ipynb"])
def test_a_file_that_was_changed_or_added_inside_the_site_is_not_lost(earlier, built, name):
    folder_with(earlier, {name: "mine"})
    with pytest.raises(InputError, match=Path(name).name):
        publish(built, earlier)
    assert files_in(earlier) == OLD | {name: "mine"}
    (earlier / name).unlink()
    publish(built, earlier)
    assert files_in(earlier) == NEW


def test_a_site_whose_mark_has_no_digests_is_replaced(tmp_path, built):
    mark = {"format": 1, "written": ["dropped.js", MARK, "files", "index.html"]}
    publish(built, site := folder_with(tmp_path / "site", OLD | {MARK: json.dumps(mark)}))
    assert files_in(site) == NEW


@pytest.mark.parametrize("mark", [None, "", "[]", '{"format": 2, "written": ["index.html"]}'])
def test_any_other_folder_is_refused_before_the_build(tmp_path, mark):
    folder_with(tmp_path, {"index.html": "mine"} | ({} if mark is None else {MARK: mark}))
    result = cli("site", "-o", tmp_path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "is not a site that this command made" in result.stderr
    assert files_in(tmp_path) == {"index.html": "mine"}


@pytest.mark.parametrize("failing", range(8))
@pytest.mark.parametrize("error", [PermissionError, KeyboardInterrupt])
def test_a_failure_at_any_move_leaves_the_old_site(earlier, built, monkeypatch, failing, error):
    rename, moves = Path.rename, []

    def refuse_one(source, target):
        moves.append(source)
        if len(moves) == failing + 1:
            raise error
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", refuse_one)
    with pytest.raises(error):
        publish(built, earlier)
    assert files_in(earlier) == OLD
    publish(built, earlier)
    assert files_in(earlier) == NEW
