# Serves a folder on loopback for the tests that run whole pipelines.
# shellcheck shell=bash

# serve_folder FOLDER: sets SITE to its URL, and logs to ./requests.log.
serve_folder() {
	local server port
	exec {server}< <(exec "$PYTHON" -u -m http.server 0 --bind 127.0.0.1 \
		--directory "$1" 2>requests.log 3>&-)
	SITE_PID=$!
	read -r _ _ _ _ _ port _ <&"$server"
	# shellcheck disable=SC2034 # for the tests
	SITE=http://127.0.0.1:$port
}

teardown() {
	[[ -z ${SITE_PID:-} ]] || kill "$SITE_PID"
}
