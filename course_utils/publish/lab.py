"""Starting JupyterLab on a working folder."""

from collections.abc import Sequence
from pathlib import Path

from course_utils.publish.lessons import all_lessons
from course_utils.publish.saving import before_save


def run_lab(folder: Path, options: Sequence[str]) -> None:
    """Serve until stopped. Jupyter's defaults stay: loopback only, with a token."""
    from jupyterlab.labapp import LabApp  # slow to import
    from traitlets.config import Config

    config = Config()
    config.ServerApp.root_dir = str(folder.resolve())
    config.ServerApp.allow_root = True
    config.ContentsManager.pre_save_hook = before_save
    config.LabApp.default_url = f"/lab/tree/{all_lessons()[0].notebook.name}"
    # Nothing is fetched from the internet, and no notice about it covers the lesson.
    config.LabApp.news_url = None
    config.LabApp.app_settings_dir = str(Path(__file__).with_name("lab_settings"))
    config.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
    config.LabApp.extension_manager = "readonly"
    LabApp.initialize_server(list(options), config=config).start()
