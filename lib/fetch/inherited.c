/* Which of a record's fields go on to what is fetched for it, and by what name.
 */
#include "core/record/columns.h"
#include "fetch/run.h"

/* Drops what wash said of the nugget, or of an earlier visit to its link. */
static void drop_own_fields(const struct run *run, struct record *record,
			    const struct record_kind *kind)
{
	unsigned spent = BY_PAGE | BY_FILE | BY_PART | BY_TRUNCATED | BY_JSON |
			 BY_ROBOTS | BY_WARC | (kind->writers & BY_NUGGET);
	bool drops[FIELD_COUNT] = {0};
	for (enum field_id id = 0; id < FIELD_USERS; id++)
		drops[id] = kind->named[id] && own_fields[id].writers & spent &&
			    !(own_fields[id].writers & BY_LINK) &&
			    kind_owns(kind, id);
	/* Beside an `href`, it may be a second link of the user's. */
	drops[FIELD_url] =
		kind->writers & (BY_PAGE | BY_SUMMARY) ||
		span_equal(record_text(record, "url"), record_link(record));
	drops[FIELD_error] = kind->writers & BY_FAILURE && drops[FIELD_visited];
	/* A feed needs these; but a listing's entries have their own. */
	drops[FIELD_wash_channel] = run_wants_listings(run);
	drops[FIELD_channel] =
		run_wants_listings(run) &&
		json_type(record_get(record, "channel")) == JSON_OBJECT &&
		kind->writers & (BY_ENTRY | BY_PAGE);
	size_t kept = 0;
	vector_each(field, &record->fields)
		if (!drops[field_find(field->name)])
			record->fields.items[kept++] = *field;
	record->fields.count = kept;
}

/* A listing's links have never counted these in their identities. */
static void move_aside(const struct run *run, struct record *record,
		       const char *name)
{
	if (!record_has(record, name))
		return;
	const char *new_name = record_move_aside(record, name);
	if (run_wants_listings(run))
		record_pin(record, new_name, NO_SPAN);
}

/* Leaves the fields that the record's page, or its listing's links, inherit. */
static void make_room(const struct run *run, struct record *record)
{
	struct record_kind kind;
	record_kind(&kind, record);
	bool is_link = kind.named[FIELD_href] && kind.named[FIELD_text] &&
		       !(kind.writers & (BY_PAGE | BY_ARTICLE));
	/* Beside the page's `url`, it would pass for a failure to fetch it. */
	bool has_misleading_error = !run_wants_listings(run) &&
				    !kind_has_column(&kind, FIELD_error);
	drop_own_fields(run, record, &kind);
	if (!(kind.writers & BY_PAGE))
		columns_list_unmoved(record);
	if (has_misleading_error)
		move_aside(run, record, "error");
	for (enum field_id id = 0; id < FIELD_USERS; id++)
		if (kind.named[id] && own_fields[id].writers & BY_PAGE)
			move_aside(run, record, own_fields[id].name);
	if (is_link) {
		move_aside(run, record, "link_text");
		record_rename(record, "text", span_of("link_text"));
	}
	if (run_wants_listings(run) &&
	    !(kind.writers & (BY_ROW | BY_NUGGET | BY_PAGE)))
		move_aside(run, record, "source");
}

static void drop_login(struct record *record, const char *name,
		       struct buffer *storage)
{
	struct url url;
	span link = record_text(record, name);
	if (!span_find_byte(link, '@') ||
	    !url_parse(&url, storage, link, NULL) || !url.userinfo.data)
		return;
	struct buffer bare = {0};
	url_add_without_login(&bare, url);
	record_set_text(record, name, buffer_span(&bare));
	buffer_free(&bare);
}

char *inherited_fields(const struct run *run, struct record *record,
		       struct buffer *scratch)
{
	drop_login(record, "href", scratch);
	drop_login(record, "url", scratch);
	drop_login(record, "source", scratch);
	make_room(run, record);
	if (!record->fields.count)
		return NULL;
	scratch->size = 0;
	record_write(record, scratch);
	return xstrdup(buffer_string(scratch));
}
