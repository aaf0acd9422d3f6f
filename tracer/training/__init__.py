"""From dated texts to a series."""

from tracer.training.pipeline import train_series
from tracer.training.settings import TrainingSettings

__all__ = ["TrainingSettings", "train_series"]
