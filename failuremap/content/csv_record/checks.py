"""Tables and their records. Each entry gives the five variants of one check."""

CASES = {
    "plain fields": [
        ([["pear", "3", " ripe "]], ["pear,3, ripe "]),
        ([["O'Clock Lane", "12"]], ["O'Clock Lane,12"]),
        ([["café", "2.50", "a;b"]], ["café,2.50,a;b"]),
        ([["tab\there"]], ["tab\there"]),
        ([["0", "1", "2", "3", "4", "5"]], ["0,1,2,3,4,5"]),
    ],
    "size and colour": [
        ([['9" pan, red', "4"]], ['"9"" pan, red",4']),
        ([["7", '12" tile, grey']], ['7,"12"" tile, grey"']),
        ([['2" x 4", pine']], ['"2"" x 4"", pine"']),
        ([['6" pot, blue', "1"]], ['"6"" pot, blue",1']),
        ([["2", '3" nail, black', "box"]], ['2,"3"" nail, black",box']),
    ],
    "name in quotation marks": [
        ([['"Ace"']], ['"""Ace"""']),
        ([['the "Star"', "inn"]], ['"the ""Star""",inn']),
        ([["ship", '"Hope"']], ['ship,"""Hope"""']),
        ([['""']], ['""""""']),
        ([['"A" or "B"']], ['"""A"" or ""B"""']),
    ],
    "folder with a comma": [
        ([["C:\\a,b", "2"]], ['"C:\\a,b",2']),
        ([["old, new\\"]], ['"old, new\\"']),
        ([["1", "/tax,2024"]], ['1,"/tax,2024"']),
        ([["x,y", "z,\\n"]], ['"x,y","z,\\n"']),
        ([[",", "D:\\"]], ['",",D:\\']),
    ],
    "pasted note": [
        ([["17", "ring\rtwice"]], ['17,"ring\rtwice"']),
        ([["side door\r", "8"]], ['"side door\r",8']),
        ([["\rfragile"]], ['"\rfragile"']),
        ([["5", "up\rleft\rback"]], ['5,"up\rleft\rback"']),
        ([["no\rdogs", "flat 2"]], ['"no\rdogs",flat 2']),
    ],
    "note typed on Windows": [
        ([["18", "ring\r\ntwice"]], ['18,"ring\r\ntwice"']),
        ([["gate\r\n", "9"]], ['"gate\r\n",9']),
        ([["a\r\n\r\nb"]], ['"a\r\n\r\nb"']),
        ([["6", "up\r\nleft"]], ['6,"up\r\nleft"']),
        ([["\r\nlate", "flat 3"]], ['"\r\nlate",flat 3']),
    ],
    "note typed on Linux": [
        ([["19", "knock\n"]], ['19,"knock\n"']),
        ([["porch\n", "1"]], ['"porch\n",1']),
        ([["\n"]], ['"\n"']),
        ([["7", "upstairs\n"]], ['7,"upstairs\n"']),
        ([["early\n", "flat 4"]], ['"early\n",flat 4']),
    ],
    "question left unanswered": [
        ([["Lovely"], [""], ["Too cold"]], ["Lovely", '""', "Too cold"]),
        ([[""]], ['""']),
        ([["More maps"], [""]], ["More maps", '""']),
        ([[""], [" "], [""]], ['""', " ", '""']),
        ([["yes", "no"], [""]], ["yes,no", '""']),
    ],
    "gaps among several answers": [
        ([["yes", ""], ["", ""]], ["yes,", ","]),
        ([["yes", ""]], ["yes,"]),
        ([["", "no"]], [",no"]),
        ([["yes", "", "no"]], ["yes,,no"]),
        ([["", "", ""]], [",,"]),
    ],
}

VARIANTS = [[(label, *rows[variant]) for label, rows in CASES.items()] for variant in range(5)]
