#!/bin/sh
# With no arguments this opens the table. With any, it is thdaw's command line.

# `command -p` finds the system's programs even when there is no PATH.
file=$0
while [ -L "$file" ]; do
    target=$(command -p readlink "$file")
    case $target in
        /*) file=$target ;;
        *) file=$(command -p dirname "$file")/$target ;;
    esac
done
here=$(CDPATH='' cd -- "$(command -p dirname "$file")" && pwd)

# A Mac marks each downloaded file, and would ask about every library in turn. Whoever got this
# far has allowed thdaw, so the mark comes off thdaw's own Python, and nothing else.
if [ -x /usr/bin/xattr ] && /usr/bin/xattr -p com.apple.quarantine "$here/python/bin/python3" >/dev/null 2>&1; then
    /usr/bin/xattr -dr com.apple.quarantine "$here/python" 2>/dev/null
fi

exec "$here/python/bin/python3" -I -m thdaw.cli.launcher "$@"
