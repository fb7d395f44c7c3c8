#!/usr/bin/env bash
# Takes a Debian 12 or Ubuntu 24.04 server to a running site with https. Run again, it upgrades.
set -euo pipefail

readonly SETTINGS=/etc/chipout.env UNIT=/etc/systemd/system/chipout.service
readonly CADDYFILE=/etc/caddy/Caddyfile WRAPPER=/usr/local/bin/chipout
# CURRENT is a link to one of the RELEASES, each of which is a virtual environment.
readonly CURRENT=/opt/chipout RELEASES=/opt/chipout-releases
# What was last put in /etc, by which to tell whether the host has edited it.
readonly PLACED=/var/lib/chipout-installer
readonly PACKAGES=(ca-certificates caddy curl git python3-venv rclone unattended-upgrades)
readonly EXAMPLE_DOMAIN=league.example.org TRIAL_PORT=8001
readonly LEAST_FREE_MB=1000 BACKUPS_KEPT=3 SECONDS_TO_START=600 SECONDS_FOR_CERTIFICATE=90

usage() {
  cat <<'END'
Usage: install.sh DOMAIN [options]   installs Chipout at https://DOMAIN
       install.sh                    upgrades the site that is here

  --claim PHRASE    print no link: whoever first types PHRASE at https://DOMAIN/host/ is the host
  --offsite REMOTE  send an encrypted copy to this rclone remote every day
  --rebuild FILE    rebuild a lost site from its newest copy, given its recovery file
  --no-dns-check    go on although DOMAIN does not seem to point at this server
END
}

say() { printf '%s\n' "$@"; }
fail() {
  say "$@" >&2
  exit 1
}
chipout() { sh "$source/deploy/chipout" "$@"; }

setting() {
  [ ! -e "$SETTINGS" ] || sed -nE "s/^\s*$1\s*=\s*[\"']?([^\"']*[^\"'[:space:]]).*/\1/p" "$SETTINGS" | tail -1
}

read_arguments() {
  domain='' phrase='' remote='' recovery_file='' dns_must_match=true
  while (($#)); do
    case $1 in
    --claim | --offsite | --rebuild) [ -n "${2-}" ] || fail "$1 needs a value. Try --help." ;;&
    --claim) phrase=$2 dns_must_match=false && shift ;; # a new server has no name pointing at it
    --offsite) remote=$2 && shift ;;
    --rebuild) recovery_file=$(realpath -m -- "$2") && shift ;;
    --no-dns-check) dns_must_match=false ;;
    -h | --help) usage && exit ;;
    -*) fail "There is no option ${1%%=*}. Try --help." ;;
    *)
      [ -z "$domain" ] || fail "Give one domain, and put quotes round a phrase. Try --help."
      domain=${1,,} domain=${domain#http*://} domain=${domain%/} domain=${domain%.}
      [[ $domain =~ ^([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+$ ]] ||
        fail "$1 is not a domain name. Give one like $EXAMPLE_DOMAIN."
      [ "$domain" != "$EXAMPLE_DOMAIN" ] || fail "Give your own name in place of $EXAMPLE_DOMAIN."
      ;;
    esac
    shift
  done
  [ -z "$recovery_file" ] || [ -f "$recovery_file" ] || fail "There is no file $recovery_file."
}

# The checks. They change nothing, and ask nobody but this server's own resolver.

check_system() {
  [ "$(id -u)" = 0 ] || fail "Run this as root: sudo $0"
  local system
  system=$(sed -nE 's/^(ID|VERSION_ID)="?([^"]*)"?/\2/p' /etc/os-release | sort -r | xargs)
  case $system in
  "debian 1"[2-9] | "ubuntu 2"[4-9].*) ;;
  *) fail "This needs Debian 12 or Ubuntu 24.04, and the server has $system. Choose one of those." ;;
  esac
  systemctl show-environment &>/dev/null ||
    fail "systemd is not running here. Use a virtual server, or see Docker in docs/hosting.md."
}

is_public() {
  ! [[ $1 =~ ^(10|127|169\.254|192\.168|172\.(1[6-9]|2[0-9]|3[01]))\. ||
    $1 =~ ^100\.(6[4-9]|[7-9][0-9]|1[01][0-9]|12[0-7])\. || $1 =~ ^(::1$|f[c-e]) ]]
}

# Prints what is wrong with where the name points, if anything.
dns_fault() {
  local address found own=() own_ipv4=''
  for address in $(hostname -I); do
    if is_public "$address"; then
      own+=("$address")
      [[ $address == *:* ]] || own_ipv4=${own_ipv4:-$address}
    fi
  done
  local advice="set its A record to ${own_ipv4:-the address that your provider shows}"
  found=$(getent --no-addrconfig ahosts "$domain" | cut -d' ' -f1 | sort -u) || true
  [ -n "$found" ] || say "$domain points nowhere. Where you bought the name, $advice."
  for address in $found; do
    # A server that is called by the site's name answers for it with a loopback address.
    if [[ " ${own[*]} " == *" $address "* || $address == 127.* || $address == ::1 ]]; then
      continue
    elif [[ $address == *:* ]]; then
      say "$domain points at $address, which is not this server. Delete that AAAA record."
    # Behind a provider's NAT a server cannot see its address. Getting a certificate will tell.
    elif [ -n "$own_ipv4" ] || ! is_public "$address"; then
      say "$domain points at $address, which is not this server. Where you bought the name, $advice."
    fi
  done
}

check_dns() {
  local fault
  fault=$(dns_fault)
  if [ -n "$fault" ] && $dns_must_match; then
    fail "$fault" "A change can take an hour to spread. Then run this again." \
      "If that address does lead here, as a floating one does, add --no-dns-check."
  fi
  [ -z "$fault" ] || say "$fault" "The site will get its certificate once the name points here."
}

check_ports() {
  local port holder
  for port in 80 443 8000 "$TRIAL_PORT"; do
    holder=$(ss -Hltnp "sport = :$port")
    case $port:$holder in
    "$port:" | 80:*'"caddy"'* | 443:*'"caddy"'*) continue ;;
    8000:*) ! systemctl is-active --quiet chipout || continue ;;
    esac
    # A site that is already behind another proxy can still be upgraded.
    if [ -z "$domain" ] && [ "$port" != "$TRIAL_PORT" ]; then continue; fi
    holder=$(sed -nE '1s/.*\(\("([^"]+)".*/\1/p' <<<"$holder")
    fail "Port $port is taken by ${holder:-another program}, and Chipout needs it." \
      "If you do not need that, stop it for good: systemctl disable --now ${holder:-NAME}"
  done
}

check_disk() {
  local folder free needed=$LEAST_FREE_MB
  # An upgrade takes two backups.
  if [ -e "$database" ]; then needed=$((needed + 2 * $(du -m "$database" | cut -f1))); fi
  for folder in /opt /var/lib; do
    free=$(df --output=avail -m "$folder" | tail -1 | tr -d ' ')
    ((free >= needed)) || fail "The disk that holds $folder has $free MB free, and needs $needed." \
      "Delete something, or give the server a bigger disk."
  done
}

check_domain_is_the_sites() {
  local url
  url=$(setting CHIPOUT_URL)
  [ -n "$url$domain" ] || fail "$(usage)"
  if [ -n "$url" ] && [ -n "$domain" ] && [ "${url%/}" != "https://$domain" ]; then
    fail "This server's site is at $url, and every link that has been handed out leads there." \
      "To move it all the same, change CHIPOUT_URL in $SETTINGS, and run this again."
  fi
}

# Installing.

# Starts again as the newer installer, if the checkout's branch has moved on.
fetch_source() {
  local before git=(git -c safe.directory="$source" -C "$source")
  [ -z "${INSTALLER_HAS_FETCHED-}" ] && "${git[@]}" rev-parse '@{upstream}' &>/dev/null || return 0
  before=$("${git[@]}" rev-parse HEAD)
  "${git[@]}" pull --quiet --ff-only ||
    fail "The new release could not be fetched into $source. Nothing has changed."
  [ "$("${git[@]}" rev-parse HEAD)" = "$before" ] ||
    INSTALLER_HAS_FETCHED=true exec "$source/deploy/install.sh" "$@"
}

install_packages() {
  [ "$(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ] || return 0
  say "Installing $*."
  local apt=(env DEBIAN_FRONTEND=noninteractive NEEDRESTART_SUSPEND=1 apt-get -qq
    -o DPkg::Lock::Timeout=600 -o Dpkg::Options::=--force-confold)
  # A new server is often busy with its own updates, and `update` does not wait for them.
  for _ in {1..20}; do
    if "${apt[@]}" update &>"$scratch/apt" || ! grep -q lock "$scratch/apt"; then break; fi
    sleep 15
  done
  "${apt[@]}" install -y --no-install-recommends "$@" &>>"$scratch/apt" </dev/null ||
    fail "$(tail "$scratch/apt")" "The packages could not be installed. Mend that, and run this again."
}

# Named by its contents, so that the same code is never built twice.
build_release() {
  release=$RELEASES/$(cd "$source" &&
    find deploy league scoring static templates pyproject.toml requirements.txt \
      -type f -not -name '*.pyc' -print0 | sort -z | xargs -0 sha256sum | sha256sum | cut -c-12)
  if [ ! -L "$release/source" ]; then
    say "Building Chipout."
    python3 -m venv --clear "$release"
    "$release/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir \
      --constraint "$source/requirements.txt" "${source}[postgres]" || {
      rm -rf "$release"
      fail "Chipout could not be built, for the reason above. The site has not changed."
    }
  fi
  ln -sfn "$source" "$release/source"
}

make_user_and_settings() {
  id chipout &>/dev/null ||
    useradd --system --home-dir "$data" --shell /usr/sbin/nologin chipout
  install -d -m 700 -o chipout -g chipout "$data"
  [ -e "$SETTINGS" ] || install -m 600 /dev/null "$SETTINGS"
  [ -z "$(tail -c1 "$SETTINGS")" ] || echo >>"$SETTINGS"
  [ -n "$(setting CHIPOUT_URL)" ] || say "CHIPOUT_URL=https://$domain" >>"$SETTINGS"
  [ -n "$(setting CHIPOUT_DATA)" ] || say "CHIPOUT_DATA=$data" >>"$SETTINGS"
}

# Whether a file in /etc is missing, or is still as a package or this installer left it.
is_unedited() {
  [ ! -e "$1" ] || cmp -s "$1" "$PLACED/${1##*/}" ||
    grep -qF "$1 $(md5sum <"$1" | cut -d' ' -f1)" <<<"$(dpkg-query -Wf '${Conffiles}' caddy)"
}

place() {
  install -D -m 644 "$1" "$2"
  install -D -m 644 "$1" "$PLACED/${2##*/}"
}

check_caddyfile() {
  is_unedited "$CADDYFILE" || [ -z "$domain" ] || grep -rqF "$domain" "${CADDYFILE%/*}" ||
    fail "$CADDYFILE has been edited, and does not name $domain." \
      "Add what is in $source/deploy/Caddyfile to it, or delete it. Then run this again."
}

use_release() {
  ln -sfn "$1" "$CURRENT.new"
  mv -T "$CURRENT.new" "$CURRENT"
}

ask() { curl --fail --silent --noproxy '*' --max-time 45 --output /dev/null "$@"; }

# Whether the site at an address comes to answer. The rest is a command that fails if it has died.
comes_up() {
  local address=$1 deadline=$((SECONDS + SECONDS_TO_START)) status
  while ((SECONDS < deadline)) && "${@:2}"; do
    status=0
    ask --header 'Host: localhost' "http://$address/healthz" || status=$?
    # 7 and 28 mean that it is not listening yet, or is still upgrading the database.
    case $status in 7 | 28) sleep 1 ;; *) return $status ;; esac
  done
  return 1
}

# On a port that no phone reaches, so that going back can lose no entry.
try_release() {
  local page
  sh "$source/deploy/chipout" serve --port "$TRIAL_PORT" --workers 1 &>"$scratch/trial" &
  trial=$!
  comes_up "127.0.0.1:$TRIAL_PORT" test -d "/proc/$trial" || return 1
  for page in / /score/ /sign-in/; do
    ask "http://127.0.0.1:$TRIAL_PORT$page" || return 1
  done
  end_trial
}

end_trial() {
  [ -z "$trial" ] || { kill "$trial" && wait "$trial"; } 2>/dev/null || true
  trial=''
}

start_service() {
  local command host port
  systemctl daemon-reload && systemctl enable --quiet chipout && systemctl restart chipout || return
  command=$(systemctl cat chipout | grep '^ExecStart=' | tail -1)
  host=$(sed -nE 's/.*--host[= ]([0-9a-z.-]+).*/\1/p' <<<"$command")
  port=$(sed -nE 's/.*--port[= ]([0-9]+).*/\1/p' <<<"$command")
  comes_up "${host:-127.0.0.1}:${port:-8000}" systemctl is-active --quiet chipout
}

place_wrapper() { install -m 755 "$source/deploy/chipout" "$WRAPPER"; }
place_unit() { ! is_unedited "$UNIT" || place "$source/deploy/chipout.service" "$UNIT"; }

start_release() {
  use_release "$release"
  place_unit
  place_wrapper
  if [ -n "$recovery_file" ]; then
    chipout rebuild - <"$recovery_file" || fail "The site was not rebuilt."
  fi
  say "Starting Chipout."
  start_service || fail "$(journalctl -u chipout -n 20 --no-pager -o cat)" \
    "Chipout did not start, for the reason above. Mend that, and run this again."
}

# Upgrading.

upgrade() {
  [ -z "$recovery_file" ] || fail "This server has a site already. --rebuild is for a new server."
  say "Stopping the site, to back it up and upgrade it."
  [ ! -e "$UNIT" ] || cp "$UNIT" "$scratch/unit"
  previous=$(readlink "$CURRENT") # from here on, any way out goes back
  systemctl stop chipout
  back_up
  use_release "$release"
  place_unit
  try_release || fail "$(tail -n 20 "$scratch/trial")" "The new release did not come up."
  start_service || fail "$(journalctl -u chipout -n 20 --no-pager -o cat)" \
    "The new release did not come up."
  find "$RELEASES" -mindepth 1 -maxdepth 1 -not -path "$release" -not -path "$previous" \
    -exec rm -rf {} + || true
  previous=''
  place_wrapper
  find "$data/backups" -name 'before-release-*' | sort | head -n "-$BACKUPS_KEPT" | xargs -rd '\n' rm
}

back_up() {
  local file
  file=$data/backups/before-release-$(date +%F-%H%M%S).backup
  install -d -m 700 -o chipout -g chipout "$data/backups"
  if chipout backup "$file" 2>"$scratch/backup"; then
    backup=$file
  # Where servers share a database, the first to be upgraded took the backup.
  elif ! grep -q 'A later Chipout' "$scratch/backup"; then
    fail "$(<"$scratch/backup")" "There is no upgrade without a backup."
  fi
}

go_back() {
  say "Going back to the release that was running." >&2
  end_trial
  systemctl stop chipout
  use_release "$previous"
  if [ -e "$scratch/unit" ] && ! cmp -s "$scratch/unit" "$UNIT"; then
    place "$scratch/unit" "$UNIT"
  fi
  if put_database_back && start_service; then
    say "The site is running as it was, and nothing has been lost." >&2
  else
    say "The site is DOWN. See journalctl -u chipout.${backup:+ Its backup is $backup.}" >&2
  fi
}

put_database_back() {
  if [ -z "$backup" ]; then
    return
  elif [ -z "$(setting DATABASE_URL)" ]; then
    # A backup of SQLite is itself a database, and nothing has been saved since this one.
    install -m 600 -o chipout -g chipout "$backup" "$database.earlier" &&
      rm -f "$database"-{wal,shm,damaged} && mv "$database.earlier" "$database"
  elif ! chipout backup "$data/backups/.trial" &>/dev/null; then # it has been migrated
    chipout shell --verbosity 0 --command "$(<"$source/deploy/set_tables_aside.py")" &&
      chipout restore "$backup"
  else
    rm "$data/backups/.trial"
  fi
}

# The last steps.

start_caddy() {
  local url
  url=$(setting CHIPOUT_URL) url=${url#*://}
  # An upgrade leaves alone a site whose proxy this installer did not set up.
  [ -n "$domain" ] || [ -e "$PLACED/Caddyfile" ] || return 0
  sed "s/^$EXAMPLE_DOMAIN /${url%/} /" "$source/deploy/Caddyfile" >"$scratch/Caddyfile"
  if is_unedited "$CADDYFILE"; then
    caddy adapt --adapter caddyfile --config "$scratch/Caddyfile" &>"$scratch/caddy" ||
      fail "$(<"$scratch/caddy")" "Caddy cannot read the new Caddyfile, so it keeps its present one."
    place "$scratch/Caddyfile" "$CADDYFILE"
  fi
  if command -v ufw >/dev/null; then ufw allow 80,443/tcp >/dev/null; fi
  systemctl enable --quiet caddy
  systemctl restart caddy # which also makes it try for a certificate at once
}

wait_for_certificate() {
  local deadline=$((SECONDS + SECONDS_FOR_CERTIFICATE))
  say "Waiting for the certificate."
  until ask --resolve "$domain:443:127.0.0.1" "https://$domain/healthz"; do
    ((SECONDS < deadline)) || return 1
    sleep 2
  done
}

finish() {
  local status=0
  if [ -n "$remote" ] && ! chipout offsite "$remote"; then
    say "No copies are being sent off this machine. The host's page says so too." >&2
    status=1
  fi
  # Before the long wait, so that the site can be claimed as soon as it can be reached.
  [ -z "$phrase" ] || chipout invite --host --claim <<<"$phrase"
  if [ -z "$domain" ]; then
    say "$(chipout --version) is running."
    return $status
  fi
  if ! wait_for_certificate; then
    say "Chipout is running, but https://$domain has no certificate yet. Caddy will keep trying." \
      "Check that the name points at this server, and that your provider's firewall lets in" \
      "ports 80 and 443. The details are in: journalctl -u caddy" >&2
    if $dns_must_match; then status=1; fi
  fi
  if [ -z "$phrase" ]; then
    say "" "Open this link, and keep it to yourself. It leads to the host's page:"
    chipout invite --host
  fi
  return $status
}

clean_up() {
  set +e
  trap '' INT TERM PIPE
  [ -z "$previous" ] || go_back
  rm -rf "$scratch"
}

main() {
  PATH=$PATH:/usr/sbin:/sbin
  umask 022
  source=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
  read_arguments "$@"
  check_system
  exec 9>/run/chipout-install.lock
  flock --nonblock 9 || fail "The installer is running already."
  check_domain_is_the_sites
  [ ! -e "$CURRENT" ] || fetch_source "$@"

  data=$(setting CHIPOUT_DATA) data=${data:-/var/lib/chipout}
  database=$data/chipout.sqlite3 scratch=$(mktemp -d) previous='' backup='' trial=''
  trap clean_up EXIT
  trap '' HUP # a dropped connection must not leave an upgrade half done
  cd /
  check_disk
  [ -z "$domain" ] || check_dns
  install_packages iproute2
  check_ports

  if [ -n "$domain" ]; then install_packages "${PACKAGES[@]}"; else install_packages curl rclone; fi
  check_caddyfile
  make_user_and_settings
  build_release
  # A site that was set up by hand has its one release here. It works as before through the link.
  if [ -d "$CURRENT" ] && [ ! -L "$CURRENT" ]; then
    mv -T "$CURRENT" "$RELEASES/by-hand"
    use_release "$RELEASES/by-hand"
  fi
  if [ -e "$CURRENT" ] && [ "$(readlink "$CURRENT")" != "$release" ] &&
    [[ -e $database || -n $(setting DATABASE_URL) ]]; then
    upgrade
  else
    start_release
  fi
  start_caddy
  finish
}

# On one line, since fetching a release may change this file under the shell.
if [ "${BASH_SOURCE[0]}" = "$0" ]; then main "$@"; exit; fi
