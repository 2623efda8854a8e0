"""A site's files include no project folders, so a notebook's first cell writes them."""

import pytest

from failuremap.workbook import project_folder
from failuremap.workbook.project_folder import ProjectFolder
from tests.support import judge_of


def test_a_tab_that_is_closed_while_files_are_laid_out_loses_none(tmp_path, monkeypatch):
    family = judge_of("total-falls-short").family
    project, write_whole, written = ProjectFolder(family, tmp_path), project_folder.write_whole, []

    def close_at_the_fourth(path, text):
        written.append(path)
        if len(written) == 4:
            raise KeyboardInterrupt
        write_whole(path, text)

    monkeypatch.setattr(project_folder, "write_whole", close_at_the_fourth)
    with pytest.raises(KeyboardInterrupt):
        project.update()
    assert all(path.is_relative_to(project.path) for path in written)
    assert [project.update(), project.update()] == ["restored", "current"]
    for name, text in family.starter.files.items():
        assert (project.path / name).read_text(encoding="utf-8") == text
