"""Spreadsheets. An import has three stages, and only the last one writes.

parse   a file becomes blocks of typed rows, and every cell is used or marked as left out
match   those rows are set against the season, giving a plan of what would change
apply   the plan is saved under the league's lock, with a journal by which to undo it
"""
