"""Files that users bring: bills, task lists and timetables. They are read on the user's side, never by a tool."""
