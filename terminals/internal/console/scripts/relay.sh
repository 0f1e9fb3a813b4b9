# Runs on the terminal's machine for the length of one command, and copies what
# is written to the pipe "out". It cleans up when its input closes, so also when
# Action is killed or the link drops.
dir=$1
umask 077
mkdir "$dir" || exit
trap '[ ! -s "$dir/pid" ] || kill "$(cat "$dir/pid")"; kill $!; rm -rf "$dir"' EXIT
trap 'exit' HUP PIPE TERM
mkfifo "$dir/out" || exit
echo
IFS= read -r script || exit
printf '%b' "$script" >"$dir/r"
echo
cat <>"$dir/out" &
read -r _
