"""The Chipout web app: one folder a feature."""
