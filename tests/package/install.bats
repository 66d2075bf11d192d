#!/usr/bin/env bats
# Each way of getting wash gives commands that work away from the checkout.
load ../command/common

# These builds are a user's: they take no settings from the make that runs us.
make() {
	env -u MAKEFLAGS -u MFLAGS -u BUILD make -s -j"$(nproc)" "$@"
}

# works PREFIX: runs the main pipeline with the commands there.
works() {
	cp -r "$ROOT/tests/demo" "$BATS_TEST_TMPDIR/demo"
	run -0 env BUILD="$1" PATH=/usr/bin:/bin "$BATS_TEST_TMPDIR/demo/run"
	same "$(grep -c '<entry>' <<<"$output")" 3
}

@test "the tarball builds, installs and uninstalls" {
	make -C "$ROOT" BUILD="$PWD" dist
	tar -xf wash-*.tar.gz
	make -C wash-*/ PREFIX=/opt/wash DESTDIR="$PWD/root" install
	mv wash-*/ source
	works "$PWD/root/opt/wash"
	same "$(find root -name 'wash*.[157]' | wc -l)" 9
	make -C source PREFIX=/opt/wash DESTDIR="$PWD/root" uninstall
	same "$(find root -type f)" ""
}

@test "a clone runs the demo" {
	[[ -e $ROOT/.git ]] || skip "this is not a git checkout"
	git clone -q "file://$ROOT" clone
	run -0 make -C clone demo
	same "$(grep -c '<entry>' <<<"$output")" 3
	same "$(git -C clone status --porcelain)" ""
}

@test "the Debian package is hardened, names its libraries, and runs" {
	need_program dpkg-deb
	make -C "$ROOT" BUILD="$PWD/build" deb
	dpkg-deb --extract build/wash_*.deb root
	local library depends
	depends=$(dpkg-deb --field build/wash_*.deb Depends)
	for library in libcurl4 libcsv3 libxml2 libicu libuchardet0 libmongoc \
		libcld2-0 libsqlite3-0 libisal2 libzstd1; do
		holds "$depends" $library
	done
	holds "$(readelf -d root/usr/bin/wash-density)" BIND_NOW
	holds "$(readelf -W --dyn-syms root/usr/bin/wash-density)" __stack_chk_fail
	rm -r build
	works "$PWD/root/usr"
}
