import secrets

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


def new_username() -> str:
    return secrets.token_hex(12)


class Account(AbstractBaseUser):
    """Whoever holds one invitation, on however many phones. Nobody types the username."""

    username = models.CharField(max_length=150, unique=True, default=new_username)
    name = models.CharField(max_length=120)
    is_active = models.BooleanField(default=True)
    may_start_league = models.BooleanField(default=False)

    objects = BaseUserManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name


class SignInLink(models.Model):
    """Only the secret's hash is kept, so a copy of the database signs nobody in."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="links")
    secret_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Link for {self.account}"
