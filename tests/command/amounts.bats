#!/usr/bin/env bats
# Amounts and written dates in wash-feed's --where and --sort.
# shellcheck disable=SC2154 # `run` sets $stderr
load common

# column VALUE...: a record for each, in the field v.
column() { jq -cn '$ARGS.positional[] | {v: .}' --args "$@"; }
values() { wash-feed -p v "$@" | paste -sd '|'; }

@test "a test reads the price that a buyer pays" {
	# shellcheck disable=SC2016 # dollars
	column '$30.00 $15.00' 'Was £25 Now £19' '$1.5 million' 'Rp 12.500' '€40 Save €5' >in
	run --separate-stderr values --where 'v<20' in
	# shellcheck disable=SC2016
	same "$output$stderr" '$30.00 $15.00|Was £25 Now £19'
}

@test "a record's language settles its separators, but not those of a JSON number" {
	jq -c . <<<'{"v":"1.234","language":"de"} {"v":1.235,"language":"de"} {"v":"1.236"}' >in
	same "$(values --where 'v>1000' in)" 1.234
}

@test "values that a test cannot read are counted, and reported once" {
	{ column 5 'on request' '3 of 5' '' && jq -c . <<<'{"v":null} {}'; } >in
	run -0 --separate-stderr values --where 'v>0' in
	same "$output" 5
	same "$stderr" "wash-feed: --where 'v>0': 2 values could not be read as a number, such as \"3 of 5\""
	run -0 --separate-stderr values --where 'v>2024-01-01' --archive kept <(column soon)
	holds "$stderr" '1 value could not be read as a date: "soon"'
}

@test "prices are sorted by what a buyer pays" {
	column '£1.2k' 'From £20' '£30 £15' £100 >in
	same "$(values --sort v in)" '£30 £15|From £20|£100|£1.2k'
}

@test "a column of dates is read one way, whichever value shows it" {
	column 02/01/2025 01/03/2025 '20 January 2025' >in
	same "$({ cat in && column 25/12/2024; } | values --sort v 2>&1)" \
		'25/12/2024|02/01/2025|20 January 2025|01/03/2025'
	same "$({ cat in && column 12/25/2024; } | values --sort -v 2>&1)" \
		'02/01/2025|20 January 2025|01/03/2025|12/25/2024'
	same "$(jq -c '.language = "en-US"' in | values --sort v -n 1 2>&1)" 01/03/2025
	run --separate-stderr values --sort v -n 1 in
	same "$output" 02/01/2025
	holds "$stderr" 'no date shows whether the day or the month is first; 2 that'
}

@test "a limit loses no date whose order is shown late" {
	{
		column 12/01/2020
		yes '{"v":"2020-06-01"}' | head -n 3000
		column 01/31/2020
	} >in
	same "$(values --sort -v -n 1 in)" 12/01/2020
}

@test "versions are not sorted as dates" {
	same "$(column 3.1.10 2.1.11 1.2.12 | values --sort v)" '1.2.12|2.1.11|3.1.10'
}

@test "small coins and spoken cents are parts of the unit" {
	column 97¢ 50p 1080p '12 dollars and 99 cents' 12.50 2 >in
	same "$(values --sort v in)" '50p|97¢|2|12.50|12 dollars and 99 cents|1080p'
}

@test "a long text with several prices has no amount, and that is reported" {
	prose() { jq -nc --arg prices "$1" '{text: ("Some words. " * 100 + $prices)}'; }
	same "$(prose '5 euros' | wash-feed --where 'text<9' -f ndjson | wc -l)" 1
	same "$(prose '€5, or €7 by night' | wash-feed --where 'text<9' -f ndjson 2>&1 | cut -d, -f1)" \
		"wash-feed: --where 'text<9': 1 value could not be read as a number: \"$(printf 'Some words. %.0s' {1..5})\""
}
