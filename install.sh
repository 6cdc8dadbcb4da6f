#!/bin/sh
# Installs or upgrades Chillbi for this user, on Linux and macOS. `--help` lists the options.
# server/start finds a Python, as it does for the plugin, and server/chillbi/cli/install.py does the rest.

start=$(dirname -- "$0")/server/start
sh "$start" --install "$@"
status=$?
[ "$status" = 41 ] || exit "$status"

if [ -n "$CHILLBI_PYTHON" ]; then
    echo "CHILLBI_PYTHON must name a Python 3.11 or later, with Tk and pip. Change it or unset it." >&2
    exit 1
fi
app=${XDG_DATA_HOME:-$HOME/.local/share}/chillbi-app
PATH=$PATH:$HOME/.local/bin:$app/uv
echo "Chillbi needs Python 3.11 or later, with Tk and pip, and found none. This will first:"
command -v uv >/dev/null || echo "  download uv into $app/uv, by running https://astral.sh/uv/install.sh"
echo "  download Python 3.13 into $app/python, with uv"
case " $* " in
*" --dry-run "* | *" --help "* | *" -h "*) exit 0 ;;
*" --yes "* | *" -y "*) echo "--yes allows these downloads." ;;
*)
    printf 'Go ahead? [y/N] '
    read -r answer
    case $answer in
    [yY] | [yY][eE][sS]) ;;
    *) echo "Nothing was changed." && exit 1 ;;
    esac
    ;;
esac

command -v uv >/dev/null || curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL=$app/uv sh
if UV_PYTHON_INSTALL_DIR=$app/python UV_PYTHON_INSTALL_BIN=0 uv python install --no-cache 3.13; then
    exec sh "$start" --install "$@"
fi
echo "Python could not be downloaded. Check the network, or install Python with Tk yourself." >&2
exit 1
