import hashlib
import io
import json
import shutil
import tarfile
import zipfile
from base64 import b64encode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from failuremap import course_map, open_lesson
from failuremap.core.errors import InputError
from failuremap.course import index as catalog
from failuremap.course import wheels
from failuremap.course.wheel_files import Unpacked
from failuremap.model.hashes import checks_hash
from failuremap.model.origin import Wheel
from failuremap.notebook.compose import lesson_notebook
from failuremap.workbook import project_folder
from failuremap.workbook.folder import Workbook
from tests.support import cli


def cached():
    return sorted(path.name for path in wheels.cache_folder().glob("*"))


def test_a_workbook_is_made_and_shown_without_any_wheel(offline, tmp_path, monkeypatch):
    monkeypatch.setattr(Unpacked, "_make", lambda _: pytest.fail("a wheel was read"))
    catalog.course.cache_clear()
    folder = tmp_path / "new"
    for command in (["init", folder], ["init", folder], ["status", folder], ["list", "--json"]):
        assert cli(*command).exit_code == 0
    course_map(folder)
    library = [family for family in catalog.course() if family.origin]
    assert len({checks_hash(family) for family in library}) == len(library) > 0
    assert all((folder / family.notebook).exists() for family in library)
    assert not any((folder / family.id).exists() for family in library)
    assert cli("export", library[0].id, "-o", tmp_path / "records").stdout.startswith("Passed over")


def test_the_edition_is_the_same_before_and_after_the_files_are_read(fetched):
    family = Workbook(fetched.workbook).find("too-quiet")
    before = lesson_notebook(family).metadata
    assert "shout" in family.programs["fixed"]
    assert lesson_notebook(family).metadata == before


def test_first_use_fetches_with_progress_and_unpacks_with_licences(published, capsys):
    open_lesson("too-quiet", published.workbook)
    assert "4/4" in capsys.readouterr().err
    assert len(cached()) == 4
    files = {path.relative_to(published.copy).as_posix() for path in published.copy.rglob("*")}
    assert {"licences/shouting/LICENSE", "licences/jsonpointer/LICENSE", "jsonpointer.py"} <= files
    assert not [name for name in files if ".data" in name or "dist-info" in name]
    assert b"\r" not in (published.copy / "shouting" / "__init__.py").read_bytes()


def test_fetch_says_when_a_lesson_needs_nothing():
    result = cli("fetch", "undeliverable-mail")
    assert result.exit_code == 0 and "nothing to fetch" in result.stdout


def test_fetch_replaces_only_a_damaged_wheel(published):
    shutil.copytree(published.index, wheels.cache_folder())
    (wheels.cache_folder() / "shouting-1.1-py3-none-any.whl").write_bytes(b"cut short")
    result = cli("fetch", "too-quiet")
    assert "1/1" in result.stderr
    assert result.stdout.startswith("4 wheels are ready in ")
    assert cli("fetch", "too-quiet").stderr == ""


@pytest.fixture
def one_missing(published):
    shutil.copytree(published.index, wheels.cache_folder())
    (wheels.cache_folder() / "shouting-2-py3-none-any.whl").unlink()
    return published.index / "shouting-2-py3-none-any.whl"


def test_a_wrong_hash_is_named_and_nothing_is_kept(published, one_missing):
    with zipfile.ZipFile(one_missing, "a") as archive:
        archive.writestr("extra.py", "")
    with pytest.raises(InputError, match="shouting 2 .* SHA-256"):
        open_lesson("too-quiet", published.workbook)
    assert len(cached()) == 3
    assert [path.name for path in published.workbook.iterdir()] == ["lessons"]


def test_without_a_wheel_no_set_up_script_runs_and_no_verdict_is_given(published, one_missing):
    one_missing.unlink()
    script = f"open({str(published.workbook / 'ran')!r}, 'w')".encode()
    with tarfile.open(published.index / "shouting-2.tar.gz", "w:gz") as archive:
        member = tarfile.TarInfo("shouting-2/setup.py")
        member.size = len(script)
        archive.addfile(member, io.BytesIO(script))
    result = cli("check", "too-quiet", published.workbook)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Could not fetch shouting 2" in result.stderr
    assert not (published.workbook / "ran").exists()


@pytest.mark.parametrize("setting", ["PIP_CONSTRAINT", "PIP_REQUIRE_HASHES"])
def test_pips_rules_for_installing_do_not_stop_a_fetch(published, monkeypatch, setting):
    constraints = published.workbook / "constraints.txt"
    constraints.write_text("shouting==9\n", encoding="utf-8")
    monkeypatch.setenv(setting, str(constraints) if setting == "PIP_CONSTRAINT" else "1")
    result = cli("fetch", "too-quiet")
    assert (result.exit_code, len(cached()), len(result.stderr.splitlines())) == (0, 4, 1)


def test_the_index_in_pips_file_is_used_with_its_password(published, monkeypatch):
    class Index(SimpleHTTPRequestHandler):
        def do_GET(self):
            if self.headers["Authorization"] != "Basic " + b64encode(b"me:secret").decode():
                return self.send_error(401)
            self.path = self.path.split("/", 3)[3] or "/"  # Each project's page lists all files.
            super().do_GET()

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Index, directory=published.index))
    Thread(target=server.serve_forever, daemon=True).start()
    settings = published.workbook / "pip.conf"
    monkeypatch.setenv("PIP_CONFIG_FILE", str(settings))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    for name in ("PIP_NO_INDEX", "PIP_FIND_LINKS", "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL"):
        monkeypatch.delenv(name, raising=False)
    with server:
        for password, code in (("mistyped", 2), ("secret", 0)):
            index = f"http://me:{password}@127.0.0.1:{server.server_port}/simple"
            text = f"[download]\nindex-url = {index}\nextra-index-url =\nfind-links =\n"
            settings.write_text(text, encoding="utf-8")
            result = cli("fetch", "too-quiet")
            assert result.exit_code == code and password not in result.output
        server.shutdown()
    assert len(cached()) == 4


def test_interrupted_unpacking_is_completed_next_time(fetched, monkeypatch):
    write = project_folder.write_whole

    def interrupted(path, text):
        if path.name == "marks.py":
            raise KeyboardInterrupt
        write(path, text)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(project_folder, "write_whole", interrupted)
        open_lesson("too-quiet", fetched.workbook)
    assert open_lesson("too-quiet", fetched.workbook).run("a") == "a!"


def test_a_cache_that_cannot_be_written_names_the_remedy(published, one_missing, monkeypatch):
    wheels.cache_folder().rename(published.workbook / wheels.IN_WORKBOOK)
    wheels.cache_folder().touch()
    assert "set FAILUREMAP_CACHE" in cli("fetch", "too-quiet").stderr


def test_a_workbook_with_its_wheels_needs_no_cache_or_network(fetched):
    wheels.bring_wheels(fetched.workbook, [Workbook(fetched.workbook).find("too-quiet")])
    shutil.rmtree(wheels.cache_folder())
    assert open_lesson("too-quiet", fetched.workbook).run("a") == "a!"


def test_sources_gives_whole_releases_that_check_accepts(fetched):
    assert cli("sources", "too-quiet", "-o", "out").exit_code == 0
    assert "lower" in (fetched.workbook / "out/fixed/shouting/__init__.py").read_text("utf-8")
    lines = cli("check", "too-quiet", "--json", "out/attempt", "out/fixed").stdout.splitlines()
    assert [json.loads(line)["passed"] for line in lines] == [False, True]


@pytest.mark.parametrize("name", ["../up.py", "/root.py", "a/../../up.py", "C:/drive.py"])
def test_a_wheel_cannot_write_outside_the_folder(offline, name):
    path = wheels.cache_folder() / "odd-1-py3-none-any.whl"
    path.parent.mkdir(parents=True)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(name, "")
    wheel = (Wheel("odd", "1", hashlib.sha256(path.read_bytes()).hexdigest()),)
    with pytest.raises(InputError, match="outside the lesson's folder"):
        dict(Unpacked(wheel, wheel, {}))
