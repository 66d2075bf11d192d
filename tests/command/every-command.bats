#!/usr/bin/env bats
# The manners that all seven commands have.
# shellcheck disable=SC2154,SC2317 # `run` sets $stderr; each_command calls check
load common

COMMANDS=(wash-{fetch,select,keywords,isnews,date,density,feed})
FILTERS=(wash-select\ p wash-{keywords,isnews,date,density} wash-feed\ -fndjson)

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	cp "$ROOT"/tests/demo/site/2026/11/09/*.html page.html
	RECORD=$(jq -cRs '{url: "http://example.com/2026/11/09/island-ferry-will-run.html", text: "ferry", html: .}' page.html)
}

# each_command FUNCTION: calls it with every command, ready to be given one file.
each_command() {
	local line
	for line in wash-fetch wash-select\ p wash-{keywords,isnews,date,density,feed}; do
		read -ra line <<<"$line"
		"$1" "${line[@]}"
	done
}

@test "--help has examples and fits; --version names the command" {
	local name
	for name in "${COMMANDS[@]}"; do
		run -0 "$name" --help
		holds "$output" "Examples:"
		(($(wc -L <<<"$output") <= 80 && ${#lines[@]} <= 60))
		holds "$("$name" --version)" "$name 0."
	done
}

@test "each man page has just the options of --help" {
	local name
	for name in "${COMMANDS[@]}"; do
		"$name" --help | sed -nE 's/^  (-., |    )(--[a-z-]+).*/\2/p' | sort >help
		mandoc -Tascii -Owidth=200 "$ROOT/man/$name.1" | sed 's/.\x08//g' |
			grep -E '^ {5}-' | sed -E 's/^ +//; s/  .*//' | grep -oE -- '--[a-z-]+' | sort -u >manual
		diff help manual
	done
	mandoc -Tlint -Wwarning "$ROOT"/man/*
}

@test "run bare on a terminal, a command shows its usage" {
	local name
	for name in "${COMMANDS[@]}"; do
		run -2 on_terminal "$name"
		holds "$output" "Usage: $name"
	done
}

@test "empty input gives no records" {
	local line
	for line in wash-fetch "${FILTERS[@]}"; do
		run -0 bash -c "$line </dev/null"
		same "$output" ""
	done
}

@test "a missing file, a binary file and a folder are named" {
	check() {
		run -1 --separate-stderr "$@" missing.ndjson
		holds "$stderr" "$1: missing.ndjson: "
		run -1 --separate-stderr "$@" binary
		holds "$stderr" "$1: binary: "
		[[ $1 == wash-fetch ]] && return
		run -1 --separate-stderr "$@" folder
		holds "$stderr" "$1: folder: "
	}
	head -c 3000 "$BUILD/bin/wash-feed" >binary
	mkdir folder
	each_command check
}

@test "a full disk is an error" {
	check() {
		local input=record
		[[ $1 == wash-fetch ]] && input=page.html
		run -2 bash -c '"$@" >/dev/full' - "$@" "$input"
		holds "$output" "No space left on device"
	}
	echo "$RECORD" >record
	each_command check
}

@test "a closed pipe ends a command quietly, whether or not SIGPIPE is ignored" {
	local line signals
	for signals in --default-signal=PIPE --ignore-signal=PIPE; do
		for line in "${FILTERS[@]}"; do
			# shellcheck disable=SC2086 # the line is a command and its words
			yes "$RECORD" 2>/dev/null | timeout 20 env $signals $line 2>errors | head -n 1 >first
			((PIPESTATUS[1] != 124))
			[[ -s first && ! -s errors ]]
		done
		# shellcheck disable=SC2046 # many files
		env $signals wash-fetch $(yes page.html | head -n 2000) 2>errors | head -n 1 >first
		[[ -s first && ! -s errors ]]
	done
}

@test "Ctrl-C ends a command that waits for input" {
	check() {
		run -130 timeout --preserve-status -s INT -k 10 0.3 env --default-signal=INT "$@" <>waiting
		same "$output" ""
	}
	mkfifo waiting
	each_command check
}

@test "a page cannot send escape sequences to a terminal" {
	local line evil=$'\e]0;x\a\e[2J\xc2\x9b'
	jq -nc --arg evil "$evil" '{($evil): $evil, url: ("http://example.com/2024/05/03/a-b-c" + $evil), text: ("ferry" + $evil),
		html: ("<title>" + $evil + "&#27;</title><p title=&#27;>A ferry " + $evil + "&#27;[2J<pre>" + $evil)}' >record
	for line in "${FILTERS[@]}" wash-feed\ -f{json,xml,atom,rss,jsonfeed,csv} \
		'wash-select p --html -p html,text,@title' 'wash-select --page --json' 'wash-select --suggest' \
		'wash-keywords --total' 'wash-isnews --explain -p url' 'wash-date -p html' \
		'wash-density -p markdown' 'wash-density --explain'; do
		run on_terminal "NO_COLOR=1 $line record"
		lacks "$output" $'\e'
		lacks "$output" $'\xc2\x9b'
	done
	run wash-fetch <<<"nonsense:$evil"
	holds "$output" nonsense
	lacks "$output" $'\e'
}

@test "results do not depend on the locale or the time zone" {
	echo "$RECORD" >record
	pipeline() { wash-density --markdown record | wash-keywords | wash-feed -f rss; }
	same "$(TZ=Asia/Tokyo LC_ALL=C pipeline)" "$(TZ=America/Lima LC_ALL=C.UTF-8 pipeline)"
}

@test "the completions offer options and formats" {
	# shellcheck source=../../cmd/completions/wash.bash
	source "$ROOT/cmd/completions/wash.bash"
	COMP_WORDS=(wash-density --mar) COMP_CWORD=1
	_wash wash-density --mar wash-density
	same "${COMPREPLY[*]}" --markdown
	COMP_WORDS=(wash-feed -f m) COMP_CWORD=2
	_wash wash-feed m -f
	same "${COMPREPLY[*]}" markdown
	need_program zsh
	run -0 zsh -c "words=(wash-feed); _arguments() { print -l -- \$@ }; source '$ROOT/cmd/completions/wash.zsh'"
	holds "$output" ":(json ndjson xml atom rss jsonfeed csv tsv sqlite markdown)"
}
