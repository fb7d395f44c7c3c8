"""The Chipout web app: one folder a feature."""

__version__ = "0.2.0"
