#!/usr/bin/env bats
# The small inputs with known answers in tests/cases.
load common

cases() {
	"$PYTHON" "$ROOT/tests/cases/run.py" "$ROOT/tests/cases/$1.jsonl"
}

@test "nuggets" {
	cases nuggets
}

@test "faults that are common in other tools" {
	cases common-faults
}

@test "dates in many languages" {
	cases date-strings
}

@test "links, titles and times" {
	cases links-titles-times
}

@test "kinds of record, and what a page shows" {
	cases records
}

@test "prices, rows, tables and structured data" {
	cases scraping
}

@test "feeds, their links and their tags" {
	cases feeds
}

@test "whole units, the end of a story, and walls" {
	cases whole-units
}

@test "whole articles" {
	cases articles
}

@test "character sets, saved pages and archives" {
	cases files
}
