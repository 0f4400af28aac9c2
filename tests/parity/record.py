"""Fill transcripts with R's own answers: python -m tests.parity.record FILE_OR_FOLDER...

Needs R 4.5 with the packages that answer.R loads. Set RSCRIPT if Rscript is not on the path.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.parity import transcript
from tests.parity.to_r import Speller

RSCRIPT = os.environ.get("RSCRIPT", "Rscript")


def ask_r(scratch, *arguments):
    out = scratch / "answer.json"
    command = [RSCRIPT, str(Path(__file__).with_name("answer.R")), *arguments, str(out)]
    subprocess.run(command, check=True, env=os.environ | {"LC_ALL": "C.UTF-8", "TZ": "UTC"})
    return json.loads(out.read_text(encoding="utf-8"))


def record(paths, scratch):
    documents = [transcript.read(path) for path in paths]
    names, jobs = ask_r(scratch, "names"), []
    for path, (_, steps) in zip(paths, documents, strict=True):
        speller = Speller(names)
        jobs.append({"folder": str(path.parent), "statements": [speller.statement(x.source) for x in steps]})
    (scratch / "jobs.json").write_text(json.dumps(jobs), encoding="utf-8")
    answers = ask_r(scratch, "run", str(scratch / "jobs.json"))
    for path, (title, steps), answered in zip(paths, documents, answers, strict=True):
        for step, answer in zip(steps, answered, strict=True):
            step.answer = transcript.tidy(answer["printed"]) + answer["notes"]
            for error in step.notes("Error"):
                print(f"{path.name}: R refused `{step.source}`: {error}")
        transcript.write(path, title, steps)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(transcript.find(sys.argv[1:] or sys.exit(__doc__)), Path(folder))
