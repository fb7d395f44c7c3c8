"""Accounts, sign-in links and passwords."""
