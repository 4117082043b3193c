"""The manual's own configuration of nginx, with HTTPS and a password, on another port."""

import contextlib
import os
import re
import shutil
import socket
import ssl
import subprocess

import httpx
import pytest

PASSWORD = "teacher", "apples"
AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    {}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def proxied(serve, root, tmp_path, until, client_of):
    """A server whose `url` is at `family.lan`, and whose `client` goes there through nginx."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    programs = [shutil.which(name, path=path) for name in ("nginx", "htpasswd", "openssl")]
    if not all(programs):
        give_up = pytest.fail if os.environ.get("REQUIRE_NGINX") else pytest.skip
        give_up("these tests need nginx, htpasswd and openssl on the PATH")
    nginx, htpasswd, openssl = programs
    certify = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=family.lan"
        " -addext subjectAltName=IP:127.0.0.1 -out example.org.crt -keyout example.org.key"
    )
    for command in ([openssl, *certify.split()], [htpasswd, "-cb", "ladders.passwords", *PASSWORD]):
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    host = f"family.lan:{(port := free_port())}"
    server = serve("--url", f"https://{host}/ladders", port=free_port())
    manual = (root / "docs/hosting.md").read_text("utf-8")
    block = re.search(r"```text\n(server \{.*?)```", manual, re.DOTALL)[1]
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "server_name example.org": "server_name family.lan",
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "/etc/ssl": str(tmp_path),
        "/etc/nginx": str(tmp_path),
    }.items():
        assert theirs in block
        block = block.replace(theirs, ours)
    (tmp_path / "nginx.conf").write_text(AROUND.format(block))

    server.client.close()
    server.url = f"https://{host}/ladders"
    server.client = client_of(
        f"https://127.0.0.1:{port}/ladders",
        headers={"Host": host, "Origin": f"https://{host}"},
        verify=ssl.create_default_context(cafile=tmp_path / "example.org.crt"),
    )

    def answers():
        with contextlib.suppress(httpx.ConnectError):
            return server.client.get("/").is_success

    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            until(answers)
            yield server
        finally:
            process.kill()


def make_game(server, **setup):
    setup = {"players": ["Ada", "Ben"], "order": "listed"} | setup
    made = server.client.post("/api/games", json=setup, auth=PASSWORD).raise_for_status().json()
    game = server.game(made["link"])
    game.tokens["host"] = made["host_token"]
    return game


def test_guests_play_with_only_the_link_and_make_no_games(proxied, refusal):
    for path in ("/api/games", "/api/preview"):
        refused = proxied.client.post(path, json={"players": ["Ada"]})
        assert refusal(refused) == (401, "password")
        assert refused.headers["www-authenticate"].startswith("Basic")
    assert proxied.client.get("/api/offer").is_success
    game = make_game(proxied, board={"squares": 8}, rules=["overshoot"])
    assert game.link == f"{proxied.url}/games/{game.id}"

    slashed = proxied.client.get(f"/games/{game.id}/")
    assert httpx.URL(f"{game.link}/").join(slashed.headers["location"]) == game.link
    assert refusal(game.ask("GET", "/table/")) == (404, "not-found")

    game.sit("Ada"), game.sit("Ben")
    assert refusal(game.send("guess")) == (401, "no-such-token")
    with game.stream("/events?since=1") as (_, messages):
        assert game.play() == next(messages)["step"]
    game.finish()

    assert refusal(game.ask("POST", "/rematch", by="Ada")) == (401, "password")
    token = {"X-Token": game.tokens["Ada"]}
    rematch = game.ask("POST", "/rematch", headers=token, auth=PASSWORD).json()
    assert game.at(id=rematch["id"]).play() == 1

    large = proxied.client.post("/api/games", json={"players": " " * 2**21}, auth=PASSWORD)
    assert refusal(large) == (422, "bad-argument")


def test_the_pages_work_there_and_a_private_link_reaches_no_log(proxied, visit, tmp_path):
    untrusted = {"ignore_https_errors": True}
    credentials = dict(zip(["username", "password"], PASSWORD, strict=True))
    home = visit(proxied.url, http_credentials=credentials, **untrusted)
    home.get_by_role("button", name="Start the game").click()
    home.wait_for_url(f"{proxied.url}/games/*")

    game = make_game(proxied)
    game.sit("Ada")
    guest = visit(f"{game.link}/#keys={game.tokens['Ada']}", "phone", **untrusted)
    with game.stream("/events?since=1") as (_, messages):
        guest.get_by_role("button", name="Roll", exact=True).click()
        assert next(messages)["events"][0]["player"] == "Ada"
    log = (tmp_path / "access.log").read_text()
    assert f'"{game.link}"' in log
    assert game.tokens["Ada"] not in log
