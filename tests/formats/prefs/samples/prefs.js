// Mozilla User Preferences

/* A comment of
   two lines. */
user_pref("browser.download.dir", "C:\\Users\\zoë\\Downloads");
user_pref("browser.download.useDownloadDir", false);
user_pref("browser.startup.homepage", "https://example.org/;a//b");
user_pref("browser.uiCustomization.state", "{\"placements\":[]}");
user_pref("font.minimum-size.x-western", 14);
user_pref("network.proxy.type", -1);
