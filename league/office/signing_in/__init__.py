"""The secretary's side of signing in: links to hand out, a password and a recovery code."""
