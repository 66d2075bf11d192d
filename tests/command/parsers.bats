#!/usr/bin/env bats
# The record and HTML parsers against their standards' public test files.
load common

@test "every valid JSON text passes through as a field's value" {
	need_conformance jsontestsuite
	local file count=0
	for file in "$CONFORMANCE"/jsontestsuite/y_*; do
		printf '{"value":%s}\n' "$(tr '\n' ' ' <"$file")"
		count=$((count + 1))
	done >records
	copy-records records >copied
	same "$(wc -l <copied)" "$count"
	same "$(jq -c . copied)" "$(jq -c . records)"
}

@test "trees are html5lib's, but for the listed cases" {
	need_conformance html5lib
	"$PYTHON" "$ROOT/tests/conformance/html_trees.py" "$CONFORMANCE/html5lib/tree-construction"
}

@test "every entity decodes" {
	need_conformance html5lib
	"$PYTHON" "$ROOT/tests/conformance/text_decoding.py" entities "$CONFORMANCE"
}

@test "a meta label is found where browsers find it" {
	need_conformance html5lib
	"$PYTHON" "$ROOT/tests/conformance/text_decoding.py" sniffing "$CONFORMANCE"
}

@test "every label of the Encoding standard decodes" {
	need_conformance whatwg-encoding
	"$PYTHON" "$ROOT/tests/conformance/text_decoding.py" labels "$CONFORMANCE"
}

@test "Chinese, Japanese and Korean codes decode as the standard's indexes have them" {
	need_conformance whatwg-encoding
	"$PYTHON" "$ROOT/tests/conformance/text_decoding.py" indexes "$CONFORMANCE"
}
