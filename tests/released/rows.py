"""Prints an SQLite store as SQL that PostgreSQL runs, in the order in which its tables and rows were made."""

import sqlite3
import sys

store = sqlite3.connect(sys.argv[1])
for kind, name, sql in store.execute("SELECT type, name, sql FROM sqlite_master WHERE sql NOTNULL ORDER BY rowid"):
    print(f"{sql};")
    if kind == "table":
        values = " || ', ' || ".join(f"quote({column[1]})" for column in store.execute(f"PRAGMA table_info({name})"))
        for (row,) in store.execute(f"SELECT {values} FROM {name} ORDER BY rowid"):
            print(f"INSERT INTO {name} VALUES ({row});")
