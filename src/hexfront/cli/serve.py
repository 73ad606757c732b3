"""`serve`, and `backup` and `restore` for the games that it keeps."""

from pathlib import Path

import click

from hexfront.cli.output import PATH, stoppable
from hexfront.cli.play import patience_option
from hexfront.session import backups
from hexfront.session.database import FILE_NAME, default_folder

_data = click.option("--data", type=PATH, metavar="DIR", help="Where games are kept.")


@click.command()
@click.option(
    "--host", default="127.0.0.1", help="Where to listen; 0.0.0.0 shares games on the local network."
)
@click.option("--port", type=click.IntRange(0, 65535), default=8045, help="The port; 0 is any that is free.")
@click.option("--url", default="", help="Share games at this address, with --caddy or behind a proxy.")
@click.option("--caddy", is_flag=True, help="Run Caddy in front, which gets a certificate for --url.")
@click.option(
    "--tunnel", type=click.Choice(["tailscale", "cloudflare"]), help="Share games through a tunnel."
)
@click.option("--proxy", multiple=True, metavar="ADDRESS", help="Believe this proxy's forwarded headers.")
@click.option(
    "--notify",
    multiple=True,
    metavar="SERVICE",
    envvar="HEXFRONT_NOTIFY",
    help="Let players be told of their move by push, discord, ntfy or mailtos://... Repeat it for each.",
)
@_data
@click.option(
    "--backups",
    "backups_in",
    type=PATH,
    metavar="DIR",
    show_default="backups, in the data folder",
    help="Where backups are kept.",
)
@click.option("--backup-hours", type=click.FloatRange(0), default=24, help="Between backups; 0 for none.")
@click.option("--backups-kept", type=click.IntRange(1), default=7, help="Older ones are deleted.")
@click.option("--bot", multiple=True, metavar="MODULE:CLASS", help="Offer a bot of your own as an opponent.")
@patience_option
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
def serve(
    host: str,
    port: int,
    url: str,
    caddy: bool,
    tunnel: str | None,
    proxy: tuple[str, ...],
    notify: tuple[str, ...],
    data: Path | None,
    backups_in: Path | None,
    backup_hours: float,
    backups_kept: int,
    bot: tuple[str, ...],
    patience: float,
    no_browser: bool,
) -> None:
    """Play, or referee a game on the table, in your browser."""
    from hexfront.server import launch
    from hexfront.session.seats.computers import admit

    folder, sharing = data or default_folder(), launch.Sharing(url, caddy, tunnel, proxy, notify)
    schedule = backups.Schedule(backups_in or folder / "backups", backup_hours, backups_kept)
    for name in bot:
        admit(name, patience)
    with stoppable():
        launch.serve(host, port, folder, not no_browser, sharing, schedule if backup_hours else None)


@click.command()
@click.argument("file", type=PATH, help="The copy to make.")
@_data
def backup(file: Path, data: Path | None) -> None:
    """Copy the server's database, even while it runs."""
    backups.back_up((data or default_folder()) / FILE_NAME, file)
    click.echo(f"Wrote {file}. It holds every secret and link, so keep it to yourself.")


@click.command()
@click.argument("file", type=PATH, help="A backup.")
@_data
def restore(file: Path, data: Path | None) -> None:
    """Put a backup in place of the server's database."""
    aside = backups.restore(file, folder := data or default_folder())
    click.echo(f"Restored {file} to {folder}.")
    if aside:
        click.echo(f"The database that was there is now in {aside}.")
