<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel><title>Tide talk</title><link>http://127.0.0.9/talk/</link>
<description>A podcast</description>
<item><title>Spring tides</title><link>http://127.0.0.9/talk/1</link><guid>talk-1</guid>
<pubDate>Mon, 11 Mar 2024 08:00:00 GMT</pubDate><author>desk@example.org (Tide Desk)</author>
<description>Why the &lt;b&gt;moon&lt;/b&gt; matters</description><category>Moon</category>
<enclosure url="http://127.0.0.9/talk/1.mp3" length="1000" type="audio/mpeg"/></item>
<item><title>Neap tides</title><link>http://127.0.0.9/talk/2#notes</link></item>
</channel></rss>
