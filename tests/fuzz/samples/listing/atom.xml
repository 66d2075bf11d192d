<feed xml:base="/b/"><link rel="self" href="f"/><entry><title type="html">&lt;i>A</title><link href="1?a&amp;b"/><updated>2024-03-12</updated></entry></feed>
