#include "feed/format/stand_in.h"

#include "page/completeness.h"

static bool is_junk(const struct record_kind *kind, enum field_id id,
		    bool is_wrong_page)
{
	const struct own_field *own = &own_fields[id];
	if (!(kind->writers & BY_ARTICLE) && !kind->named[FIELD_page_type] &&
	    !kind->named[FIELD_truncated] && !is_wrong_page)
		return false; /* no page came */
	if (id == FIELD_text || id == FIELD_content)
		return true;
	if (!(own->writers & (BY_ARTICLE | BY_MARKDOWN | BY_KEYWORDS)))
		return false;
	if (id == FIELD_title)
		return is_wrong_page || kind->named[FIELD_link_text];
	/* A wall has none of these, so they are the feed's. */
	bool may_be_entrys =
		own->writers & (BY_ENTRY | BY_LINK) || id == FIELD_tags;
	return is_wrong_page && !(may_be_entrys && kind->writers & BY_ENTRY);
}

void stand_in_make(struct record *view, struct record *record,
		   const struct record_kind *kind)
{
	bool is_wrong_page = completeness_is_wrong_page(record, kind);
	record_clear(view);
	vector_each(field, &record->fields)
		if (!is_junk(kind, field_find(field->name), is_wrong_page))
			vector_push(&view->fields, *field);
}
