"""The format editor: a draft of the season's rules, changed a part at a time."""
