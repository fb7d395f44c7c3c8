"""The league’s own pages: its badge, written pages and PDFs, committee and diary."""
