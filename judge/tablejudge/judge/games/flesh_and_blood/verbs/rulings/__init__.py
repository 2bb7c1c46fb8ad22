"""The lines of a judge: fixes, missed triggers, penalties and calling time."""
