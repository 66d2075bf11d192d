#include "fetch/credentials.h"

#include <errno.h>

#include "core/environment.h"
#include "core/file.h"
#include "core/limits.h"
#include "core/report.h"
#include "core/utf8.h"
#include "fetch/net/robots.h"
#include "page/restrictions.h"

/* The text may be a secret, so no message repeats it. */
static void need_one_line(const char *option, span text)
{
	if (span_find_byte(text, '\n') || span_find_byte(text, '\r'))
		die("%s: a line break cannot be sent", option);
}

static void add_header(struct client_settings *client, span line,
		       struct arena *texts)
{
	need_one_line("--header", line);
	if (!span_find_byte(line, ':') && !span_ends(line, ";"))
		die("--header: not of the form \"Name: value\"");
	span value = arena_copy(texts, span_trim(line));
	if (span_starts_nocase(line, "User-Agent:")) {
		span_cut(&value, ':');
		client->agent = span_trim(value).data;
	} else {
		vector_push(&client->headers, value.data);
	}
}

static void add_headers_of_file(struct client_settings *client,
				const char *path, struct arena *texts)
{
	struct buffer file = {0};
	if (!file_read(path, MEGABYTE, &file))
		die("%s: %s", path, strerror(errno));
	for (span rest = utf8_skip_bom(buffer_span(&file)); rest.data;) {
		span line = span_trim(span_cut(&rest, '\n'));
		if (line.size)
			add_header(client, line, texts);
	}
	buffer_free(&file);
}

/* In the order that curl reads them. */
static void find_certificates(struct client_settings *client)
{
	if (client->certificates ||
	    (client->certificates = environment_get("CURL_CA_BUNDLE")))
		return;
	client->certificates = environment_get("SSL_CERT_FILE");
	client->certificate_folder = environment_get("SSL_CERT_DIR");
}

void credentials_read(struct fetch_settings *settings,
		      const string_list *headers, struct arena *texts)
{
	struct client_settings *client = &settings->client;
	vector_each(header, headers) {
		if (**header == '@')
			add_headers_of_file(client, *header + 1, texts);
		else
			add_header(client, span_of(*header), texts);
	}
	need_one_line("--user-agent", span_of(client->agent));
	vector_each(cookie, &client->cookies)
		need_one_line("--cookie", span_of(*cookie));
	if (client->cookie_jar && !strcmp(client->cookie_jar, "-"))
		die("--cookie-jar: standard output is for records; name a file");
	settings->robots_names = client->agent
					 ? robots_token(span_of(client->agent))
					 : span_of(OWN_ROBOT_NAMES);
	if (!client->agent)
		client->agent = "wash/" WASH_VERSION " (wash-fetch)";
	find_certificates(client);
}

static void add_form_of_file(struct buffer *form, const char *path)
{
	struct buffer file = {0};
	if (!file_read(strcmp(path, "-") ? path : "/dev/stdin", PAGE_SIZE_LIMIT,
		       &file))
		die("%s: %s", path, strerror(errno));
	span text = utf8_skip_bom(buffer_span(&file));
	for (size_t i = 0; i < text.size; i++)
		if (text.data[i] != '\r' && text.data[i] != '\n')
			buffer_add_byte(form, text.data[i]);
	buffer_free(&file);
}

void credentials_read_form(struct fetch_settings *settings,
			   const string_list *parts,
			   const struct arguments *arguments,
			   struct arena *texts)
{
	bool has_url = false;
	for (size_t i = 0; i < arguments->operand_count; i++)
		has_url |= span_starts_http(span_of(arguments->operands[i]));
	if (!has_url)
		die("--data is posted only to URLs that are arguments, and there is none");
	struct buffer form = {0};
	vector_each(part, parts) {
		if (form.size)
			buffer_add_byte(&form, '&');
		if (**part == '@')
			add_form_of_file(&form, *part + 1);
		else
			buffer_add_string(&form, *part);
	}
	settings->client.form = arena_copy(texts, buffer_span(&form));
	buffer_free(&form);
}
