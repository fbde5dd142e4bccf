"""Drawing a table, from the dict that `Table._picture` makes."""
