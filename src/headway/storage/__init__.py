"""Model files, and the cache through which lessons share trained models."""

from headway.storage.cache import cache_folder, fit_cached
from headway.storage.left_out import LeftOut
from headway.storage.model import Model, State, load, sources

__all__ = ["LeftOut", "Model", "State", "cache_folder", "fit_cached", "load", "sources"]
