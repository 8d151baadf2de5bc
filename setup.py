import shutil
from configparser import ConfigParser
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

NOTEBOOKS = ("nbs/*.ipynb", "nbs/[a-z]*/*.ipynb", "nbs/images/*", "benchmarks/results/*.csv")


class WithNotebooks(build_py):
    """Also put into the wheel what `stnb workshop` copies out."""

    def run(self):
        shutil.rmtree(Path(self.build_lib, "stnb"), ignore_errors=True)  # files since removed
        super().run()
        if not self.editable_mode:
            for path in (path for pattern in NOTEBOOKS for path in Path().glob(pattern)):
                target = Path(self.build_lib, "stnb/notebooks", path)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target)


ini = ConfigParser()
ini.read("settings.ini")
settings = ini["stnb"]
setup(
    version=settings["version"],
    install_requires=settings["requirements"].split(),
    extras_require={
        extra: settings[extra].split()
        for extra in ("app", "cohort", "encoders", "spatialdata", "workshop", "dev")
    },
    packages=find_packages(include=["stnb*"]),
    cmdclass={"build_py": WithNotebooks},
)
