# Loaded by every command test. Each test starts in an empty folder of its own.
# shellcheck shell=bash
bats_require_minimum_version 1.5.0

ROOT=$(realpath "$BATS_TEST_DIRNAME/../..")
: "${BUILD:=$ROOT/build}" "${PYTHON:=/usr/bin/python3}"
: "${CORPUS:=$ROOT/../shared/corpus}" "${CONFORMANCE:=$ROOT/../shared/conformance}"
export ROOT LC_ALL=C.UTF-8 PATH=$BUILD/bin:$BUILD/tools:$PATH
unset http_proxy https_proxy all_proxy HTTPS_PROXY ALL_PROXY NO_COLOR
# Or a test would wait for another that had used its port.
export WASH_PACE_DIR=${BATS_TEST_TMPDIR:-$BATS_FILE_TMPDIR}.pace

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

# same GOT WANTED
same() {
	[[ $1 == "$2" ]] && return
	printf 'wanted: %s\n   got: %s\n' "$2" "$1"
	return 1
}

# holds TEXT PART
holds() {
	[[ $1 == *"$2"* ]] && return
	printf 'wanted a part: %s\n           in: %s\n' "$2" "$1"
	return 1
}

# lacks TEXT PART
lacks() {
	[[ $1 != *"$2"* ]] && return
	printf 'unwanted part: %s\n           in: %s\n' "$2" "$1"
	return 1
}

need_conformance() {
	[[ -d $CONFORMANCE/$1 ]] || skip "no conformance set $1 (set CONFORMANCE)"
}

need_corpus() {
	[[ -f $CORPUS/$1.ndjson.zst ]] || skip "no corpus set $1 (set CORPUS)"
}

need_program() {
	command -v "$1" >/dev/null || skip "$1 is not installed"
}

# on_terminal SHELL_LINE: runs it with a terminal for input and output.
on_terminal() {
	SHELL=/bin/bash script --quiet --return --command "$1" /dev/null </dev/null | tr -d '\r'
	return "${PIPESTATUS[0]}"
}
