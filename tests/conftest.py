import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import settings

from service.cli.main import main
from service.workspace import Workspace
from tracer.series import Period, write_series

pytest_plugins = ["servers"] if Path(__file__).with_name("servers.py").exists() else []
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs other people's data in ../shared/data, which is not part of the project")
    return folder


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "workspace")


@pytest.fixture
def run(workspace):
    """Runs the command line on `workspace`. It must succeed, or with `fails=True` fail without a traceback."""

    def run(*arguments, fails=False, input=None):
        words = ["--workspace", str(workspace.path), *map(str, arguments)]
        result = CliRunner().invoke(main, words, input=input, catch_exceptions=False)
        assert (result.exit_code != 0) == fails, result.output
        return result

    return run


@pytest.fixture
def make_series(workspace):
    """Stores {first year of a decade: {word: vector}} in `workspace`. Words rank in order of appearance."""

    def make(decades, name="test", shared_space=True, counts=None):
        words = list(dict.fromkeys(word for vectors in decades.values() for word in vectors))
        ids = {word: rank for rank, word in enumerate(words)}
        periods = [
            (
                Period(year, year + 9),
                np.array([ids[w] for w in vectors]),
                np.array([*vectors.values()], float),
            )
            for year, vectors in decades.items()
        ]
        with workspace.change() as change:
            folder = change.add(f"series/{name}", replace=True)
            write_series(folder, name, words, periods, shared_space=shared_space, counts=counts)
        return workspace.series(name)

    return make


@pytest.fixture(scope="session")
def demo_workspace(tmp_path_factory):
    """The demo, built once. Only read it; `demo_copy` may be written."""
    from service.demo import build_demo

    built = Workspace(tmp_path_factory.mktemp("demo") / "workspace")
    build_demo(built)
    return built


@pytest.fixture
def demo_copy(demo_workspace, workspace):
    """`workspace`, filled with the demo."""
    shutil.copytree(demo_workspace.path, workspace.path)
    return workspace


@pytest.fixture(scope="session")
def demo_client(demo_workspace):
    """A test client of the app on the demo."""
    from service.web.app import create_app

    app = create_app(demo_workspace)
    yield app.test_client()
    app.extensions["conceptrace"].pool.close()
