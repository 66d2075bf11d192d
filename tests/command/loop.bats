#!/usr/bin/env bats
# The loop that the commands share, through a tool that adds nothing to it.
# shellcheck disable=SC2154 # `run` sets $stderr
load common

@test "a bad record is reported with its line, and the rest go on" {
	printf '%s\n' '{"a":1}' '' '{"a":"torn' '{"a":2,}' 'words' '{"a":3}' >in.ndjson
	run -1 --separate-stderr copy-records in.ndjson
	same "$output" $'{"a":1}\n{"a":3}'
	same "$stderr" "copy-records: in.ndjson: line 3: invalid JSON: a string is not closed
copy-records: in.ndjson: line 4: invalid JSON: a name in double quotes is missing
copy-records: in.ndjson: line 5: not a JSON object"
}

@test "records read the same as an array, indented, or saved on Windows" {
	printf '%s\n' '{"a":[1,{"b":"} ]"}]}' '{"c":null}' >clean
	jq -s . clean >array
	jq -cs . clean >line
	jq . clean >indented
	printf '\xef\xbb\xbf\r\n%s' "$(sed 's/$/\r/' indented)" >windows
	for file in array line indented windows; do
		same "$(copy-records $file)" "$(<clean)"
	done
	run -1 copy-records <(head -n -1 array)
	holds "$output" "the JSON array is not closed"
}

@test "plain input is a page or lines, and empty input is nothing" {
	same "$(echo '<p>é' | copy-records -u http://a.example/)" '{"html":"<p>é\n","url":"http://a.example/"}'
	same "$(printf '[one]\r\n\r\n two\rthree' | copy-records -p text)" $'[one]\ntwo\nthree'
	same "$(echo '{"url":null}' | copy-records -u http://a.example/ -p url)" http://a.example/
	run -0 copy-records /dev/null <(echo) <(echo '[]')
	same "$output" ""
}

@test "output is valid UTF-8 whatever comes in" {
	same "$(printf '{"a":"x\xffy"}\n' | copy-records)" '{"a":"x�y"}'
	run -1 copy-records <(printf 'caf\xe9\n')
	holds "$output" "line 1: the line is not UTF-8"
}

@test "input that cannot be read is named with its cause" {
	printf '\3757zXZ\0\0\4' >packed
	run -1 copy-records missing . packed "$BUILD/tools/copy-records" https://a.example/
	holds "$output" "missing: No such file"
	holds "$output" ".: it is a folder"
	holds "$output" "packed: it is compressed with xz"
	holds "$output" "copy-records: it is binary"
	holds "$output" "pipe it in from wash-fetch"
}

@test "a record past a limit is refused, and the next is processed" {
	run -1 --separate-stderr copy-records < <(
		printf '{"a":"' && head -c 270M /dev/zero | tr '\0' x && echo '"}'
		printf '{"a":' && head -c 1M /dev/zero | tr '\0' '[' && echo '}'
		echo '{"next":1}'
	)
	same "$output" '{"next":1}'
	same "$stderr" "copy-records: line 1: the record is larger than 256 MB
copy-records: line 2: invalid JSON: it is nested more than 512 deep"
	run -1 copy-records < <(echo '<p>' && yes)
	holds "$output" "the page is larger than 64 MB"
}

@test "appending after a torn line costs no whole record" {
	printf '{"torn":' >out
	echo '{"a":1}' | copy-records >>out
	same "$(<out)" $'{"torn":\n{"a":1}'
}

@test "threads keep the order" {
	seq 200000 | sed 's/.*/{"n":&}/' >in
	copy-records -j8 in in | cmp - <(cat in in)
}

@test "a record leaves while the input stays open" {
	coproc copy-records -j2
	local line input=${COPROC[1]} n
	for n in 1 2 3; do
		echo "{\"n\":$n}" >&"$input"
		read -r -t 10 line <&"${COPROC[0]}"
		same "$line" "{\"n\":$n}"
	done
	exec {input}>&-
}

@test "--print gives text, columns and paths" {
	printf '%s\n' '{"a":"x\n\ty","b":null,"c":{"d":[7]},"e":"\u001b[2J\u009b"}' >in
	same "$(copy-records -p a in)" $'x\n\ty'
	same "$(copy-records -p a,b,nothing,c.d.0,c in)" $'x y\t\t\t7\t{"d":[7]}'
	same "$(copy-records -p c.d -p a in)" $'[7]\tx y'
	same "$(copy-records -p e in)" '�[2J�'
}

@test "a terminal gets an indented, coloured, shortened view" {
	jq -nc '{long: ("x" * 900), list: [range(100)], odd: "\u001b]0;\u009b"}' >in
	run -0 on_terminal 'copy-records in'
	holds "$output" $'  \e[1;34m"long"\e[0m: '
	holds "$output" '500 more characters'
	holds "$output" '90 more items'
	run -0 on_terminal 'NO_COLOR=1 copy-records in'
	lacks "$output" $'\e'
	holds "$output" '"odd": "\u001b]0;\u009b"'
	run -0 on_terminal 'copy-records --json in'
	same "${#lines[@]}" 1
	lacks "$output" $'\xc2\x9b'
}

@test "wrong options get a helpful message" {
	run -2 copy-records --pirnt a
	holds "$output" "did you mean --print?"
	run -2 copy-records --jobs many
	holds "$output" "'many' is not a whole number"
	run -2 copy-records -p
	holds "$output" "--print needs a value"
	run -2 copy-records --url example.com
	holds "$output" "https://"
}

@test "records are read from gzip and zstd, in files and pipes, whole or in members" {
	seq 30000 | jq -c '{n: .}' >plain
	for packer in gzip zstd; do
		{ head -n 7 plain | $packer && tail -n +8 plain | $packer; } >packed
		copy-records packed | cmp - plain
		$packer <plain | copy-records >copy
		cmp copy plain
		same "$(echo '<p>é' | $packer | wash-select p -p text)" é
	done
}

@test "compressed records that are cut off give those before the cut, and say so" {
	seq 200000 | jq -c '{n: .}' >plain
	for packer in gzip zstd; do
		$packer <plain | head -c -3000 >torn
		run -1 --separate-stderr copy-records torn
		same "$stderr" "copy-records: torn: the $packer data is cut off"
		((${#lines[@]} > 1000))
		same "$output" "$(head -n ${#lines[@]} plain)"
	done
}

@test "records in UTF-16 are refused, and never taken for a page" {
	for form in UTF-16 UTF-16LE UTF-16BE; do
		echo '{"html":"<p>a"}' | iconv -t $form >wide
		run -1 wash-select p wide
		holds "$output" "wide: it is in UTF-16"
	done
}
