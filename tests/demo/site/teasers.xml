<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel>
<title>The Harbour Courier</title><link>/</link><description>Teasers only</description>
<item><title>Island ferry will run all winter</title><link>/2026/11/09/island-ferry-will-run-all-winter.html</link></item>
</channel></rss>
