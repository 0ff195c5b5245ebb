import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connections

from classroom.actions.administrators import set_up_link
from nodice_site import data_folder
from nodice_site.problems import CannotContinue, plainly
from nodice_site.serving import addresses
from nodice_site.serving.preparing import prepare
from nodice_site.serving.supervisor import become_supervisor


class Command(BaseCommand):
    help = "Set everything up and serve No Dice! until Ctrl-C."
    # The checks open the database, so `handle` runs them, where it can explain a failure.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 unless you say otherwise")
        parser.add_argument("--lan", action="store_true", help="let other devices connect")
        parser.add_argument("--demo", action="store_true", help="make a class to try it with")
        parser.add_argument(
            "--new-key",
            action="store_true",
            help="carry on though the database's secret key is lost; every card must be renewed",
        )

    def handle(self, *, port: int, lan: bool, demo: bool, new_key: bool, **options: Any) -> None:
        if not 1 <= port <= 65535:
            raise CannotContinue(f"The port must be from 1 to 65535, not {port}.")
        host = "0.0.0.0" if lan else "127.0.0.1"
        addresses.require_free_port(host, port)
        lan_urls = self.open_to_lan(port) if lan else []
        address = settings.NODICE_URL or f"http://127.0.0.1:{port}"

        os.umask(0o077)  # The data folder holds children's names.
        data_folder.require_writable()
        with plainly("No Dice! could not start"), data_folder.in_use():
            self.check()
            prepare(self.say, new_key=new_key)
            if demo:
                call_command("demo", address=address)
            addresses.require_free_port(host, port)  # Again, as preparing can take a while.
            greeting = self.greeting(address, port, lan, lan_urls)
            connections.close_all()
            become_supervisor(host, port, settings.NODICE_WORKERS, greeting)  # type: ignore[misc]

    def open_to_lan(self, port: int) -> list[str]:
        found = addresses.lan_addresses()
        urls = [f"http://{address}:{port}" for address in found]
        settings.NODICE_LAN_URL = settings.NODICE_LAN_URL or next(iter(urls), "")
        # The workers read their settings afresh.
        hosts = [*settings.ALLOWED_HOSTS, *found, *addresses.own_names()]
        os.environ["NODICE_OTHER_HOSTS"] = ",".join(hosts)
        os.environ["NODICE_LAN_URL"] = settings.NODICE_LAN_URL
        return urls

    def greeting(self, address: str, port: int, lan: bool, lan_urls: list[str]) -> str:
        if settings.NODICE_URL:
            reach = f"It is listening on port {port}{'' if lan else ', on this machine only'}."
        elif not lan:
            reach = "Only this machine can open it. Add --lan to let a class in."
        elif lan_urls:
            reach = f"Other devices on this network can open {' or '.join(lan_urls)}"
        else:
            reach = "This machine is on no network, so connect it and start again."
        return (
            f"\nNo Dice! is running at {address}\n{reach}\n"
            f"The data folder is {settings.DATA_DIR}\n"
            f"{self.how_to_set_up(address, lan_urls)}Press Ctrl-C to stop."
        )

    def how_to_set_up(self, address: str, lan_urls: list[str]) -> str:
        link = set_up_link()
        if link is None:
            return ""
        path = link.get_absolute_url()
        elsewhere = lan_urls and not settings.NODICE_URL
        return (
            "\nTo teach your own class, open this link. It makes you the administrator.\n"
            f"It works once, so keep it to yourself.\n  {address}{path}\n"
            + (f"  From another device: {lan_urls[0]}{path}\n" if elsewhere else "")
            + "\n"
        )

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
