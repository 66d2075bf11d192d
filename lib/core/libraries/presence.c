#include "core/libraries/presence.h"

#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <unistd.h>

#include "core/file.h"
#include "core/libraries/cld2.h"
#include "core/libraries/icu.h"
#include "core/libraries/libisal.h"
#include "core/libraries/libuchardet.h"
#include "core/libraries/libzstd.h"

struct search {
	const char *file;
	span last_folder;
};

static int look_beside(struct dl_phdr_info *loaded, size_t size, void *context)
{
	(void)size;
	struct search *search = context;
	span folder = file_folder(loaded->dlpi_name);
	if (!folder.size || span_equal(folder, search->last_folder))
		return false;
	search->last_folder = folder;
	char path[PATH_MAX];
	snprintf(path, sizeof path, "%.*s%s", SPAN_FORMAT(folder),
		 search->file);
	return !access(path, R_OK);
}

/* Whether the file is in the same folder as a library that is linked. */
static bool is_in_sight(const char *file)
{
	return dl_iterate_phdr(look_beside, &(struct search){file});
}

/* Only the loader knows where else to look, so one out of sight is opened. */
void libraries_check_presence(void)
{
	if (!is_in_sight(CLD2_FILE) || !is_in_sight(CLD2_TABLES_FILE))
		cld2();
	if (!is_in_sight(ICU_FILE))
		icu();
	if (!is_in_sight(LIBISAL_FILE))
		libisal();
	if (!is_in_sight(LIBUCHARDET_FILE))
		libuchardet();
	if (!is_in_sight(LIBZSTD_FILE))
		libzstd();
}
