"""The forecast of one fight, or of a whole night."""

from .screen import ForecastScreen

__all__ = ["ForecastScreen"]
