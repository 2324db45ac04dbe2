"""Every figure of the course, by name. `ALL` lists the live ones and `STILLS` the rest."""

import importlib
import pkgutil

from course_utils.explorer.upload import OwnFile as OwnFile
from course_utils.figures.catalog import ALL, STILLS

for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)

globals().update({figure.__name__: figure for figure in ALL + STILLS})
