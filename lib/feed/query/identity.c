#include "feed/query/identity.h"

#include <stdatomic.h>
#include <uuid/uuid.h>

#include "core/record/claim.h"
#include "core/simd.h"
#include "feed/query/identity_content.h"

static const span *chosen_paths;
static size_t chosen_count;
static atomic_bool met_chosen_field;

void identity_choose_fields(const span *paths, size_t count)
{
	chosen_paths = paths;
	chosen_count = count;
}

bool identity_is_chosen(void)
{
	return chosen_count;
}

bool identity_met_chosen_field(void)
{
	return met_chosen_field;
}

static bool parse_link(struct identity *identity, struct record *record,
		       span link)
{
	if (!span_trim(link).size)
		return false;
	if (url_parse(&identity->link, &identity->link_storage, link, NULL))
		return true;
	struct url base;
	return url_parse(&base, &identity->scratch,
			 record_text(record, "source"), NULL) &&
	       url_parse(&identity->link, &identity->link_storage, link, &base);
}

/* Browsers let these through, but an IRI may not hold them. */
static bool needs_escape(const char *at, const char *end)
{
	if (*at == '%')
		return end - at < 3 || ascii_hex_value(at[1]) < 0 ||
		       ascii_hex_value(at[2]) < 0;
	return *at == '#' ||
	       (*at > 'Z' && !ascii_is_letter(*at) && *at != '_' && *at != '~');
}

/* Whether it surely has no user, and nothing to escape. */
static bool is_plain_address(span address)
{
	if (address.size < sizeof(bytes16))
		return false;
	size_t last = address.size - sizeof(bytes16);
	for (size_t i = 0; i < address.size; i += sizeof(bytes16)) {
		bytes16 c = simd_load(address.data + MINIMUM(i, last));
		if (simd_mask((c == '%') | (c == '#') | (c == '@') | (c > 'z') |
			      ((c > 'Z') & (c < 'a') & (c != '_'))))
			return false;
	}
	return true;
}

void identity_add_address(struct buffer *out, span address)
{
	if (is_plain_address(address)) {
		buffer_add(out, address);
		return;
	}
	struct url url = url_split(address);
	url_add_origin(out, &url);
	const char *from = url.path.data, *end = span_end(address);
	for (const char *at = from; at < end; at++) {
		if (!needs_escape(at, end) ||
		    (*at == '#' && at + 1 == url.fragment.data))
			continue;
		buffer_add(out, span_between(from, at));
		buffer_printf(out, "%%%02X", *at);
		from = at + 1;
	}
	buffer_add(out, span_between(from, end));
}

static void add_clean_link(struct buffer *out, struct identity *identity,
			   const struct url *link)
{
	identity->scratch.size = 0;
	url_add_clean(&identity->scratch, link);
	identity_add_address(out, buffer_span(&identity->scratch));
}

span identity_clean_field(struct identity *identity, struct record *record,
			  const char *name)
{
	struct url url;
	if (!url_parse(&url, &identity->other_storage,
		       record_text(record, name), NULL))
		return NO_SPAN;
	record->scratch.size = 0;
	add_clean_link(&record->scratch, identity, &url);
	return arena_take(&record->arena, &record->scratch);
}

/* A row of --data or --table, whose `url` the page chose, and may repeat. */
static bool has_url_as_column(struct record *record,
			      const struct record_kind *kind)
{
	return (record_has(record, "@type") ||
		json_type(record_get(record, "table")) == JSON_NUMBER) &&
	       kind->named[FIELD_source] && !(kind->writers & BY_PAGE);
}

/* A part is known by its anchor, or else by its number. */
static void add_part(struct identity *identity, struct record *record)
{
	struct buffer *link = &identity->scratch;
	span anchor = identity->link.fragment;
	link->size = 0;
	buffer_add(link, buffer_span(&identity->text));
	if (span_find_byte(buffer_span(link), '#') && anchor.size)
		return;
	buffer_add_string(link, anchor.size ? "#" : "#part-");
	buffer_add(link, anchor.size ? anchor : record_get(record, "part"));
	identity->text.size = 0;
	identity_add_address(&identity->text, buffer_span(link));
}

/* wash-fetch leaves the fragment of a link in `href`. */
static span find_fragment(const struct identity *identity,
			  struct record *record)
{
	span fragment = identity->link.fragment;
	if (!fragment.size && identity->role == ROLE_OF_STORY) {
		fragment = record_field_text(record,
					     identity->kind.named[FIELD_href]);
		if (!span_find_byte(fragment, '#'))
			return NO_SPAN;
		span_cut(&fragment, '#');
	}
	return fragment;
}

static bool has_users_column(struct record *record,
			     const struct record_kind *kind)
{
	vector_each(field, &record->fields)
		if (field < kind->named[FIELD_source] &&
		    (field_find(field->name) == FIELD_USERS ||
		     field == kind->named[FIELD_name]))
			return true;
	return false;
}

static bool links_into_its_source(const struct identity *identity,
				  struct record *record)
{
	span source =
		record_field_text(record, identity->kind.named[FIELD_source]);
	span link = identity->link.whole;
	return source.size &&
	       span_equal(span_cut(&source, '#'), span_cut(&link, '#'));
}

/* Elsewhere it is only a place in the story, such as #comments. */
static bool fragment_names_part(const struct identity *identity,
				struct record *record, bool is_numbered)
{
	const struct record_kind *kind = &identity->kind;
	if (identity->role == ROLE_OF_ROW || is_numbered ||
	    url_route(&(struct url){.fragment = identity->fragment}).size)
		return true;
	if (identity->role == ROLE_OF_OTHER)
		return links_into_its_source(identity, record);
	return kind->writers & BY_ENTRY ||
	       (kind->writers & BY_ROW && has_users_column(record, kind));
}

static void find_part(struct identity *identity, struct record *record)
{
	span number = record_value(record, identity->kind.named[FIELD_part]);
	bool is_numbered = identity->role == ROLE_OF_STORY &&
			   json_type(number) == JSON_NUMBER;
	struct buffer *out = &identity->part_storage;
	out->size = 0;
	if (identity->fragment.size) {
		if (fragment_names_part(identity, record, is_numbered))
			buffer_printf(out, "#%.*s",
				      SPAN_FORMAT(identity->fragment));
	} else if (is_numbered && !span_is(number, "1")) {
		buffer_printf(out, "#part-%.*s", SPAN_FORMAT(number));
	}
	identity->part = buffer_span(out);
	identity->part_in_key = span_skip(identity->part, 1);
}

static enum identity_role find_role(struct record *record,
				    const struct record_kind *kind, bool is_own)
{
	if (!is_own)
		return kind->writers & BY_NUGGET ? ROLE_OF_OTHER : ROLE_OF_ROW;
	/* Several rows may have one link in a column named `url`. */
	bool has_page = kind->writers & (BY_PAGE | BY_ARTICLE | BY_SUMMARY);
	bool is_row =
		kind->writers & BY_ROW && !has_page && !kind->named[FIELD_part];
	return is_row || has_url_as_column(record, kind) ? ROLE_OF_ROW
							 : ROLE_OF_STORY;
}

static void find_chosen(struct identity *identity, struct record *record)
{
	struct buffer *out = &identity->chosen_storage;
	bool has_any = false;
	out->size = 0;
	for (size_t i = 0; i < chosen_count; i++) {
		buffer_add_string(out, " key");
		field_path_find(record, chosen_paths[i], &identity->values);
		vector_each(value, &identity->values) {
			if (span_is_among(*value, "null \"\""))
				continue;
			buffer_add(out, identity_spell(identity, *value,
						       &record->arena));
			has_any = true;
		}
	}
	if (has_any && !met_chosen_field)
		met_chosen_field = true;
	identity->chosen = has_any ? buffer_span(out) : NO_SPAN;
}

static bool parse_field(struct identity *identity, struct record *record,
			enum field_id id)
{
	return parse_link(identity, record,
			  record_field_text(record, identity->kind.named[id]));
}

static void number_fragment(struct identity *identity, struct record *record)
{
	identity->scratch.size = 0;
	buffer_printf(&identity->scratch, "%.*s-part-%.*s",
		      SPAN_FORMAT(identity->link.fragment),
		      SPAN_FORMAT(record_get(record, "part")));
	identity->link.fragment =
		arena_take(&record->arena, &identity->scratch);
}

void identity_find_link(struct identity *identity, struct record *record)
{
	find_chosen(identity, record);
	struct record_kind *kind = &identity->kind;
	record_kind(kind, record);
	identity->completeness = completeness_of(record, kind);
	identity->text.size = 0;
	identity->link = (struct url){0};
	bool is_own = (identity->completeness == STORY_PROVISIONAL &&
		       parse_field(identity, record, FIELD_requested)) ||
		      parse_field(identity, record, FIELD_url);
	bool is_linked = is_own || parse_field(identity, record, FIELD_href);
	bool is_section = is_own && kind->writers & BY_SECTION;
	/* The parts of a long section share its anchor. */
	if (is_section && identity->link.fragment.size)
		number_fragment(identity, record);
	if (is_linked)
		add_clean_link(&identity->text, identity, &identity->link);
	bool is_post = is_section || (is_own && kind->writers & BY_POST);
	if (is_post)
		add_part(identity, record);
	identity->clean_link = buffer_span(&identity->text);
	identity->role =
		is_linked ? find_role(record, kind, is_own) : ROLE_OF_OTHER;
	identity->guid =
		kind->writers & BY_ENTRY
			? record_field_text(record, kind->named[FIELD_guid])
			: NO_SPAN;
	/* It is copied, since identity_of may parse the link again. */
	span fragment = find_fragment(identity, record);
	identity->fragment =
		fragment.size ? arena_copy(&record->arena, fragment) : NO_SPAN;
	find_part(identity, record);
	if (is_post)
		identity->part_in_key = NO_SPAN;
	identity->has_own_link = is_own;
}

/*
 * A row's entry has its title's link, but its key has the link that version 1
 * gave it, if that is pinned. Returns where the key starts in `text`.
 */
static size_t add_pinned_link(struct identity *identity, struct record *record,
			      struct record *view)
{
	if (view == record ||
	    span_equal(record_get(view, "href"), record_get(record, "href")))
		return 0;
	size_t start = identity->text.size;
	if (parse_link(identity, view, record_text(view, "href")))
		add_clean_link(&identity->text, identity, &identity->link);
	span fragment = identity->link.fragment;
	identity->part_in_key =
		fragment.size ? arena_copy(&record->arena, fragment) : NO_SPAN;
	parse_link(identity, record, record_text(record, "href"));
	return start;
}

void identity_find_key(struct identity *identity, struct record *record)
{
	size_t start = 0, id_end = SIZE_MAX;
	if (!identity->has_own_link) {
		span url = span_trim(record_text(record, "url"));
		if (url.size) {
			buffer_add_byte(&identity->text, ' ');
			identity_add_counted(&identity->text, url);
		} else {
			struct record *view =
				record_as_pinned(record, &identity->view);
			start = add_pinned_link(identity, record, view);
			id_end = identity_add_content(
				identity, view, identity->text.size > start);
		}
	} else {
		id_end = identity->text.size;
		if (identity->role == ROLE_OF_ROW)
			identity_add_content(
				identity,
				record_as_pinned(record, &identity->view),
				true);
	}
	if (identity->part_in_key.size) {
		buffer_add_byte(&identity->text, '#');
		buffer_add(&identity->text, identity->part_in_key);
	}
	span text = buffer_span(&identity->text);
	identity->key = span_skip(text, start);
	identity->id = span_head(identity->key, id_end - start);
	identity->clean_link.data = text.data;
}

void identity_add_uuid(struct buffer *out, span key)
{
	uuid_t uuid;
	uuid_generate_sha1(uuid, *uuid_get_template("url"), key.data, key.size);
	uuid_unparse_lower(uuid, buffer_reserve(out, UUID_STR_LEN));
	out->size += IDENTITY_UUID_SIZE;
}

void identity_add_urn(struct buffer *out, span key)
{
	buffer_add_string(out, "urn:uuid:");
	identity_add_uuid(out, key);
}

void identity_free(struct identity *identity)
{
	buffer_free(&identity->text);
	buffer_free(&identity->link_storage);
	buffer_free(&identity->other_storage);
	buffer_free(&identity->part_storage);
	buffer_free(&identity->chosen_storage);
	vector_free(&identity->values);
	buffer_free(&identity->scratch);
	buffer_free(&identity->spelling);
	vector_free(&identity->members);
	record_free(&identity->view);
}
