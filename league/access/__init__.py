"""Accounts and sign-in links."""
