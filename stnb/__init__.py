"""Spatial transcriptomics methods, written as notebooks. Names load on first use."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__,
    submodules=["datasets", "metrics", "pl", "tl"],
    submod_attrs={"data.readers": ["read"], "data.writers": ["write"], "core.results": ["__version__"]},
)
