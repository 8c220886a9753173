# Importing these scripts to look for doctests would change the whole suite's clock.
collect_ignore = ["make_database.py", "old_site.py", "visit_database.py"]
