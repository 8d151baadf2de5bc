from configparser import ConfigParser

from setuptools import find_packages, setup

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
)
