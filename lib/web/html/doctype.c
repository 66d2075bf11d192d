/* Which doctypes ask for quirks mode, where a <table> does not close a <p>. */
#include "web/html/parser.h"

/* The standard's list of public identifiers, folded to their common starts. */
static const char QUIRKY_STARTS[][40] = {
	"+//silmaril//",
	"-//advasoft ltd//",
	"-//as//",
	"-//ietf//dtd html",
	"-//metrius//",
	"-//microsoft//dtd internet explorer",
	"-//netscape comm. corp.//",
	"-//o'reilly and associates//",
	"-//softquad",
	"-//spyglass//",
	"-//sq//",
	"-//sun microsystems corp.//",
	"-//w3c//dtd html 3",
	"-//w3c//dtd html 4.0 frameset//",
	"-//w3c//dtd html 4.0 transitional//",
	"-//w3c//dtd html experimental",
	"-//w3c//dtd w3 html//",
	"-//w3o//",
	"-//webtechs//",
	"-/w3c/dtd html 4.0 transitional/en",
};

/* Takes a quoted identifier; absent if there is none, or it is not closed. */
static span take_quoted(span *rest)
{
	*rest = span_trim(*rest);
	if (!span_starts(*rest, "\"") && !span_starts(*rest, "'"))
		return NO_SPAN;
	char quote = *rest->data;
	*rest = span_skip(*rest, 1);
	span identifier = span_cut(rest, quote);
	return rest->data ? identifier : NO_SPAN;
}

bool doctype_is_quirky(span doctype)
{
	if (!span_is_nocase(span_next_word(&doctype), "html"))
		return true;
	doctype = span_trim(doctype);
	if (!doctype.size)
		return false;
	bool is_public = span_starts_nocase(doctype, "public");
	if (!is_public && !span_starts_nocase(doctype, "system"))
		return true;
	doctype = span_skip(doctype, strlen("public"));
	span public = is_public ? take_quoted(&doctype) : span_of("");
	span system = take_quoted(&doctype);
	if (!(is_public ? public : system).data ||
	    span_is_nocase(public, "html") ||
	    span_ends_nocase(system, "/ibmxhtml1-transitional.dtd"))
		return true;
	for (size_t i = 0; i < COUNT_OF(QUIRKY_STARTS); i++)
		if (span_starts_nocase(public, QUIRKY_STARTS[i]))
			return true;
	return !system.data &&
	       (span_starts_nocase(public,
				   "-//w3c//dtd html 4.01 frameset//") ||
		span_starts_nocase(public,
				   "-//w3c//dtd html 4.01 transitional//"));
}
