"""The third stage: saving a plan, and undoing it."""
