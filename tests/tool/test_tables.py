"""Size tables as people save and type them."""

from harness import ToolTest

SIZES = [(64, 32), (7, 100)]


class Forms(ToolTest):
    def items(self, table):
        return [(item["id"], item["w"], item["h"]) for item in self.rects(table, "--effort", "fast")["items"]]

    def test_every_form_gives_the_same_sizes(self):
        for table in [
            "w,h\n64,32\n7,100\n",
            "w;h\r\n64;32\r\n7;100",
            "w\th\r64\t32\r7\t100\r",
            "\ufeffHeight, WIDTH \n32, 64\n100 ,7\n",
            '"w","h"\n"64","32"\n" 7 ","100"\n',
            "w,h\n64.0,32.00\n+7,100.\n",
            "6.4E+01,3.200000000000000000e+01\n7e0,1e2\n",
            "w;h\n64,0;32,00\n7;100\n",
            "Width (px),Height (px)\n64px,32 px\n7,\u00a0100\n",
            "\n\nw,h,,\n,,\n64,32,,\n\n  \n7,100\n,\n",
            "Sprites, level 1; draft\n2026\n\nw;h\n64;32\n7;100\n",
            "sep=;\nw;h\n64;32\n7;100\n",
            ",w,h\n,64,32\n,7,100\n",
            "64,32\n7,100\n",
            "64;32\n7;100\n",
            "64,0;32,0\n7;100\n",
            "64\t32\n7\t100\n",
            "64x32\n7 X 100\n",
            "64px x 32px\n7\u00d7100\n",
            "64x32\n7,100\n",
            "My sprites\n64x32\n7x100\n",
            "w\th\r\n64\t32\r\n7\t100\r\n".encode("utf-16"),
        ]:
            with self.subTest(table):
                self.assertEqual(self.items(table), [(str(i), *size) for i, size in enumerate(SIZES)])

    def test_ids_and_counts_come_in_any_order(self):
        table = 'Count;Name;h;w\n2;"a;""b""\nc";3;4\n0;none;1;1\n;é;5;6\n1;;7;8\n'
        self.assertEqual(self.items(table), [('a;"b"\nc', 4, 3)] * 2 + [("é", 6, 5), ("3", 8, 7)])

    def test_a_column_that_is_not_used_is_named(self):
        done = self.run_tool("rects", "-", stdin=b"w,h,weight\n1,2,30\n")
        self.assertIn("<stdin>: columns not used: weight", done.stderr)


class Faults(ToolTest):
    def test_a_bad_row_is_named_by_file_and_line(self):
        for table, message in [
            ("w,h\n1,1\n\n-3,4\n", ':4: the width "-3" is negative'),
            ("w,h\r\n1,1\r\n3,4.5\r\n", ':3: the height "4.5" is fractional'),
            ("w,h\n3\n", ":2: the height is missing"),
            ("w,h\n,3\n", ":2: the width is missing"),
            ("w,h\nwide,3\n", ':2: the width "wide" is not a number'),
            ("w,h\n1e-1,3\n", ':2: the width "1e-1" is fractional'),
            ("id,w,h\na,1,2\nb,3,4\nTotal,4,6\n", ":4: this looks like a row of totals"),
            ("wide,3\n1,1\n", ':1: the width "wide" is not a number'),
            ("1x1\nwide\n", ':2: the width "wide" is not a number'),
            ("l6x16\n8x8\n", ':1: the width "l6x16" is not a number'),
            ("a,5,5\nid,w,h\nb,3,3\n", ":1: a size stands above the header"),
            ("64x\n", ":1: the height is missing"),
            ("w,h\n1048577,3\n", ':2: the width "1048577" is too large'),
            ("w,h\n3," + "9" * 30 + "\n", ":2: the height .* is too large"),
            ("w;h\n1.000;3\n", ":2: .* thousands separator"),
            ('w,h\n"1,024",3\n', ":2: .* thousands separator"),
            ("w,h\n64,5,32\n", ":2: the row has 3 cells, but the header has 2"),
            ("1,2,3\n", ":1: a row of 3 cells needs a header"),
            ("w,hight\n1,2\n", ":1: this is neither a size nor a header"),
            ("w,width,h\n1,2,3\n", ':1: the column "width" repeats'),
            ("5,5\nw,h\n1,2\n", ":1: a size stands above the header"),
            ('id,w,h\n"a\nb",1,1\nc,x,1\n', ':4: the width "x"'),
            ('id,w,h\na,1,1\n"b,1,1\nc,1,1\n', ":3: a quote is never closed"),
            ("w,h,count\n1,1,-1\n", ':2: the count "-1" is negative'),
            ("w,h,count\n1,1,99999999999\n", ":2: the count .* the limit is 16000000"),
            ("w,h,count\n1,1,9000000\n1,2,9000000\n", ":3: the table has more than 16000000 items"),
            ("id,w,h\ncaf\xe9,1,1\n".encode("latin-1"), ":2: this is not UTF-8"),
            (b"PK\x03\x04\x00\x00", ": this is a spreadsheet.* save it as CSV"),
            (b"\xd0\xcf\x11\xe0\xa1\xb1", ": this is a spreadsheet.* save it as CSV"),
            ("id,w,h\na,1,2\nb,3,4\nGrand total:,4,6\n", ":4: this looks like a row of totals"),
            ("", ": the table lists no sizes"),
            ("w,h\n", ": the table lists no sizes"),
        ]:
            with self.subTest(table):
                (self.dir / "t.csv").write_bytes(table if isinstance(table, bytes) else table.encode())
                done = self.run_tool("rects", "t.csv", status=1)
                self.assertRegex(done.stderr, "t.csv" + message)
                self.assertEqual(done.stdout, "")

    def test_a_file_that_cannot_be_read_is_named(self):
        self.assertIn("none.csv: cannot open", self.run_tool("rects", "none.csv", status=1).stderr)
        self.assertIn(".: cannot read", self.run_tool("rects", ".", status=1).stderr)

    def test_a_name_that_only_begins_like_a_total_is_an_item(self):
        for name in "summoner", "Sumo", "totality", "total_bar":
            self.assertEqual(len(self.rects(f"id,w,h\nknight,32,32\narcher,32,32\n{name},64,96\n")["items"]), 3)
