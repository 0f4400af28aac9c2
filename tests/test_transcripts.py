import shutil
from pathlib import Path

import pytest

from tests.parity.replay import replay

TRANSCRIPTS = Path(__file__).parent / "transcripts"


@pytest.mark.parametrize(
    "path", sorted(TRANSCRIPTS.rglob("*.transcript")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_rlike_answers_as_r_did(path):
    for file in path.parent.iterdir():
        if file.is_file() and file.suffix != ".transcript":
            shutil.copyfile(file, file.name)
    reports = replay(path)
    assert not reports, "\n\n".join(reports)
