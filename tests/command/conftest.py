import pytest
from program import answer, write

CODES = {"unbeatable": 0, "no-loss-found": 0, "beatable": 1, "faulty": 1, "not-checked": 2}


@pytest.fixture
def judge(tmp_path):
    """Checks a whole program, made of these files, and expects this verdict and no change to its folder."""
    def judged(verdict, files, *options, player=None, **more):
        write(tmp_path, files)
        before = sorted(tmp_path.rglob("*"))
        report = answer("check", player or next(iter(files)), *options, code=CODES[verdict], cwd=tmp_path, **more)
        assert report["verdict"] == verdict, report
        assert sorted(tmp_path.rglob("*")) == before
        return report
    return judged
