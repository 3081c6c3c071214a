import secrets
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection, transaction

from accounts.models import Token, User, users_called


class Command(BaseCommand):
    help = "Makes an account, and prints its API token as the last line."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="The name to log in with.")
        parser.add_argument("--password", help="Without it, one is made up and printed.")

    def handle(self, *args: Any, name: str, password: str | None, **options: Any) -> None:
        if User._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", interactive=False, verbosity=0)
        chosen = secrets.token_urlsafe(12) if password is None else password
        user = User(username=name, name=name)
        user.set_password(chosen)
        with transaction.atomic():
            validate(user, chosen)
            user.save()
            _, secret = Token.objects.issue(user=user, name="roundkeeper adduser")
        self.stdout.write(f"Made the account {name}.")
        if password is None:
            self.stdout.write(f"Its password is {chosen}")
        self.stdout.write(f"Its API token, which is shown only this once:\n{secret}")


def validate(user: User, password: str) -> None:
    if users_called(user.username).exists():
        raise CommandError(f"There is already an account called {user.username}.")
    try:
        user.full_clean()
        validate_password(password, user)
    except ValidationError as error:
        raise CommandError(" ".join(error.messages)) from None
