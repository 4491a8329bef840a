# Sourced by the other scripts: `prepare TARGET` leaves TARGET installed in .venv.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv="$root/.venv"

# Ends with one line, in English or Italian.
fail() {
    case "${LC_ALL:-${LANG:-}}" in it*) echo "$2" >&2 ;; *) echo "$1" >&2 ;; esac
    exit 1
}

has() { PATH="$PATH:/usr/sbin" command -v "$1" >/dev/null 2>&1; }

# Takes Debian's packages as one argument, each after a space, and then any options for apt-get.
install_from_debian() {
    [ -n "$1" ] || return 0
    packages=$1
    shift
    as_root=""
    [ "$(id -u)" = 0 ] || as_root="sudo -n"
    has apt-get && $as_root true 2>/dev/null ||
        fail "The tests need more programs. On Debian: sudo apt install$packages" \
            "Ai test servono altri programmi. Su Debian: sudo apt install$packages"
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" $packages >/dev/null
}

find_python() {
    for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    fail "thdaw needs Python 3.11 or later: get it from python.org." \
        "thdaw richiede Python 3.11 o successivo: lo trovi su python.org."
}

prepare() {
    if ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >/dev/null ||
            fail "Python cannot make an environment. On Debian or Ubuntu: sudo apt install python3-venv" \
                "Python non riesce a creare un ambiente. Su Debian o Ubuntu: sudo apt install python3-venv"
    fi
    # Once installed, a start needs no network until the dependencies change or the folder moves.
    stamp="$venv/installed-$( (echo "$root $1"; cat "$root/pyproject.toml" "$root/constraints.txt") | cksum | cut -d ' ' -f 1)"
    if [ ! -e "$stamp" ]; then
        case "${LC_ALL:-${LANG:-}}" in
            it*) echo "Installo thdaw: ci vuole un minuto, solo questa volta…" >&2 ;;
            *) echo "Installing thdaw. This takes a minute, and only this once…" >&2 ;;
        esac
        (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
            --constraint constraints.txt --editable "$1") ||
            fail "The installation failed: see above. It needs the internet the first time." \
                "L’installazione non è riuscita: vedi sopra. La prima volta serve Internet."
        touch "$stamp"
    fi
}
