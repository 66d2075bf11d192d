<!DOCTYPE rss [<!ENTITY a "Tide"><!ENTITY b "&a; &a;">]><rss><channel><title>&b;</title><image><url>i.png</url></image>
<item><guid>4</guid><author>a@example.com (A)</author><category>Moon</category><description><p>Why</p></description>
<enclosure url="4.mp3" length="1" type="audio/mpeg"/><media:group><media:thumbnail url="t.png"/></media:group></item></channel></rss>
