#include "fetch/gates.h"

#include "core/report.h"

/* A longer name is a headline, such as how-to-log-out-of-everything. */
enum { MOST_WORDS = 3, LONGEST_LABEL = 40, MOST_LABEL_NODES = 16 };

/* In lower case, and with their spaces left out. */
static const char logout_words[] =
	"logout logoff signout signoff endsession abmelden abmeldung ausloggen "
	"deconnexion déconnexion sedéconnecter medéconnecter deconnecter "
	"cerrarsesion cerrarsesión desconectar terminarsessão encerrarsessão "
	"disconnetti uitloggen afmelden loggaut loggut logud kirjauduulos "
	"wyloguj wylogujsię odhlásit odhlásitse odhlasit kijelentkezés "
	"deconectare çıkışyap oturumukapat đăngxuất";

/* These are ordinary words in a URL, but not as all that a link says. */
static const char logout_labels[] =
	"salir sair esci keluar выйти выход вийти вихід Выйти Выход Вийти Вихід "
	"Çıkışyap Đăngxuất Αποσύνδεση ログアウト サインアウト 退出 退出登录 登出 注销 "
	"로그아웃 تسجيلالخروج התנתק ออกจากระบบ";

static const char gate_words[] =
	"login logon signin signon auth authorize authenticate oauth sso "
	"newsession sessionnew anmelden anmeldung einloggen connexion inloggen "
	"iniciarsesion accedi zaloguj consent collectconsent cookieconsent "
	"cookiewall privacygate gdpr zustimmung";

/* Cuts off the next word of "sign_out" or "signOut". */
static span next_word(span *rest)
{
	size_t size = 0;
	while (rest->size && strchr("-_+ ", *rest->data))
		*rest = span_skip(*rest, 1);
	while (size < rest->size && !strchr("-_+ ", rest->data[size]) &&
	       !(size && ascii_is_upper(rest->data[size]) &&
		 !ascii_is_upper(rest->data[size - 1])))
		size++;
	span word = span_head(*rest, size);
	*rest = span_skip(*rest, size);
	return word;
}

/* Whether a short name has one of the words, or ends in two that make one. */
static bool name_has(span name, const char *words)
{
	char joined[2 * LONGEST_LABEL];
	span before = NO_SPAN, last = NO_SPAN;
	bool is_found = false;
	size_t count = 0;
	if (name.size > LONGEST_LABEL)
		return false;
	for (span word; (word = next_word(&name)).size; count++) {
		is_found |= word.size > 2 && span_is_among(word, words);
		before = last;
		last = word;
	}
	if (count > MOST_WORDS || is_found || count < 2)
		return is_found && count <= MOST_WORDS;
	memcpy(joined, before.data, before.size);
	memcpy(joined + before.size, last.data, last.size);
	return span_is_among((span){joined, before.size + last.size}, words);
}

static bool names_have(span text, const char *words)
{
	struct buffer decoded = {0};
	bool is_found = false;
	for (size_t start = 0, i = 0; i <= text.size && !is_found; i++) {
		if (i < text.size && !strchr("/?&=;.,:!", text.data[i]))
			continue;
		decoded.size = 0;
		url_add_decoded(&decoded, span_skip(span_head(text, i), start));
		is_found = name_has(buffer_span(&decoded), words);
		start = i + 1;
	}
	buffer_free(&decoded);
	return is_found;
}

bool gates_url_logs_out(const struct url *url)
{
	return names_have(url->path, logout_words) ||
	       names_have(url->query, logout_words) ||
	       names_have(url_route(url), logout_words);
}

static void add_letters(struct buffer *out, span text)
{
	for (size_t i = 0; i < text.size && out->size <= LONGEST_LABEL; i++)
		if (ascii_is_letter(text.data[i]) || text.data[i] & 0x80)
			buffer_add_byte(out, text.data[i]);
}

/* "Log out [alice]" names the user after it. */
static bool says_logout(struct page *page, span written)
{
	struct buffer letters = {0};
	span text = page_clean_text(page, written);
	text = span_cut(&text, '[');
	add_letters(&letters, span_cut(&text, '('));
	bool is_found = letters.size &&
			(span_is_among(buffer_span(&letters), logout_words) ||
			 span_is_among(buffer_span(&letters), logout_labels));
	buffer_free(&letters);
	return is_found;
}

bool gates_label_logs_out(struct page *page, node_id link)
{
	static const char *const labels[] = {"title", "aria-label", "alt"};
	struct document *document = &page->document;
	node_id end =
		MINIMUM(html_end(document, link), link + MOST_LABEL_NODES);
	for (node_id id = link; id < end; id++) {
		if (!html_is_element(document, id)) {
			if (says_logout(page, html_raw_text(document, id)))
				return true;
			continue;
		}
		for (size_t i = 0; i < COUNT_OF(labels); i++)
			if (says_logout(page, html_raw_attribute(document, id,
								 labels[i])))
				return true;
	}
	return false;
}

static bool is_named_as_gate(const struct url *url)
{
	span host = url->host;
	return name_has(span_cut(&host, '.'), gate_words) ||
	       names_have(url->path, gate_words);
}

void gates_note_redirect(struct gates *gates, const struct url *from,
			 const struct url *to)
{
	if (!span_equal(from->path, to->path) && !is_named_as_gate(from))
		table_add(&gates->arrivals, url_without_query(to))->value++;
}

void gates_note_page(struct gates *gates, const struct url *url, span html)
{
	/* A front page may have a login box, and still be what was meant. */
	if (url->path.size > 1 &&
	    table_find(&gates->arrivals, url_without_query(url)) &&
	    (span_find(html, span_of("type=\"password")) ||
	     span_find(html, span_of("type='password")) ||
	     span_find(html, span_of("type=password"))))
		table_add(&gates->forms, url_without_query(url));
}

void gates_report(const struct gates *gates)
{
	vector_each(gate, &gates->arrivals.entries) {
		struct url url = url_split(gate->key);
		if (gate->value > 1 && (table_find(&gates->forms, gate->key) ||
					is_named_as_gate(&url)))
			report_note(
				"%zu URLs led to %s, which looks like a login "
				"or consent page; --data logs in, and "
				"--cookie sends a session",
				gate->value, gate->key.data);
	}
}

void gates_free(struct gates *gates)
{
	table_free(&gates->arrivals);
	table_free(&gates->forms);
}
