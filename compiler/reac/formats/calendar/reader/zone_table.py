"""Today's rule of each zone, from release 2026f of the IANA database.

tests/formats/calendar/make_zone_table.py writes this file.
"""

# A row opens with the year from which it holds, and the offset in minutes. With summer time, the summer's offset
# follows, then its start and end as month.week.weekday.minute, where week 5 is the last and weekday 0 is Sunday.
# Then come the names, each after its area.
CALENDAR_ZONE_TABLE = """
    1997 -120: Atlantic/ South_Georgia Etc/ GMT+2;
    1997 -180: America/ Belem Cayenne Paramaribo Antarctica/ Rothera Etc/ GMT+3;
    1997 -240: America/ Anguilla Antigua Aruba Barbados Blanc-Sablon Curacao Dominica Grenada Guadeloupe Guyana
        Kralendijk La_Paz Lower_Princes Manaus Marigot Martinique Montserrat Port_of_Spain Porto_Velho Puerto_Rico
        St_Barthelemy St_Kitts St_Lucia St_Thomas St_Vincent Tortola Virgin Brazil/ West Etc/ GMT+4;
    1997 -300: / EST Jamaica America/ Atikokan Bogota Cayman Coral_Harbour Guayaquil Jamaica Lima Panama Etc/ GMT+5;
    1997 -360: America/ Belize Costa_Rica El_Salvador Regina Swift_Current Canada/ Saskatchewan Etc/ GMT+6 Pacific/
        Galapagos;
    1997 -420: / MST America/ Creston Dawson_Creek Phoenix Etc/ GMT+7 US/ Arizona;
    1997 -480: Etc/ GMT+8;
    1997 -540: Etc/ GMT+9 Pacific/ Gambier;
    1997 -570: Pacific/ Marquesas;
    1997 -60: Atlantic/ Cape_Verde Etc/ GMT+1;
    1997 -60 0 3.5.0.0 10.5.0.60: Atlantic/ Azores;
    1997 -600: / HST Etc/ GMT+10 Pacific/ Honolulu Johnston Rarotonga Tahiti US/ Hawaii;
    1997 -660: Etc/ GMT+11 Pacific/ Midway Niue Pago_Pago Samoa US/ Samoa;
    1997 -720: Etc/ GMT+12;
    1997 0: / GMT GMT+0 GMT-0 GMT0 Greenwich Iceland UCT UTC Universal Zulu Africa/ Abidjan Accra Bamako Banjul Bissau
        Conakry Dakar Freetown Lome Monrovia Nouakchott Ouagadougou Timbuktu America/ Danmarkshavn Atlantic/ Reykjavik
        St_Helena Etc/ GMT GMT+0 GMT-0 GMT0 Greenwich UCT UTC Universal Zulu;
    1997 0 60 3.5.0.60 10.5.0.120: / GB GB-Eire Portugal WET Atlantic/ Canary Faeroe Faroe Madeira Europe/ Belfast
        Guernsey Isle_of_Man Jersey Lisbon London;
    1997 120: Africa/ Blantyre Bujumbura Gaborone Harare Johannesburg Kigali Lubumbashi Lusaka Maputo Maseru Mbabane
        Etc/ GMT-2;
    1997 120 180 3.5.0.180 10.5.0.240: / EET Europe/ Athens Bucharest Chisinau Helsinki Kiev Kyiv Mariehamn Sofia
        Tiraspol Uzhgorod Zaporozhye;
    1997 180: Africa/ Addis_Ababa Asmara Asmera Dar_es_Salaam Djibouti Kampala Mogadishu Nairobi Antarctica/ Syowa Asia/
        Aden Bahrain Kuwait Qatar Riyadh Etc/ GMT-3 Indian/ Antananarivo Comoro Mayotte;
    1997 240: Asia/ Dubai Muscat Etc/ GMT-4 Indian/ Mahe Reunion;
    1997 270: Asia/ Kabul;
    1997 300: Asia/ Ashgabat Ashkhabad Dushanbe Samarkand Tashkent Etc/ GMT-5 Indian/ Kerguelen Maldives;
    1997 330: Asia/ Calcutta Kolkata;
    1997 345: Asia/ Kathmandu Katmandu;
    1997 360: Asia/ Kashgar Thimbu Thimphu Urumqi Etc/ GMT-6 Indian/ Chagos;
    1997 390: Asia/ Rangoon Yangon Indian/ Cocos;
    1997 420: Asia/ Bangkok Ho_Chi_Minh Jakarta Phnom_Penh Pontianak Saigon Vientiane Etc/ GMT-7 Indian/ Christmas;
    1997 480: / Hongkong PRC ROC Singapore Asia/ Brunei Chongqing Chungking Harbin Hong_Kong Kuala_Lumpur Kuching Macao
        Macau Makassar Manila Shanghai Singapore Taipei Ujung_Pandang Etc/ GMT-8;
    1997 540: / Japan ROK Asia/ Jayapura Seoul Tokyo Etc/ GMT-9 Pacific/ Palau;
    1997 570: Australia/ Darwin North;
    1997 60: Africa/ Algiers Bangui Brazzaville Douala Kinshasa Lagos Libreville Luanda Malabo Ndjamena Niamey
        Porto-Novo Etc/ GMT-1;
    1997 60 0 10.5.0.120 3.5.0.60: / Eire Europe/ Dublin;
    1997 60 120 3.5.0.120 10.5.0.180: / CET MET Poland Africa/ Ceuta Arctic/ Longyearbyen Atlantic/ Jan_Mayen Europe/
        Amsterdam Andorra Belgrade Berlin Bratislava Brussels Budapest Busingen Copenhagen Gibraltar Ljubljana
        Luxembourg Madrid Malta Monaco Oslo Paris Podgorica Prague Rome San_Marino Sarajevo Skopje Stockholm Tirane
        Vaduz Vatican Vienna Warsaw Zagreb Zurich;
    1997 600: Antarctica/ DumontDUrville Australia/ Brisbane Lindeman Queensland Etc/ GMT-10 Pacific/ Chuuk Guam
        Port_Moresby Saipan Truk Yap;
    1997 660: Etc/ GMT-11 Pacific/ Efate Guadalcanal Pohnpei Ponape;
    1997 720: / Kwajalein Etc/ GMT-12 Pacific/ Funafuti Kwajalein Majuro Nauru Tarawa Wake Wallis;
    1997 780: Etc/ GMT-13 Pacific/ Enderbury Kanton;
    1997 840: Etc/ GMT-14 Pacific/ Kiritimati;
    2008 -120: America/ Noronha Brazil/ DeNoronha;
    2008 -180: America/ Fortaleza Maceio Recife;
    2008 -180 -120 3.2.0.120 11.1.0.120: America/ Miquelon;
    2008 -210 -150 3.2.0.120 11.1.0.120: America/ St_Johns Canada/ Newfoundland;
    2008 -240: America/ Boa_Vista Santo_Domingo;
    2008 -240 -180 3.2.0.120 11.1.0.120: America/ Glace_Bay Goose_Bay Halifax Moncton Thule Atlantic/ Bermuda Canada/
        Atlantic;
    2008 -300 -240 3.2.0.120 11.1.0.120: / EST5EDT America/ Detroit Fort_Wayne Indianapolis Iqaluit Louisville Montreal
        Nassau New_York Nipigon Pangnirtung Thunder_Bay Toronto America/Indiana/ Indianapolis Marengo Petersburg Vevay
        Vincennes Winamac America/Kentucky/ Louisville Monticello Canada/ Eastern US/ East-Indiana Eastern Michigan;
    2008 -360: America/ Guatemala Managua Tegucigalpa;
    2008 -360 -300 3.2.0.120 11.1.0.120: / CST6CDT America/ Chicago Knox_IN Menominee Rankin_Inlet Resolute
        America/Indiana/ Knox Tell_City America/North_Dakota/ Center New_Salem US/ Central Indiana-Starke;
    2008 -420: America/ Hermosillo;
    2008 -420 -360 3.2.0.120 11.1.0.120: / MST7MDT Navajo America/ Boise Cambridge_Bay Denver Shiprock US/ Mountain;
    2008 -480: Pacific/ Pitcairn;
    2008 -480 -420 3.2.0.120 11.1.0.120: / PST8PDT America/ Los_Angeles US/ Pacific;
    2008 -540 -480 3.2.0.120 11.1.0.120: America/ Anchorage Juneau Nome Sitka Yakutat US/ Alaska;
    2008 -600 -540 3.2.0.120 11.1.0.120: America/ Adak Atka US/ Aleutian;
    2008 0 120 3.5.0.60 10.5.0.180: Antarctica/ Troll;
    2008 120 180 3.5.0.0 10.5.0.0: Asia/ Beirut;
    2008 120 180 3.5.0.180 10.5.0.240: Asia/ Nicosia Europe/ Nicosia Riga Tallinn Vilnius;
    2008 180: Asia/ Baghdad;
    2008 240: Asia/ Tbilisi;
    2008 300: Asia/ Aqtau Aqtobe Atyrau Oral;
    2008 330: Asia/ Colombo;
    2008 360: Asia/ Bishkek;
    2008 540: Asia/ Dili;
    2008 570 630 10.1.0.120 4.1.0.180: Australia/ Adelaide Broken_Hill South Yancowinna;
    2008 600 660 10.1.0.120 4.1.0.180: Australia/ ACT Canberra Currie Hobart Melbourne NSW Sydney Tasmania Victoria;
    2008 630 660 10.1.0.120 4.1.0.120: Australia/ LHI Lord_Howe;
    2008 660: Pacific/ Kosrae Noumea;
    2008 720 780 9.5.0.120 4.1.0.180: / NZ Antarctica/ McMurdo South_Pole Pacific/ Auckland;
    2008 765 825 9.5.0.165 4.1.0.225: / NZ-CHAT Pacific/ Chatham;
    2017 -180: America/ Araguaina Bahia Buenos_Aires Catamarca Cordoba Jujuy Mendoza Montevideo Punta_Arenas Rosario
        Santarem America/Argentina/ Buenos_Aires Catamarca ComodRivadavia Cordoba Jujuy La_Rioja Mendoza Rio_Gallegos
        Salta San_Juan San_Luis Tucuman Ushuaia Antarctica/ Palmer Atlantic/ Stanley;
    2017 -240: America/ Caracas;
    2017 -300: America/ Cancun Eirunepe Porto_Acre Rio_Branco Brazil/ Acre;
    2017 -300 -240 3.2.0.120 11.1.0.120: America/ Port-au-Prince;
    2017 -360 -300 3.2.0.120 11.1.0.120: America/ Matamoros America/North_Dakota/ Beulah;
    2017 -420: America/ Fort_Nelson;
    2017 -480 -420 3.2.0.120 11.1.0.120: America/ Ensenada Santa_Isabel Tijuana Mexico/ BajaNorte;
    2017 120: / Libya Africa/ Tripoli Europe/ Kaliningrad;
    2017 120 180 3.4.4.1560 10.5.0.120: / Israel Asia/ Jerusalem Tel_Aviv;
    2017 180: / Turkey W-SU Asia/ Istanbul Europe/ Istanbul Kirov Minsk Moscow Simferopol;
    2017 240: Asia/ Baku Yerevan Europe/ Astrakhan Samara Saratov Ulyanovsk Indian/ Mauritius;
    2017 300: Antarctica/ Mawson Asia/ Karachi Yekaterinburg;
    2017 360: Asia/ Dacca Dhaka Omsk;
    2017 420: Antarctica/ Davis Asia/ Barnaul Hovd Krasnoyarsk Novokuznetsk Novosibirsk Tomsk;
    2017 480: Asia/ Choibalsan Irkutsk Ulaanbaatar Ulan_Bator Australia/ Perth West;
    2017 525: Australia/ Eucla;
    2017 540: Asia/ Chita Khandyga Yakutsk;
    2017 60: Africa/ Tunis;
    2017 600: Asia/ Ust-Nera Vladivostok;
    2017 600 660 10.1.0.120 4.1.0.180: Antarctica/ Macquarie;
    2017 660: Asia/ Magadan Sakhalin Srednekolymsk Pacific/ Bougainville;
    2017 720: Asia/ Anadyr Kamchatka;
    2017 780: Pacific/ Fakaofo;
    2020 -180: America/ Sao_Paulo Brazil/ East;
    2020 -240: America/ Campo_Grande Cuiaba;
    2020 -300 -240 3.2.0.120 11.1.0.120: America/ Grand_Turk;
    2020 -540 -480 3.2.0.120 11.1.0.120: America/ Metlakatla;
    2020 0: Africa/ Sao_Tome;
    2020 120: Africa/ Khartoum Windhoek;
    2020 120 180 3.5.0.180 10.5.0.240: Asia/ Famagusta;
    2020 300: Asia/ Qyzylorda;
    2020 540: Asia/ Pyongyang;
    2020 660 720 10.1.0.120 4.1.0.180: Pacific/ Norfolk;
    2020 780: Pacific/ Tongatapu;
    2023 -240 -180 9.1.6.1440 4.1.6.1440: America/ Santiago Chile/ Continental;
    2023 -360: America/ Bahia_Banderas Chihuahua Merida Mexico_City Monterrey Mexico/ General;
    2023 -360 -300 3.2.0.120 11.1.0.120: America/ Ojinaga;
    2023 -360 -300 9.1.6.1320 4.1.6.1320: Chile/ EasterIsland Pacific/ Easter;
    2023 -420: America/ Dawson Mazatlan Whitehorse Canada/ Yukon Mexico/ BajaSur;
    2023 -420 -360 3.2.0.120 11.1.0.120: America/ Ciudad_Juarez;
    2023 120: Africa/ Juba;
    2023 120 180 4.5.5.0 10.5.4.1440: / Egypt Africa/ Cairo;
    2023 180: Asia/ Amman Damascus Europe/ Volgograd;
    2023 210: / Iran Asia/ Tehran;
    2023 720: Pacific/ Fiji;
    2023 780: Pacific/ Apia;
    2024 -120 -60 3.5.0.-60 10.5.0.0: America/ Godthab Nuuk;
    2024 300: Antarctica/ Vostok;
    2024 480: Antarctica/ Casey;
    2025 -120 -60 3.5.0.-60 10.5.0.0: America/ Scoresbysund;
    2025 -180: America/ Asuncion Coyhaique;
    2025 300: Asia/ Almaty Qostanay;
    2027 -300: America/ Rainy_River Winnipeg Canada/ Central;
    2027 -360: America/ Edmonton Inuvik Yellowknife Canada/ Mountain;
    2027 -420: America/ Vancouver Canada/ Pacific;
    2027 0: Africa/ Casablanca El_Aaiun;
    2028 -300 -240 3.2.0.0 11.1.0.60: / Cuba America/ Havana;
    """
