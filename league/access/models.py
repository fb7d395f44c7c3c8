"""Accounts, and the links, phones and recovery codes that sign them in."""

import secrets
import uuid

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models import Q

from league.common.names import tidy

USERNAME_LENGTH = 150


def new_username() -> str:
    return secrets.token_hex(12)


def plain_username(typed: str) -> str:
    """A name or an e-mail address as it is stored: capitals and stray spaces do not matter."""
    return tidy(typed).lower()


class AccountManager(BaseUserManager["Account"]):
    def known_as(self, name_or_email: str) -> models.QuerySet["Account"]:
        """The account, if any, that signs in with this name or e-mail address."""
        plain = plain_username(name_or_email)
        return self.filter(Q(username=plain) | Q(email=plain)) if plain else self.none()

    def hosts(self) -> models.QuerySet["Account"]:
        return self.filter(is_host=True, is_active=True)

    def get_by_natural_key(self, username: str | None) -> "Account":
        return self.known_as(username or "").get()


class Account(AbstractBaseUser):
    """Whoever holds one invitation, on however many phones. Its username is random, until a
    secretary chooses one to go with a password."""

    # The same in every backup, whereas a row's number can be given out again after a restore.
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    username = models.CharField(max_length=USERNAME_LENGTH, unique=True, default=new_username)
    email = models.EmailField("e-mail address", max_length=USERNAME_LENGTH, blank=True)
    name = models.CharField(max_length=120)
    password_changed_at = models.DateTimeField(null=True, blank=True, editable=False)
    is_active = models.BooleanField(default=True)
    may_start_league = models.BooleanField(default=False)
    is_host = models.BooleanField(default=False, help_text="May open the host's page.")

    objects = AccountManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["email"], condition=~Q(email=""), name="one_email_each")
        ]

    def __str__(self) -> str:
        return self.name


class SignInLink(models.Model):
    """A link that signs in as an account. Only the hash of its secret is stored."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="links")
    secret_hash = models.CharField(max_length=64, unique=True)
    single_use = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Link for {self.account}"


class SignedInPhone(models.Model):
    """Ties a session to its account, so that the number of phones can be limited."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="phones")
    session_key = models.CharField(max_length=40)

    def __str__(self) -> str:
        return f"A phone of {self.account}"


class RecoveryCode(models.Model):
    """A code, kept on paper, that gets its owner back in. Only its hash is stored."""

    account = models.OneToOneField(Account, models.CASCADE, related_name="recovery_code")
    code_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Recovery code for {self.account}"


class PasswordAttempt(models.Model):
    """A recent try at a password or a recovery code that has not proved right."""

    key = models.CharField(max_length=64, db_index=True)
    made_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Attempt at {self.made_at}"
