"""The move log as text. docs/move-log.md describes it."""
