"""The installer's checks, with made-up answers from the commands that they ask.

Only functions that change nothing are called here. `.ci/check-installer` runs the whole of it.
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

DEPLOY = Path(__file__).parents[2] / "deploy"
OURS, OURS_6, THEIRS, THEIRS_6 = "203.0.113.7", "2001:db8::7", "198.51.100.9", "2001:db8::9"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it is for Debian and Ubuntu")


def check(function, *arguments, **stubs):
    """The exit status and output of one function. Each stub is the body of a shell function."""
    stubs = dict.fromkeys(["getent", "hostname", "ss", "systemctl", "df"], "false") | stubs
    script = [
        f"source {shlex.quote(str(DEPLOY / 'install.sh'))}",
        *(f"{name}() {{ {body}; }}" for name, body in stubs.items()),
        'read_arguments "$@"',
        function,
    ]
    command = ["bash", "-c", "\n".join(script), "test", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def check_dns(own, found, *options):
    answer = f"printf '%s STREAM\\n' {found}" if found else "return 2"
    return check("check_dns", "league.test", *options, hostname=f"echo {own}", getent=answer)


def listening(port, program):
    line = f'LISTEN 0 511 *:{port} *:* users:(("{program}",pid=9,fd=6))'
    return f"[[ $* != *:{port} ]] || echo '{line}'"


@pytest.mark.parametrize("typed", ["darts.test", "https://Darts.TEST/", "darts.test."])
def test_a_domain_is_taken_as_it_is_likely_to_be_pasted(typed):
    assert check('echo "$domain"', typed) == (0, "darts.test\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["203.0.113.7"], "is not a domain name"),
        (["darts"], "is not a domain name"),
        (["darts.test/league"], "is not a domain name"),
        (["darts.test {\n}"], "is not a domain name"),
        (["league.example.org"], "Give your own name"),
        (["darts.test", "--claim"], "--claim needs a value"),
        (["darts.test", "--claim", "four", "loose"], "put quotes round a phrase"),
        (["darts.test", "--rebuild", "/no/such"], "There is no file /no/such"),
        (["darts.test", "--clam"], "There is no option --clam"),
    ],
)
def test_a_mistake_in_the_arguments_is_named(arguments, message):
    status, said = check("true", *arguments)
    assert status == 1
    assert message in said


@pytest.mark.parametrize(
    ("own", "found"),
    [
        (f"10.0.0.5 {OURS}", OURS),
        (f"{OURS} {OURS_6}", f"{OURS} {OURS_6}"),
        ("172.31.4.4 100.64.0.3 fd00::1", THEIRS),  # behind NAT, it cannot tell
        (OURS, "127.0.1.1"),  # the server is called by the site's name
    ],
)
def test_a_name_that_may_well_point_here_passes(own, found):
    assert check_dns(own, found) == (0, "")


@pytest.mark.parametrize(
    ("own", "found", "advice"),
    [
        (f"10.0.0.5 {OURS}", THEIRS, f"points at {THEIRS}, which is not this server"),
        (OURS, f"{OURS} {THEIRS}", f"set its A record to {OURS}"),
        (OURS, "", "points nowhere"),
        (OURS, f"{OURS} {THEIRS_6}", "Delete that AAAA record"),
        ("10.0.0.5", "10.0.0.5", "the address that your provider shows"),
    ],
)
def test_a_name_that_points_elsewhere_stops_it_with_what_to_do(own, found, advice):
    status, said = check_dns(own, found)
    assert status == 1
    assert advice in said


@pytest.mark.parametrize("options", [["--no-dns-check"], ["--claim", "some words"]])
def test_a_server_too_new_for_its_name_is_installed_all_the_same(options):
    status, said = check_dns(OURS, "", *options)
    assert status == 0
    assert "once the name points here" in said


@pytest.mark.parametrize(("port", "program"), [(80, "apache2"), (443, "nginx"), (8000, "node")])
def test_a_taken_port_is_named_with_the_program_that_has_it(port, program):
    status, said = check("check_ports", "darts.test", ss=listening(port, program))
    assert status == 1
    assert f"Port {port} is taken by {program}" in said


def test_the_sites_own_ports_do_not_stop_a_second_run():
    ours = "; ".join([listening(80, "caddy"), listening(443, "caddy"), listening(8000, "chipout")])
    assert check("check_ports", "darts.test", ss=ours, systemctl="true") == (0, "")


def test_a_site_behind_another_proxy_can_be_upgraded():
    assert check("check_ports", ss=listening(443, "nginx")) == (0, "")


def test_the_disk_must_have_room_for_chipout_and_two_backups(tmp_path):
    def with_free(megabytes):
        function = f"database={tmp_path}/site; check_disk"
        return check(function, df=f"printf 'Avail\\n  {megabytes}\\n'", du="printf '300\\tsite'")

    assert [with_free(megabytes)[0] for megabytes in (999, 1000)] == [1, 0]
    (tmp_path / "site").touch()
    assert "has 1599 MB free, and needs 1600" in with_free(1599)[1]


def test_the_wrapper_passes_on_any_setting_whole_even_under_cron(tmp_path):
    url = "postgres://chipout:p$HOME;`id`@db/chipout?sslmode=require&connect_timeout=3"
    (tmp_path / "chipout.env").write_text(
        f'# Settings\n\nDATABASE_URL={url}\r\nCHIPOUT_MAIL_FROM="Quay League <a@example.org>" '
    )
    runuser = tmp_path / "usr/sbin/runuser"
    runuser.parent.mkdir(parents=True)
    report = "import json, os, sys; print(json.dumps([sys.argv[1:], dict(os.environ)]))"
    runuser.write_text(f"#!{sys.executable}\n{report}")
    runuser.chmod(0o755)
    script = (DEPLOY / "chipout").read_text()
    script = script.replace("/etc/", f"{tmp_path}/").replace("/usr/sbin", str(runuser.parent))
    printed = subprocess.check_output(
        ["/bin/sh", "-c", script, "chipout", "backup", "a b"], env={"PATH": os.devnull}
    )
    arguments, given = json.loads(printed)
    assert arguments == ["-u", "chipout", "--", "/opt/chipout/bin/chipout", "backup", "a b"]
    assert given["DATABASE_URL"] == url
    assert given["CHIPOUT_MAIL_FROM"] == "Quay League <a@example.org>"
